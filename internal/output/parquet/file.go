package parquet

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/parquet-go/parquet-go"
	"golang.org/x/sync/errgroup"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
)

const (
	// A row group waits in a temporary file, compressed. Each adds to the footer,
	// which stays in memory, so they are large: half of Spark's default.
	rowGroupBytes = 64 << 20
	// Readers share out work by row group, so even rows that compress to
	// nothing are cut at Arrow's default length.
	rowGroupRows = 1 << 20

	// The columns of all open tables share pagesBytes for their unfinished pages. The upper bound
	// is the library's default; below the lower one pages compress badly.
	pagesBytes                 = 2 << 20
	minPageBytes, maxPageBytes = 4 << 10, parquet.DefaultPageBufferSize

	// Rows are turned into columns a batch at a time: enough to be worth sharing
	// between cores, and within a megabyte or two.
	batchCells = 32 << 10
	batchBytes = 1 << 20
	// The library ends a page only between calls, so rowsAtOnce keeps pages near their size.
	rowsAtOnce = 256
	// minSharedCells is the least that repays starting goroutines.
	minSharedCells = 2 << 10
	// maxWorkers is more than the one goroutine that unpacks rows can feed.
	maxWorkers = 8
)

// fileWriter writes packed rows to a file.
type fileWriter struct {
	writer   *parquet.GenericWriter[any] // given columns, never rows of a Go type
	pages    pageStore
	storages []storage
	workers  []scratch

	// The batch has count rows. Each column has room for maxRows of their spans.
	spans          []output.Span
	count, maxRows int

	groupRows int
}

// scratch holds some values of one column.
type scratch struct {
	values []parquet.Value
	bytes  []byte
}

func newFileWriter(w io.Writer, columns []output.Column, tables int) *fileWriter {
	f := &fileWriter{
		pages:   pageStore{maxMemory: max(storeMemory/tables, minStoreMemory)},
		maxRows: max(batchCells/tables/len(columns), 1),
		workers: make([]scratch, min(runtime.GOMAXPROCS(0), len(columns), maxWorkers)),
	}
	root := orderedGroup{Group: parquet.Group{}}
	options := []parquet.WriterOption{
		parquet.PageBufferSize(min(max(pagesBytes/tables/len(columns), minPageBytes), maxPageBytes)),
		parquet.ColumnPageBuffers(&f.pages),
		parquet.Compression(&parquet.Snappy),
		// The first version's pages and plain encoding are what every reader knows.
		parquet.DataPageVersion(1),
		parquet.DefaultEncoding(&parquet.Plain),
		// These would copy whole values, however long, into page headers.
		parquet.DataPageStatistics(false),
	}
	for i, column := range columns {
		f.storages = append(f.storages, storageOf(column))
		root.add(column.Name, f.storages[i].node)
		if f.storages[i].node.Type().Kind() == parquet.ByteArray {
			// Two whole values of each group, however long, would go in the footer.
			options = append(options, parquet.SkipPageBounds(column.Name))
		}
	}
	f.writer = parquet.NewGenericWriter[any](w, append(options, parquet.NewSchema("schema", root))...)
	return f
}

func (f *fileWriter) write(rows []byte) (err error) {
	for {
		if rows, err = f.fillGroup(rows); err != nil || !f.groupIsFull() {
			return err
		}
		if err := errors.Join(f.writer.Flush(), f.pages.clear()); err != nil {
			return err
		}
		f.groupRows = 0
	}
}

func (f *fileWriter) groupIsFull() bool {
	return f.pages.size() >= rowGroupBytes || f.groupRows >= rowGroupRows
}

// fillGroup makes pages of as many rows as the row group takes. It writes nothing to the file.
func (f *fileWriter) fillGroup(rows []byte) (rest []byte, err error) {
	for err == nil && len(rows) > 0 && !f.groupIsFull() {
		size := f.fillBatch(rows)
		err = f.writeBatch(rows)
		rows = rows[size:]
	}
	return rows, err
}

// fillBatch takes some rows, and returns their size.
func (f *fileWriter) fillBatch(rows []byte) (size int) {
	if f.spans == nil {
		f.spans = make([]output.Span, f.maxRows*len(f.storages))
	}
	for f.count = 0; f.count < f.maxRows && size < min(len(rows), batchBytes); f.count++ {
		size = output.Locate(rows, size, f.spans[f.count:], f.maxRows)
	}
	f.groupRows += f.count
	return size
}

// writeBatch shares out the columns, which the library lets be written at once.
func (f *fileWriter) writeBatch(rows []byte) error {
	columns := f.writer.ColumnWriters()
	var taken atomic.Int64
	work := func(s *scratch) error {
		for {
			i := int(taken.Add(1)) - 1
			if i >= len(columns) {
				return nil
			}
			for spans := range slices.Chunk(f.spans[i*f.maxRows:][:f.count], rowsAtOnce) {
				f.convert(s, rows, spans, i)
				_, err := columns[i].WriteRowValues(s.values)
				if clear(s.values); err != nil { // the values would keep the caller's rows alive
					return err
				}
			}
		}
	}
	if f.count*len(columns) < minSharedCells {
		return work(&f.workers[0])
	}
	var workers errgroup.Group
	share := func(i int) error { return fault.Catch(func() error { return work(&f.workers[i]) }) }
	for i := 1; i < len(f.workers); i++ {
		workers.Go(func() error { return share(i) })
	}
	return cmp.Or(share(0), workers.Wait())
}

func (f *fileWriter) convert(s *scratch, rows []byte, spans []output.Span, column int) {
	const missing, present = 0, 1 // definition levels of an optional column
	s.bytes = slices.Grow(s.bytes[:0], len(spans)*wideBytes)[:len(spans)*wideBytes]
	s.values = slices.Grow(s.values[:0], len(spans))[:len(spans)]
	values, convert := s.values, f.storages[column].convert
	null := parquet.NullValue().Level(0, missing, column)
	for i, span := range spans {
		switch cell := rows[span.From:span.To]; {
		case span.From == 0:
			values[i] = null
		case convert == nil:
			values[i] = parquet.ByteArrayValue(cell).Level(0, present, column)
		default:
			values[i] = convert(cell, s.bytes[i*wideBytes:][:wideBytes]).Level(0, present, column)
		}
	}
}

func (f *fileWriter) close() error { return f.writer.Close() }
