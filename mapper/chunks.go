package mapper

import (
	"context"
	"errors"
	"iter"

	"github.com/xmlrows/xmlrows/internal/job/chunk"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// ErrCursor is matched, with [errors.Is], by the error for a cursor that is
// damaged or was made for another file or map.
var ErrCursor = chunk.ErrCursor

// Chunk is some rows of a table. The rows are valid until their [ChunkReader] reads on.
type Chunk struct {
	Rows     []Row
	Rejected []*RecordError // the bad records among and just after the rows
	// Cursor is where the next read starts: a short, URL-safe text that may be
	// stored, and that the xmlrows command and every later release also accept.
	Cursor       string
	Line, Column int // of the same place
	EOF          bool
}

// ChunkReader reads a table of XML or CSV files a number of rows at a time. It
// keeps its buffers between reads, so one goroutine may use it at a time.
type ChunkReader struct {
	schema Schema
	reader *chunk.Reader
	warn   func(string)
	rows   []Row
}

// NewChunkReader returns a reader of chunks of size rows. Bad records come with
// their chunk, so o.Reject must be nil, and o.Name and o.Limit must be unset.
// o.Warn is called before each chunk with its failed warns and, if one call
// has read the whole file, with what never matched.
func (m *Map) NewChunkReader(size int, o Options) (*ChunkReader, error) {
	if o.Reject != nil || o.Name != "" || o.Limit != 0 {
		return nil, errors.New("mapper: Reject, Name and Limit are not for chunks")
	}
	job, err := o.job(m)
	if err != nil {
		return nil, err
	}
	source, err := job.chunkSource(int64(size))
	if err != nil {
		return nil, err
	}
	return newChunkReader(source, o.Warn), nil
}

func newChunkReader(source chunk.Config, warn func(string)) *ChunkReader {
	schema := schemasOf([]mapfile.Table{source.Table})[0]
	return &ChunkReader{schema: schema, reader: chunk.NewReader(source), warn: warn}
}

// Read returns the chunk of a file that starts at a cursor, or the first one if
// that is "". In an uncompressed UTF-8 file its cost does not depend on how far
// in the cursor is.
func (r *ChunkReader) Read(ctx context.Context, path, cursor string) (Chunk, error) {
	file, err := chunk.Open(path)
	if err != nil {
		return Chunk{}, err
	}
	defer file.Close() //nolint:errcheck // only read
	found, err := r.reader.Read(ctx, file, cursor)
	if err != nil {
		return Chunk{}, err
	}
	return r.present(found), nil
}

// All yields every chunk from a cursor on, in one pass. The last has EOF set; a
// file with no rows gives just that one. An error comes last, with an empty chunk.
func (r *ChunkReader) All(ctx context.Context, path, cursor string) iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		file, err := chunk.Open(path)
		if err != nil {
			yield(Chunk{}, err)
			return
		}
		defer file.Close() //nolint:errcheck // only read
		stopped := false
		err = r.reader.Each(ctx, file, cursor, func(found *chunk.Chunk) error {
			if stopped = stopped || !yield(r.present(found), nil); stopped {
				return errStopped
			}
			return nil
		})
		if err != nil && !stopped {
			yield(Chunk{}, err)
		}
	}
}

func (r *ChunkReader) present(c *chunk.Chunk) Chunk {
	for _, warning := range c.Warnings {
		if r.warn != nil {
			r.warn(warning)
		}
	}
	r.rows = r.rows[:0]
	for i := range c.Len() {
		r.rows = append(r.rows, Row{&r.schema, c.Row(i)})
	}
	return Chunk{Rows: r.rows, Rejected: c.Rejected, Cursor: c.Cursor, Line: c.Line, Column: c.Column, EOF: c.EOF}
}
