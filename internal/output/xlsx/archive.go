package xlsx

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/s2"
)

// archive is the excelize.ZipWriter that puts the rows into their sheets. It
// gathers excelize's parts, all small, and zips them on Close in name order, so
// that the same rows give the same bytes.
type archive struct {
	*zip.Writer
	parts  map[string]*bytes.Buffer
	sheets map[string]sheetPart
}

type sheetPart struct {
	table *table
	sheet *sheet
}

func newArchive(w io.Writer) *archive {
	a := &archive{zip.NewWriter(w), map[string]*bytes.Buffer{}, map[string]sheetPart{}}
	a.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	return a
}

func (a *archive) Create(name string) (io.Writer, error) {
	a.parts[name] = new(bytes.Buffer)
	return a.parts[name], nil
}

func (a *archive) Close() error {
	for _, name := range slices.Sorted(maps.Keys(a.parts)) {
		w, err := a.Writer.Create(name)
		if err != nil {
			return err
		}
		if part, ok := a.sheets[name]; ok {
			err = part.write(w, a.parts[name].Bytes())
		} else {
			_, err = a.parts[name].WriteTo(w)
		}
		if err != nil {
			return err
		}
	}
	return a.Writer.Close()
}

// write writes the empty worksheet with this part's columns and rows in it.
func (p sheetPart) write(w io.Writer, empty []byte) error {
	head, tail, found := bytes.Cut(empty, []byte("<sheetData>"))
	if !found {
		return errors.New("the workbook library wrote a sheet with no place for rows")
	}
	xml := append(bytes.Clone(head), "<cols>"...)
	for i, width := range p.table.widths {
		// The margin is for a wide font, and for the zeros that a format adds.
		const margin = 3
		xml = fmt.Appendf(xml, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, min(max(width+margin, minWidth), maxWidth))
	}
	if _, err := w.Write(append(xml, "</cols><sheetData>"...)); err != nil {
		return err
	}
	err := p.sheet.blocks.Drain(func(_ int, block []byte) (err error) {
		if xml, err = s2.Decode(xml[:cap(xml)], block); err == nil {
			_, err = w.Write(xml)
		}
		return err
	})
	if err == nil {
		_, err = w.Write(tail)
	}
	return err
}
