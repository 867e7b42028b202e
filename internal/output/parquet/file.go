package parquet

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/parquet-go/parquet-go"
	"golang.org/x/sync/errgroup"

	"github.com/xmlrows/xmlrows/internal/output"
)

const (
	// A row group waits in a temporary file, compressed. Each adds to the footer,
	// which stays in memory, so they are large: half of Spark's default.
	rowGroupBytes = 64 << 20
	// Readers share out work by row group, so even rows that compress to
	// nothing are cut at Arrow's default length.
	rowGroupRows = 1 << 20

	// The columns share pagesBytes for their unfinished pages. The upper bound
	// is the library's default; below the lower one pages compress badly.
	pagesBytes                 = 4 << 20
	minPageBytes, maxPageBytes = 4 << 10, parquet.DefaultPageBufferSize

	// Rows are turned into columns a batch at a time: enough to be worth sharing
	// between cores, and within a megabyte or two.
	batchCells = 32 << 10
	batchBytes = 1 << 20
	// maxWorkers is more than the one goroutine that unpacks rows can feed.
	maxWorkers = 8
)

// fileWriter writes packed rows to a file whose types are settled.
type fileWriter struct {
	writer   *parquet.GenericWriter[any] // given columns, never rows of a Go type
	pages    pageStore
	storages []storage
	cells    [][]byte          // the batch, row after row
	values   [][]parquet.Value // scratch space for each worker

	groupRows int
}

func newFileWriter(w io.Writer, columns []output.Column, surveys []survey) *fileWriter {
	f := &fileWriter{values: make([][]parquet.Value, min(runtime.GOMAXPROCS(0), len(columns), maxWorkers))}
	root := orderedGroup{Group: parquet.Group{}}
	options := []parquet.WriterOption{
		parquet.PageBufferSize(min(max(pagesBytes/len(columns), minPageBytes), maxPageBytes)),
		parquet.ColumnPageBuffers(&f.pages),
		parquet.Compression(&parquet.Snappy),
		// The first version's pages and plain encoding are what every reader knows.
		parquet.DataPageVersion(1),
		parquet.DefaultEncoding(&parquet.Plain),
		// These would copy whole values, however long, into page headers.
		parquet.DataPageStatistics(false),
	}
	for i, column := range columns {
		f.storages = append(f.storages, surveys[i].storage())
		root.add(column.Name, f.storages[i].node)
		if f.storages[i].node.Type().Kind() == parquet.ByteArray {
			// Two whole values of each group, however long, would go in the footer.
			options = append(options, parquet.SkipPageBounds(column.Name))
		}
	}
	f.writer = parquet.NewGenericWriter[any](w, append(options, parquet.NewSchema("schema", root))...)
	return f
}

func (f *fileWriter) write(rows []byte) error {
	for len(rows) > 0 {
		rows = f.fillBatch(rows)
		if err := f.writeBatch(); err != nil {
			return err
		}
		if f.pages.size() >= rowGroupBytes || f.groupRows >= rowGroupRows {
			if err := errors.Join(f.writer.Flush(), f.pages.clear()); err != nil {
				return err
			}
			f.groupRows = 0
		}
	}
	return nil
}

func (f *fileWriter) fillBatch(rows []byte) (rest []byte) {
	width := len(f.storages)
	f.cells, rest = f.cells[:0], rows
	for len(rest) > 0 && len(f.cells) < batchCells && len(rows)-len(rest) < batchBytes {
		start := len(f.cells)
		f.cells = slices.Grow(f.cells, width)[:start+width]
		rest = output.Unpack(rest, f.cells[start:])
		f.groupRows++
	}
	return rest
}

// writeBatch shares out the columns, which the library lets be written at once.
func (f *fileWriter) writeBatch() error {
	columns := f.writer.ColumnWriters()
	var taken atomic.Int64
	var workers errgroup.Group
	for worker := range f.values {
		workers.Go(func() error {
			for {
				i := int(taken.Add(1)) - 1
				if i >= len(columns) {
					return nil
				}
				f.values[worker] = f.appendColumn(f.values[worker][:0], i)
				if _, err := columns[i].WriteRowValues(f.values[worker]); err != nil {
					return err
				}
			}
		})
	}
	return workers.Wait()
}

func (f *fileWriter) appendColumn(values []parquet.Value, column int) []parquet.Value {
	const missing, present = 0, 1 // definition levels of an optional column
	convert := f.storages[column].convert
	for i := column; i < len(f.cells); i += len(f.storages) {
		if cell := f.cells[i]; cell == nil {
			values = append(values, parquet.NullValue().Level(0, missing, column))
		} else {
			values = append(values, convert(cell).Level(0, present, column))
		}
	}
	return values
}

func (f *fileWriter) close() error { return f.writer.Close() }
