package xlsx

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/output/deflate"
)

const (
	// zipVersion 2.0 is the first with DEFLATE.
	zipVersion = 20
	// zipDate is 1 January 1980, the earliest that a zip file can give.
	zipDate = 1<<5 | 1
)

// archive is the excelize.ZipWriter that puts the rows into their sheets. It
// gathers excelize's parts, all small, and zips them on Close in name order, so
// that the same rows give the same bytes.
type archive struct {
	*zip.Writer
	parts  map[string]*bytes.Buffer
	sheets map[string]*sheet
}

func newArchive(w io.Writer) *archive {
	return &archive{zip.NewWriter(w), map[string]*bytes.Buffer{}, map[string]*sheet{}}
}

func (a *archive) Create(name string) (io.Writer, error) {
	a.parts[name] = new(bytes.Buffer)
	return a.parts[name], nil
}

func (a *archive) Close() error {
	for _, name := range slices.Sorted(maps.Keys(a.parts)) {
		head, rest := a.parts[name].Bytes(), &spooledXML{Writer: deflate.NewWriter(io.Discard, deflate.Fastest)}
		if s, ok := a.sheets[name]; ok {
			var err error
			if head, err = s.complete(head); err != nil {
				return err
			}
			rest = s.xml
		}
		if err := a.add(name, head, rest); err != nil {
			return err
		}
	}
	return a.Writer.Close()
}

// add writes a part that is head followed by rest, which is compressed already.
func (a *archive) add(name string, head []byte, rest *spooledXML) error {
	var compressedHead bytes.Buffer
	start := deflate.NewWriter(&compressedHead, deflate.Fastest)
	_, err := start.Write(head)
	if err := errors.Join(err, start.Flush(), rest.Flush()); err != nil {
		return err
	}
	w, err := a.CreateRaw(&zip.FileHeader{
		Name:               name,
		Method:             zip.Deflate,
		CreatorVersion:     zipVersion,
		ReaderVersion:      zipVersion,
		ModifiedDate:       zipDate, //nolint:staticcheck // CreateRaw ignores Modified.
		CRC32:              deflate.JoinCRC(start.CRC, rest.Writer),
		UncompressedSize64: uint64(start.Size + rest.Size),
		CompressedSize64:   uint64(compressedHead.Len()+len(deflate.End)) + rest.compressed.size,
	})
	if err != nil {
		return err
	}
	write := func(_ int, block []byte) error {
		_, err := w.Write(block)
		return err
	}
	if err := write(0, compressedHead.Bytes()); err != nil {
		return err
	}
	if err := rest.compressed.Drain(write); err != nil {
		return err
	}
	return write(0, []byte(deflate.End))
}

// complete takes the empty worksheet from excelize. It adds what follows the
// rows to them, and returns what goes before them.
func (s *sheet) complete(empty []byte) (head []byte, err error) {
	head, tail, found := bytes.Cut(empty, []byte("<sheetData>"))
	if !found {
		return nil, errors.New("the workbook library wrote a sheet with no place for rows")
	}
	head = append(bytes.Clone(head), "<cols>"...)
	for i, width := range s.table.widths {
		// The margin is for a wide font, and for the zeros that a format adds.
		const margin = 3
		head = fmt.Appendf(head, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, min(max(width+margin, minWidth), maxWidth))
	}
	_, err = s.xml.Write(tail)
	return append(head, "</cols><sheetData>"...), err
}
