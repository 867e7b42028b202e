package database

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/xmlrows/xmlrows/internal/sys/spool"
	"github.com/xmlrows/xmlrows/mapper"
)

const (
	// maxWaiting is the bytes of rows that may wait for their table's turn. It makes a new COPY rare.
	maxWaiting = 4 << 20
	// copyMessage is the most that the client sends at once.
	copyMessage = 64<<10 - 5
)

// A copier shares the connection, which runs one COPY at a time, among tables whose rows come interleaved.
// The rows of one go straight to the server while the others' wait in memory.
type copier struct {
	tables  []*copyTable
	waiting int // bytes
	running *runningCopy
}

type copyTable struct {
	*table
	into    string // the table itself, or for a merge a temporary one
	waiting []byte
	// last holds all the rows of a table with a foreign key, until those before it in the map are complete.
	last spool.Buffer
}

type runningCopy struct {
	table *copyTable
	rows  *bufio.Writer
	pipe  *io.PipeWriter
	done  chan error
}

func (p *postgres) start(tables []*table) error {
	for i, t := range tables {
		c := &copyTable{table: t, into: t.sql}
		p.tables = append(p.tables, c)
		if !t.merges {
			continue
		}
		c.into = fmt.Sprint("pg_temp.xmlrows_merge_", i)
		_, err := p.query(fmt.Sprintf("CREATE TEMPORARY TABLE %s ON COMMIT DROP AS SELECT %s FROM %s WITH NO DATA",
			c.into, t.columnList(), t.sql))
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *postgres) write(table int, rows []byte) error {
	t := p.tables[table]
	switch {
	case t.refers && !t.merges:
		return t.last.Add(0, rows)
	case p.running == nil || p.running.table == t:
		return p.send(t, rows)
	}
	t.waiting = append(t.waiting, rows...)
	if p.waiting += len(rows); p.waiting < maxWaiting {
		return nil
	}
	for _, other := range p.tables {
		if len(other.waiting) > len(t.waiting) {
			t = other
		}
	}
	return p.sendWaiting(t)
}

func (p *postgres) sendWaiting(t *copyTable) error {
	rows := t.waiting
	if len(rows) == 0 {
		return nil
	}
	t.waiting, p.waiting = nil, p.waiting-len(rows)
	return p.send(t, rows)
}

func (p *postgres) send(t *copyTable, rows []byte) error {
	if p.running == nil || p.running.table != t {
		if err := p.endCopy(); err != nil {
			return err
		}
		p.beginCopy(t)
	}
	if _, err := p.running.rows.Write(rows); err != nil {
		return p.endCopy()
	}
	return nil
}

func (p *postgres) beginCopy(t *copyTable) {
	reader, writer := io.Pipe()
	running := &runningCopy{t, bufio.NewWriterSize(writer, copyMessage), writer, make(chan error, 1)}
	p.running = running
	go func() {
		_, err := p.conn.CopyFrom(p.ctx, reader, fmt.Sprintf("COPY %s (%s) FROM STDIN", t.into, t.columnList()))
		_ = reader.Close() // which frees a writer, and never fails
		running.done <- postgresError(err)
	}()
}

func (p *postgres) endCopy() error {
	running := p.running
	if running == nil {
		return nil
	}
	p.running = nil
	flushErr := running.rows.Flush()
	_ = running.pipe.Close() // it never fails
	if err := <-running.done; err != nil {
		return fmt.Errorf("table %q: %w", running.table.name, err)
	}
	return flushErr
}

func (p *postgres) abandonCopy() {
	if p.running != nil {
		_ = p.running.pipe.CloseWithError(errors.New("the load was abandoned")) // it never fails
		<-p.running.done                                                        //nolint:errcheck // it is the error just given
		p.running = nil
	}
	for _, t := range p.tables {
		_ = t.last.Close() // its rows are not wanted
	}
}

func (p *postgres) flush() error {
	for _, t := range p.tables {
		if err := p.sendWaiting(t); err != nil {
			return err
		}
	}
	for _, t := range p.tables {
		if err := t.last.Drain(func(_ int, rows []byte) error { return p.send(t, rows) }); err != nil {
			return err
		}
		if err := p.endCopy(); err != nil {
			return err
		}
		if err := p.merge(t); err != nil {
			return err
		}
	}
	p.abandonCopy()
	p.tables = nil
	return nil
}

func (p *postgres) merge(t *copyTable) error {
	if !t.merges {
		return nil
	}
	if t.missingKeysDiffer {
		isMissing := t.joinKey(" OR ", func(c column) string { return quote(c.name) + " IS NULL" })
		if rows, err := p.query(fmt.Sprintf("SELECT 1 FROM %s WHERE %s LIMIT 1", t.into, isMissing)); err != nil {
			return err
		} else if len(rows) > 0 {
			return t.missingKey()
		}
	}
	_, err := p.query(fmt.Sprintf("INSERT INTO %s (%s) SELECT * FROM %s%s",
		t.sql, t.columnList(), t.into, t.onConflict(t.keyList())))
	if err != nil {
		return fmt.Errorf("table %q: %w", t.name, err)
	}
	return nil
}

func (*postgres) newEncoder() mapper.Encoder { return copyText{} }

// copyText writes the text format of COPY, which the server reads faster than CSV.
type copyText struct{}

var copyEscapes = [256]byte{'\\': '\\', '\t': 't', '\n': 'n', '\r': 'r'}

func (copyText) AppendRow(dst []byte, cells [][]byte) []byte {
	for _, cell := range cells {
		if cell == nil {
			dst = append(dst, `\N`...)
		}
		start := 0
		for i, b := range cell {
			if escape := copyEscapes[b]; escape != 0 {
				dst = append(append(dst, cell[start:i]...), '\\', escape)
				start = i + 1
			}
		}
		dst = append(append(dst, cell[start:]...), '\t')
	}
	dst[len(dst)-1] = '\n'
	return dst
}
