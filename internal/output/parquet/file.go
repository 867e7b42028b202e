package parquet

import (
	"io"

	"github.com/parquet-go/parquet-go"

	"github.com/xmlrows/xmlrows/internal/output"
)

const (
	// A row group is held in memory, compressed, until it is complete. With the
	// collector's headroom and the pages being filled, 8 MB of it keeps the
	// writer near 40 MB.
	rowGroupBytes = 8 << 20
	// Readers share out work by row group, so even rows that compress to
	// nothing are cut at Arrow's default length.
	rowGroupRows = 1 << 20

	// The columns share pagesBytes for their unfinished pages. The upper bound
	// is the library's default; below the lower one pages compress badly.
	pagesBytes                 = 2 << 20
	minPageBytes, maxPageBytes = 4 << 10, parquet.DefaultPageBufferSize

	// Rows are turned into columns a batch at a time, within the processor's cache.
	batchRows  = 128
	batchBytes = 256 << 10
)

// fileWriter writes packed rows to a file whose types are settled.
type fileWriter struct {
	writer   *parquet.Writer
	storages []storage
	cells    [][]byte
	batch    [][]parquet.Value // by column

	groupStart int64 // where the open row group begins in the file
	groupRows  int
}

func newFileWriter(w io.Writer, columns []output.Column, surveys []survey) *fileWriter {
	f := &fileWriter{cells: make([][]byte, len(columns)), batch: make([][]parquet.Value, len(columns))}
	root := orderedGroup{Group: parquet.Group{}}
	options := []parquet.WriterOption{
		parquet.PageBufferSize(min(max(pagesBytes/len(columns), minPageBytes), maxPageBytes)),
		parquet.Compression(&parquet.Snappy),
		// The first version's pages and plain encoding are what every reader knows.
		parquet.DataPageVersion(1),
		parquet.DefaultEncoding(&parquet.Plain),
		// These would copy whole values, however long, into page headers.
		parquet.DataPageStatistics(false),
	}
	for i, column := range columns {
		f.storages = append(f.storages, surveys[i].storage())
		root.add(column.Name, parquet.Optional(f.storages[i].node))
	}
	f.writer = parquet.NewWriter(w, append(options, parquet.NewSchema("schema", root))...)
	return f
}

func (f *fileWriter) write(rows []byte) error {
	for len(rows) > 0 {
		rows = f.fillBatch(rows)
		f.groupRows += len(f.batch[0])
		for i, column := range f.writer.ColumnWriters() {
			if _, err := column.WriteRowValues(f.batch[i]); err != nil {
				return err
			}
			f.batch[i] = f.batch[i][:0]
		}
		if f.writer.Size()-f.groupStart >= rowGroupBytes || f.groupRows >= rowGroupRows {
			if err := f.writer.Flush(); err != nil {
				return err
			}
			f.groupStart, f.groupRows = f.writer.Size(), 0
		}
	}
	return nil
}

func (f *fileWriter) fillBatch(rows []byte) (rest []byte) {
	const missing, present = 0, 1 // definition levels of an optional column
	rest = rows
	for n := 0; n < batchRows && len(rest) > 0 && len(rows)-len(rest) < batchBytes; n++ {
		rest = output.Unpack(rest, f.cells)
		for i, cell := range f.cells {
			if cell == nil {
				f.batch[i] = append(f.batch[i], parquet.NullValue().Level(0, missing, i))
			} else {
				f.batch[i] = append(f.batch[i], f.storages[i].convert(cell).Level(0, present, i))
			}
		}
	}
	return rest
}

func (f *fileWriter) close() error { return f.writer.Close() }

// orderedGroup keeps its fields in the order added, where parquet.Group sorts them.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g *orderedGroup) add(name string, node parquet.Node) {
	g.Group[name] = node
	g.fields = append(g.fields, parquet.Group{name: node}.Fields()...)
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }
