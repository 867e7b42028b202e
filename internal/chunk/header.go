package chunk

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/xmlrows/xmlrows/internal/csvinput"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapfile"
)

// MapFromHeader gives the source a map that copies every column of a CSV file
// as it is, under its name in the header. It leaves the map nil for XML.
func (s *Source) MapFromHeader(file *os.File) (err error) {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	for d, err := range input.Documents(file.Name(), io.NewSectionReader(file, 0, info.Size()), s.Job.Input) {
		if err != nil || d.CSV == nil {
			return err
		}
		if s.header = d.CSV.Columns; s.header != nil {
			break
		}
		// It is empty, or reading it will give its fault.
		s.header = []csvinput.Column{{Name: "column1", Element: "column1"}}
	}
	text := bytes.NewBufferString("trim = false\nwarn_unmatched = false\n[loops.rows]\neach = '/rows/row'\n[loops.rows.columns]\n")
	for _, column := range s.header {
		key, _ := json.Marshal(column.Name) // which is a TOML string too, but for DEL
		fmt.Fprintf(text, "%s = 'child::%s'\n", bytes.ReplaceAll(key, []byte("\x7f"), []byte(`\u007f`)), column.Element)
	}
	s.Job.Map, err = mapfile.Parse("the header of "+file.Name(), text.Bytes(), nil)
	return err
}
