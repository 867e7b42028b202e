package chunk

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output/destination"
	"github.com/xmlrows/xmlrows/internal/output/jsonl"
)

// WriteJSON writes the chunk as one object, on one line.
func (c *Chunk) WriteJSON(w io.Writer, table mapfile.Table, wording fault.Wording) error {
	rest := struct {
		Cursor   string                `json:"cursor"`
		Line     int                   `json:"line"`
		Column   int                   `json:"column"`
		EOF      bool                  `json:"eof"`
		NoData   bool                  `json:"no_data"`
		Rejected []convert.RejectEntry `json:"rejected"`
	}{c.Cursor, c.Line, c.Column, c.EOF, c.Len() == 0, make([]convert.RejectEntry, len(c.Rejected))}
	for i, record := range c.Rejected {
		rest.Rejected[i] = convert.Reject{RecordError: record}.Entry(wording)
	}
	var tail bytes.Buffer
	encoder := json.NewEncoder(&tail)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(rest); err != nil {
		return err
	}

	out := bufio.NewWriter(w) // which keeps its first error for Flush
	rows := jsonl.New(nil, convert.Specs([]mapfile.Table{table})[0].Columns).NewEncoder()
	text := []byte(`{"rows":[`)
	for i := range c.Len() {
		if i > 0 {
			text = append(text, ',')
		}
		_, _ = out.Write(bytes.TrimSuffix(rows.AppendRow(text, c.Row(i)), []byte("\n")))
		text = text[:0]
	}
	_, _ = fmt.Fprintf(out, "%s],%s", text, tail.Bytes()[len("{"):])
	return out.Flush()
}

// writeTable writes the chunk as a whole file of some format, and counts the cells that it guarded.
func (c *Chunk) writeTable(where destination.Options, table mapfile.Table) (guarded int64, err error) {
	out, opened, err := convert.Open(where, []mapfile.Table{table})
	if err != nil {
		return 0, err
	}
	defer out.Abort()
	const batch = 64 << 10 // makes system calls rare
	rows := opened[0].Rows
	encoder := rows.NewEncoder()
	var encoded []byte
	for i := range c.Len() {
		if encoded = encoder.AppendRow(encoded, c.Row(i)); len(encoded) < batch && i < c.Len()-1 {
			continue
		}
		if err := rows.Write(encoded); err != nil {
			return 0, err
		}
		encoded = encoded[:0]
	}
	return encoder.Guarded(), out.Commit()
}
