package csvinput

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
)

const (
	// sampleSize and sampleRows reach well past any title, and take microseconds to look at.
	sampleSize = 64 << 10
	sampleRows = 20
)

// A sampledRow has no fields if its quotes are wrong.
type sampledRow struct {
	line       int
	fields     []string
	followsGap bool // an empty row is above it
}

// A sample is the first rows that hold anything, split at one delimiter.
type sample []sampledRow

func takeSample(head []byte, firstLine int, d dialect) sample {
	if end := bytes.LastIndexByte(head, '\n'); len(head) == sampleSize && end > 0 {
		head = head[:end] // the last line may be cut short
	}
	reader := d.newReader(bytes.NewReader(head))
	var rows sample
	nextLine := firstLine
	for len(rows) < sampleRows {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			rows = append(rows, sampledRow{line: firstLine - 1 + fault.StartLine})
			nextLine = firstLine + fault.Line
		} else if filledWidth(fields) > 0 && fields[0] != "\x1a" {
			line, _ := reader.FieldPos(0)
			line += firstLine - 1
			rows = append(rows, sampledRow{line, fields, line > nextLine})
			nextLine = line + 1 + strings.Count(strings.Join(fields, ""), "\n")
		}
	}
	return rows
}

// agreement counts the rows that are as wide as the first, that one included.
func (s sample) agreement() (rows int) {
	for _, row := range s {
		if len(row.fields) == len(s[0].fields) && row.fields != nil {
			rows++
		}
	}
	return rows
}

// isTable reports whether most rows are as wide as the first.
func (s sample) isTable() bool { return 2*s.agreement() > len(s) }

// filledWidth counts the fields up to the last one that holds something.
func filledWidth(fields []string) int {
	width := len(fields)
	for width > 0 && strings.TrimSpace(fields[width-1]) == "" {
		width--
	}
	return width
}
