package input

import (
	"io"
	"slices"

	"github.com/xmlrows/xmlrows/internal/input/csvinput"
)

var csvExtensions = []string{".csv", ".tsv"}

// csvDelimiter returns the usual delimiter for a text that is CSV, and 0 for
// XML. Its name says which it is, or failing that the options do.
func (o Options) csvDelimiter(name string, look lookahead) rune {
	extension, _ := contentExtension(name)
	isCSV := slices.Contains(csvExtensions, extension) || o.CSV != (csvinput.Options{}) && !slices.Contains(xmlExtensions, extension)
	switch {
	case !isCSV || look.hasAt(byteOrderMark(look).mark, "<?xml"):
		return 0
	case extension == ".tsv":
		return '\t'
	}
	return ','
}

func (o Options) openCSV(text io.Reader, usual rune) (*csvinput.Layout, io.Reader) {
	layout, xml := csvinput.Open(text, usual, o.CSV)
	layout.RefusesControls = o.AsVersion1
	return layout, xml
}

// storedCSV returns the document for a UTF-8 text that can be read at any offset.
func (o Options) storedCSV(name string, text *io.SectionReader, skipped int64, usual rune) Document {
	layout, xml := o.openCSV(o.counted(text, skipped), usual)
	d := Document{Name: name, CSV: layout, Reader: xml, Size: -1}
	if len(layout.Columns) > 0 {
		d.Reread = layout.View(text)
	}
	return d
}

// IsInputName reports whether a file of this name is XML or CSV, perhaps compressed or archived.
func IsInputName(name string) bool {
	return Options{}.wants(name) || mayHold(name, csvExtensions)
}
