package parquet

import (
	"errors"
	"io"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// MaxOpenColumns is how many columns a run's tables write at once. The library takes some 25 KB for each.
const MaxOpenColumns = 2048

// Deferred is an output.Table whose rows wait in a temporary file, and become Parquet on Close.
type Deferred struct {
	w       io.Writer
	columns []output.Column
	limits  []output.Limit
	rows    spool.Buffer
}

// NewDeferred returns a table that writes to w.
func NewDeferred(w io.Writer, columns []output.Column) *Deferred {
	return &Deferred{w, columns, Limits(columns), spool.Buffer{MaxMemory: minStoreMemory}}
}

// NewEncoder implements output.Rows.
func (d *Deferred) NewEncoder() output.Encoder { return output.LimitedPacker{Of: d.limits} }

// Write implements output.Rows.
func (d *Deferred) Write(rows []byte) error { return d.rows.Add(0, rows) }

// Close writes the file.
func (d *Deferred) Close() error {
	t := New(d.w, d.columns, 1)
	if err := d.rows.Drain(func(_ int, rows []byte) error { return t.Write(rows) }); err != nil {
		return errors.Join(err, t.Discard())
	}
	return t.Close()
}

// Discard frees what the table holds, without writing the file.
func (d *Deferred) Discard() error { return d.rows.Close() }
