// Package chunk reads one table of a file some rows at a time. Each chunk ends
// with a cursor, from which any process can go on (cursor.go). A Feed hands the
// chunks to a command and keeps the cursor in a state file (feed.go).
package chunk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output"
)

// Config says what to make of a file.
type Config struct {
	Job    convert.Job // of which Tables, Limit and Reject are not used
	Table  mapfile.Table
	Params map[string]string // that Job.Plan was compiled with
	Size   int64             // rows in a chunk
}

// Chunk is valid until its Reader reads on.
type Chunk struct {
	Rejected []*fault.RecordError
	Warnings []string
	// Cursor, Line and Column say where the next read starts.
	Cursor       string
	Line, Column int
	EOF          bool

	width int
	cells [][]byte
}

// Len returns the number of rows.
func (c *Chunk) Len() int { return len(c.cells) / c.width }

// Row returns the cells of a row, with nil for a missing one.
func (c *Chunk) Row(i int) [][]byte { return c.cells[i*c.width : (i+1)*c.width : (i+1)*c.width] }

// Reader keeps its buffers from one read to the next. One goroutine may use it at a time.
type Reader struct {
	config      Config
	identity    identity
	small, full *convert.Runner
	pass        pass
	limits      []output.Limit // of the format that a Feed writes
}

// smallBlock keeps a single read from scanning far past its chunk.
const smallBlock = 32 << 10

// NewReader returns a reader for any number of files.
func NewReader(s Config) *Reader {
	// Rejects are always on, so that a cursor does not depend on what becomes of them.
	full := engine.Options{
		Jobs: s.Job.Jobs, MaxMemory: s.Job.MaxMemory, DTD: s.Job.DTD, Strict: s.Job.Input.StrictXML, Rejects: true,
		Salvage: s.Job.Input.Salvage, Schema: s.Job.XSD,
	}
	small := full
	small.Jobs, small.BlockSize = 1, smallBlock
	return &Reader{config: s, identity: identify(s), small: s.Job.NewRunner(small), full: s.Job.NewRunner(full)}
}

var errEnough = errors.New("one chunk is enough")

// Read returns the chunk at a cursor, or the first one for "".
func (r *Reader) Read(ctx context.Context, file *os.File, token string) (*Chunk, error) {
	if err := r.refuseUnique(); err != nil {
		return nil, err
	}
	err := r.read(ctx, file, token, true, func(*Chunk) error { return errEnough })
	if !errors.Is(err, errEnough) {
		return nil, err
	}
	return &r.pass.chunk, nil
}

// Each gives every chunk from a cursor on, in one pass. The last has EOF set,
// even if it is empty. An error of give is returned as it is.
func (r *Reader) Each(ctx context.Context, file *os.File, token string, give func(*Chunk) error) error {
	if err := r.refuseUnique(); err != nil {
		return err
	}
	return r.read(ctx, file, token, false, give)
}

func (r *Reader) refuseUnique() error {
	if r.config.Table.Unique == nil {
		return nil
	}
	return fmt.Errorf("table %q is unique, so it cannot be read in chunks: a cursor cannot hold the keys of all "+
		"the rows before it; convert the file whole, or extend the map with unique = false", r.config.Table.Name)
}

// Open opens a file that can be read in chunks.
func Open(path string) (*os.File, error) {
	// Before opening, which on a named pipe would wait for a writer.
	info, err := os.Stat(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w", path, cause.Err)
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file, so a cursor could not lead back into it", path)
	}
	return os.Open(path)
}
