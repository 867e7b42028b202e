package database

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/mapper"
)

// batchCells is about how many values one INSERT takes, which spreads the cost of running a statement.
const batchCells = 256

// An inserter adds packed rows to one table.
type inserter struct {
	*table
	one, many *sqlite3.Stmt
	cells     [][]byte // room for the rows of many
}

func (*sqlite) newEncoder() mapper.Encoder { return output.Packer{} }
func (*sqlite) flush() error               { return nil }

func (s *sqlite) start(tables []*table) error {
	for _, t := range tables {
		in := &inserter{table: t}
		s.tables = append(s.tables, in)
		if err := in.prepare(s.conn); err != nil {
			return fmt.Errorf("table %q: %w", t.name, sqliteError(err))
		}
	}
	return nil
}

func (in *inserter) prepare(conn *sqlite3.Conn) (err error) {
	row := "(?" + strings.Repeat(",?", len(in.columns)-1) + ")"
	insert := func(rows int, end string) (*sqlite3.Stmt, error) {
		values := row + strings.Repeat(","+row, rows-1)
		sql := fmt.Sprintf("INSERT INTO %s (%s) VALUES %s%s", in.sql, in.columnList(), values, end)
		statement, _, err := conn.Prepare(sql)
		return statement, err
	}
	var end string
	if in.merges {
		// SQLite takes the terms only if an index has them, as in a table that a load has created.
		end = in.onConflict(in.keyByValue())
		if probe, err := insert(1, end); err == nil {
			in.missingKeysDiffer = false
			_ = probe.Close() // it has not run
		} else {
			end = in.onConflict(in.keyList())
		}
	}
	rows := max(batchCells/len(in.columns), 1)
	in.cells = make([][]byte, rows*len(in.columns))
	if in.one, err = insert(1, end); err == nil {
		in.many, err = insert(rows, end)
	}
	return err
}

func (s *sqlite) write(table int, rows []byte) error {
	in := s.tables[table]
	width, filled := len(in.columns), 0
	for len(rows) > 0 {
		row := in.cells[filled : filled+width]
		rows = output.Unpack(rows, row)
		if in.missingKeysDiffer && slices.ContainsFunc(in.key, func(c int) bool { return row[c] == nil }) {
			return in.missingKey()
		}
		if filled += width; filled == len(in.cells) {
			if err := in.run(in.many, in.cells); err != nil {
				return err
			}
			filled = 0
		}
	}
	for row := range slices.Chunk(in.cells[:filled], width) {
		if err := in.run(in.one, row); err != nil {
			return err
		}
	}
	return nil
}

// run binds every cell as text, which a column of numbers converts.
func (in *inserter) run(statement *sqlite3.Stmt, cells [][]byte) (err error) {
	for i := 0; i < len(cells) && err == nil; i++ {
		err = statement.BindRawText(i+1, cells[i])
	}
	if err == nil {
		err = statement.Exec()
	}
	if err != nil {
		return fmt.Errorf("table %q: %w", in.name, sqliteError(err))
	}
	return nil
}
