package parquet

import (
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
	cells    [][]byte // the batch, row after row
	maxCells int
	workers  []scratch

	groupRows int
}

// scratch holds the values of one column of a batch.
type scratch struct {
	values []parquet.Value
	bytes  []byte
}

func newFileWriter(w io.Writer, columns []output.Column, tables int) *fileWriter {
	f := &fileWriter{
		pages:    pageStore{maxMemory: max(storeMemory/tables, minStoreMemory)},
		maxCells: max(batchCells/tables, len(columns)),
		workers:  make([]scratch, min(runtime.GOMAXPROCS(0), len(columns), maxWorkers)),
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

func (f *fileWriter) write(rows []byte) error {
	for len(rows) > 0 {
		rows = f.fillBatch(rows)
		err := f.writeBatch()
		if clear(f.cells); err != nil { // the cells would keep the caller's rows alive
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
	for len(rest) > 0 && len(f.cells) < f.maxCells && len(rows)-len(rest) < batchBytes {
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
	work := func(s *scratch) error {
		for {
			i := int(taken.Add(1)) - 1
			if i >= len(columns) {
				return nil
			}
			f.convertColumn(s, i)
			_, err := columns[i].WriteRowValues(s.values)
			if clear(s.values); err != nil {
				return err
			}
		}
	}
	if len(f.cells) < minSharedCells {
		return work(&f.workers[0])
	}
	var workers errgroup.Group
	for i := range f.workers {
		workers.Go(func() error { return fault.Catch(func() error { return work(&f.workers[i]) }) })
	}
	return workers.Wait()
}

func (f *fileWriter) convertColumn(s *scratch, column int) {
	const missing, present = 0, 1 // definition levels of an optional column
	width, convert := len(f.storages), f.storages[column].convert
	size := len(f.cells) / width * wideBytes
	s.bytes = slices.Grow(s.bytes[:0], size)[:size]
	values, room := s.values[:0], s.bytes
	for i := column; i < len(f.cells); i += width {
		if cell := f.cells[i]; cell == nil {
			values = append(values, parquet.NullValue().Level(0, missing, column))
		} else {
			values = append(values, convert(cell, room[:wideBytes]).Level(0, present, column))
			room = room[wideBytes:]
		}
	}
	s.values = values
}

func (f *fileWriter) close() error { return f.writer.Close() }
