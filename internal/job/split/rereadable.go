package split

import (
	"io"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// rereadable is a document's UTF-8 text, which can be read more than once.
type rereadable struct {
	name      string
	fitsLabel func(string) bool
	first     io.Reader // nil once it has been handed out
	stored    io.ReaderAt
	copied    *spool.File // stored, if the first reading has to fill it
}

func newRereadable(d input.Document) (*rereadable, error) {
	if d.Reread != nil {
		return &rereadable{name: d.Name, fitsLabel: d.FitsLabel, first: d.Reader, stored: d.Reread}, nil
	}
	file, err := spool.TempFile()
	if err != nil {
		return nil, err
	}
	return &rereadable{
		name: d.Name, fitsLabel: d.FitsLabel, first: io.TeeReader(d.Reader, file), stored: file, copied: file,
	}, nil
}

// open returns the text from its start, to be read to its end. reread is nil
// while the text is still arriving.
func (s *rereadable) open() (r io.Reader, reread io.ReaderAt) {
	r, s.first = s.first, nil
	if r == nil {
		return fromStart(s.stored), s.stored
	}
	if s.copied != nil {
		return r, nil
	}
	return r, s.stored
}

func (s *rereadable) close() {
	if s.copied != nil {
		_ = s.copied.Close() // its content is no longer wanted
	}
}

func fromStart(r io.ReaderAt) io.Reader { return io.NewSectionReader(r, 0, 1<<63-1) }
