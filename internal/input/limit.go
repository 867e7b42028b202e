package input

import (
	"io"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// UnpackedLabel is the label of the fault for a file that passes MaxUnpacked.
const UnpackedLabel = "MaxUnpacked"

// limited counts what is read of a layer against MaxUnpacked. Each depth has a count of its own,
// so that a .tar.gz is not counted twice, and yet the members that it passes over are counted.
func (u *unpacker) limited(s layer, r io.Reader) io.Reader {
	if u.options.MaxUnpacked == 0 || s.layers == 0 {
		return r
	}
	return &limitedReader{reader: r, count: &u.unpacked[s.layers], limit: u.options.MaxUnpacked}
}

type limitedReader struct {
	reader io.Reader
	count  *int64
	limit  int64
}

func (l *limitedReader) Read(p []byte) (n int, err error) {
	if *l.count <= l.limit {
		n, err = l.reader.Read(p)
		*l.count += int64(n)
	}
	if *l.count > l.limit {
		over := fault.New(fault.OverLimit, "the file unpacks to more than %s, which is the limit",
			humanize.Bytes(uint64(l.limit)))
		over.Label = UnpackedLabel
		return 0, over
	}
	return n, err
}
