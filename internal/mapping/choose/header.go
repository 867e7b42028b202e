package choose

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/input/csvinput"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/text/display"
)

// ByHeader chooses, if the first document is CSV, the map that copies every
// column as it is, under its name in the header. Otherwise it returns nil.
func ByHeader(files []input.File, o input.Options) (*Choice, error) {
	var first string
	for _, file := range files {
		for d, err := range file.Documents(o) {
			if first == "" && (err != nil || d.CSV == nil) {
				return nil, nil //nolint:nilerr // the survey meets it too
			}
			// One without columns is empty, or has a fault that reading it will give.
			if first = d.Name; d.CSV != nil && d.CSV.Columns != nil {
				return headerChoice(first, d.CSV.Columns)
			}
		}
	}
	if first == "" {
		return nil, nil
	}
	return headerChoice(first, []csvinput.Column{{Name: "column1", Element: "column1"}})
}

func headerChoice(first string, columns []csvinput.Column) (*Choice, error) {
	text := bytes.NewBufferString("trim = false\nwarn_unmatched = false\n\n[loops.rows]\neach = \"/rows/row\"\n\n[loops.rows.columns]\n")
	for _, column := range columns {
		fmt.Fprintf(text, "%s = %s\n", display.Quote(column.Name), display.Quote("child::"+column.Element)) // stored cursors depend on this spelling
	}
	m, err := mapfile.Parse("the header of "+first, text.Bytes(), nil)
	return &Choice{Map: m, Document: first, HeaderMap: text.String(), Admit: func(d *input.Document) error {
		if d.CSV == nil || d.CSV.Columns != nil && !slices.Equal(d.CSV.Columns, columns) {
			return fault.New(fault.WrongRoot, "its columns are not those of %s", first).
				Advise("give a map with %s, or read them apart", fault.Map.Name()).InDocument(d.Name, 1, 1, nil)
		}
		return nil
	}}, err
}
