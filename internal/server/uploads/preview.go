package uploads

import (
	"context"
	"encoding/binary"
	"encoding/csv"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/mapper"
)

const (
	previewRows      = 20
	previewCellBytes = 200
	// previewFileBytes bounds the memory for a table of huge cells, which then shows fewer rows.
	previewFileBytes = 4 << 20
)

// A previewer gives the first rows that a job really wrote. A second, shorter run would
// not, since it would keep the rows that the format could not hold.
type previewer interface {
	sink() mapper.Sink
	firstRows([]mapper.Schema) ([][][]string, error)
}

func shortened(cell string) string {
	if len(cell) <= previewCellBytes {
		return cell
	}
	return strings.ToValidUTF8(cell[:previewCellBytes], "") + "…"
}

// delimitedFiles reads the rows back from CSV or TSV, so that writing those keeps its fast paths.
type delimitedFiles struct{ out mapper.Output }

func (d delimitedFiles) sink() mapper.Sink { return d.out }

func (d delimitedFiles) firstRows(tables []mapper.Schema) (all [][][]string, err error) {
	for _, path := range d.out.Files(tables) {
		rows, err := d.read(path)
		if err != nil {
			return nil, err
		}
		all = append(all, rows)
	}
	return all, nil
}

func (d delimitedFiles) read(path string) ([][]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	reader := csv.NewReader(io.LimitReader(file, previewFileBytes))
	if d.out.Format.Name == "tsv" {
		reader.Comma = '\t'
	}
	rows := [][]string{}
	for isHeader := true; len(rows) < previewRows; isHeader = false {
		row, _ := reader.Read() // the file is well-formed, so only its end or the limit stops it
		if row == nil || reader.InputOffset() == previewFileBytes {
			break
		}
		for i, cell := range row {
			row[i] = shortened(cell)
		}
		if !isHeader {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// A tap keeps the first rows on their way to any sink. Rows are encoded out of order, and some are never written,
// so each carries its cells until the table has enough: two lengths, the packed cells, then the sink's own bytes.
type tap struct {
	mapper.Sink
	mapper.Transaction
	tables  []tappedTable
	encoded []byte
}

const frameHeader = 8

type tappedTable struct {
	cells  [][]byte
	rows   [][]string
	isFull atomic.Bool
}

func (t *tap) sink() mapper.Sink { return t }

func (t *tap) firstRows([]mapper.Schema) (all [][][]string, err error) {
	for i := range t.tables {
		all = append(all, t.tables[i].rows)
	}
	return all, nil
}

func (t *tap) Begin(ctx context.Context, tables []mapper.Schema) (_ mapper.Transaction, err error) {
	t.tables = make([]tappedTable, len(tables))
	for i, table := range tables {
		t.tables[i].cells, t.tables[i].rows = make([][]byte, len(table.Fields)), [][]string{}
	}
	t.Transaction, err = t.Sink.Begin(ctx, tables)
	return t, err
}

func (t *tap) NewEncoder(table int) mapper.Encoder {
	return tapEncoder{t.Transaction.NewEncoder(table), &t.tables[table]}
}

func (t *tap) Write(table int, rows []byte) error {
	t.encoded = t.encoded[:0]
	for len(rows) > 0 {
		packedEnd := frameHeader + int(binary.LittleEndian.Uint32(rows))
		end := packedEnd + int(binary.LittleEndian.Uint32(rows[4:]))
		t.tables[table].keep(rows[frameHeader:packedEnd])
		t.encoded = append(t.encoded, rows[packedEnd:end]...)
		rows = rows[end:]
	}
	return t.Transaction.Write(table, t.encoded)
}

func (t *tappedTable) keep(packed []byte) {
	if len(t.rows) == previewRows {
		return
	}
	output.Unpack(packed, t.cells)
	row := make([]string, len(t.cells))
	for i, cell := range t.cells {
		row[i] = shortened(string(cell))
	}
	t.rows = append(t.rows, row)
	t.isFull.Store(len(t.rows) == previewRows)
}

type tapEncoder struct {
	inner mapper.Encoder
	table *tappedTable
}

func (e tapEncoder) AppendRow(dst []byte, cells [][]byte) []byte {
	start := len(dst)
	dst = append(dst, make([]byte, frameHeader)...)
	if !e.table.isFull.Load() {
		dst = output.Packer{}.AppendRow(dst, cells)
	}
	packedEnd := len(dst)
	dst = e.inner.AppendRow(dst, cells)
	binary.LittleEndian.PutUint32(dst[start:], uint32(packedEnd-start-frameHeader))
	binary.LittleEndian.PutUint32(dst[start+4:], uint32(len(dst)-packedEnd))
	return dst
}

func (e tapEncoder) Limits() []mapper.Limit {
	if limited, ok := e.inner.(interface{ Limits() []mapper.Limit }); ok {
		return limited.Limits()
	}
	return nil
}
