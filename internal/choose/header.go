package choose

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/csvinput"
	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapfile"
)

// byHeader chooses, if the first document is CSV, the map that copies every
// column as it is, under its name in the header. Otherwise it returns nil.
func byHeader(files []input.File, o input.Options) (*Choice, error) {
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
	text := bytes.NewBufferString("trim = false\nwarn_unmatched = false\n[loops.rows]\neach = '/rows/row'\n[loops.rows.columns]\n")
	for _, column := range columns {
		key, _ := json.Marshal(column.Name) // which is a TOML string too, but for DEL
		fmt.Fprintf(text, "%s = 'child::%s'\n", bytes.ReplaceAll(key, []byte("\x7f"), []byte(`\u007f`)), column.Element)
	}
	m, err := mapfile.Parse("the header of "+first, text.Bytes(), nil)
	return &Choice{Map: m, Document: first, IsHeader: true, Admit: func(d *input.Document) error {
		if d.CSV == nil || d.CSV.Columns != nil && !slices.Equal(d.CSV.Columns, columns) {
			return &engine.DocumentError{File: d.Name, Line: 1, Column: 1, Reason: "its columns are not those of " + first + "; give a map with -m, or read them apart"}
		}
		return nil
	}}, err
}
