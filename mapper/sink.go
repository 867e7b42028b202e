package mapper

import (
	"context"
	"errors"

	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output"
)

// Sink is where a job's tables go. [Output] writes files, and [RowFunc] calls a function.
// The package mapper/database has one for PostgreSQL and SQLite.
//
// A sink gets every table of the map unless the job names some. One that has a
// method HoldsMany() bool, which returns false, gets the main table. One that has a method
// Files([]Schema) []string is kept from writing over what the job reads.
type Sink interface {
	// Begin comes before any input is read. ctx lasts as long as the job.
	Begin(ctx context.Context, tables []Schema) (Transaction, error)
}

// Transaction takes the rows of one job. A table is an index in those given to Begin.
//
// Rows are encoded in parallel and written in order. NewEncoder may be called on
// any goroutine; the other methods are called on the one that runs the job.
//
// One that holds rows back also has a method Flush() error. It is called after the last
// row and before [Job.BeforeCommit], so that little is left that can fail or take long.
type Transaction interface {
	// NewEncoder returns an encoder for the use of one goroutine at a time.
	NewEncoder(table int) Encoder
	// Write takes one or more whole encoded rows, which are valid until it returns.
	// Each table's rows come in document order, between those of other tables.
	Write(table int, rows []byte) error
	// Commit makes all the tables final. If it fails, the job's reports are withdrawn,
	// unless the error is [ErrInDoubt].
	Commit(*Result) error
	// Abort undoes what it can. It is called, once, unless Commit has succeeded.
	Abort()
}

// ErrInDoubt marks a commit that may have succeeded, as when a connection is lost before the answer.
var ErrInDoubt = errors.New("it is not known whether the rows were committed")

// Encoder turns cells into the bytes that [Transaction.Write] takes. A row may
// be encoded and then never written, so encoding must have no other effect.
//
// An encoder for a store that cannot hold every value also has a method
// Limits() []Limit. A value past a limit is a bad record, and is not encoded.
type Encoder interface {
	// AppendRow appends one row to dst. A nil cell is missing and any other empty one is
	// empty. Cells are valid UTF-8. Those of a typed column are missing or valid for
	// the type as XML Schema writes it, perhaps with white space around them.
	AppendRow(dst []byte, cells [][]byte) []byte
}

// Limit describes the values that one column cannot hold:
//
//	Column     int // its index in the table
//	SafeLength int // a cell of at most so many bytes always fits
//	// Misfit returns "" for a cell that fits, and else the words that follow the value
//	// in a message, as in "has 300 characters". Goroutines call it at once.
//	Misfit func(cell []byte) string
type Limit = output.Limit

// Schema describes a table to a sink.
type Schema struct {
	Name   string
	Fields []Field
	// Unique names the fields in which no two rows of a job are alike, if the map has such a key.
	// They are compared as values of their types, and two missing ones are alike.
	Unique []string
	Folder string // of its format, in a job with several [Job.Choices]
}

// Field describes a column to a sink.
type Field struct {
	Name             string
	Type             string // string, integer, decimal, boolean, date or datetime
	Precision, Scale int    // of a decimal, or 0 if the map does not declare them
	Required         bool   // never missing
}

func schemasOf(tables []mapfile.Table) []Schema {
	schemas := make([]Schema, len(tables))
	for i, table := range tables {
		schemas[i] = Schema{Name: table.Name, Fields: make([]Field, len(table.Columns))}
		for c, column := range table.Columns {
			schemas[i].Fields[c] = Field{
				Name: column.Name, Type: column.Type.Name(), Required: column.Required,
				Precision: column.Digits.Precision, Scale: column.Digits.Scale,
			}
		}
		for _, c := range table.Unique {
			schemas[i].Unique = append(schemas[i].Unique, table.Columns[c].Name)
		}
	}
	return schemas
}

// tableWriter is one table of a transaction, as the engine takes it.
type tableWriter struct {
	to    Transaction
	table int
}

func (w *tableWriter) Write(rows []byte) error { return w.to.Write(w.table, rows) }

func (w *tableWriter) NewEncoder() output.Encoder {
	encoder := w.to.NewEncoder(w.table)
	if builtIn, ok := encoder.(output.Encoder); ok {
		return builtIn // unwrapped, so that the engine finds its fast paths
	}
	return customEncoder{encoder}
}

type customEncoder struct{ Encoder }

func (customEncoder) Guarded() int64 { return 0 }

func (e customEncoder) Limits() []Limit {
	if limited, ok := e.Encoder.(output.LimitedEncoder); ok {
		return limited.Limits()
	}
	return nil
}

// RowFunc is a sink that is called with each row, on the goroutine that runs the job.
// Values are as in the document, with no formula guard. Its error stops the job.
type RowFunc func(*Row) error

// Begin implements [Sink].
func (f RowFunc) Begin(_ context.Context, tables []Schema) (Transaction, error) {
	calls := make(rowCalls, len(tables))
	for i := range tables {
		row := &Row{&tables[i], make([][]byte, len(tables[i].Fields))}
		calls[i] = output.Unpacker{Cells: row.cells, Take: func() error { return f(row) }}
	}
	return calls, nil
}

type rowCalls []output.Unpacker

func (rowCalls) NewEncoder(int) Encoder               { return output.Packer{} }
func (c rowCalls) Write(table int, rows []byte) error { return c[table].Write(rows) }
func (rowCalls) Commit(*Result) error                 { return nil }
func (rowCalls) Abort()                               {}
