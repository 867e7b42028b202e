package mapper

import (
	"context"
	"errors"
	"io"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/output/csv"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

// Format says how tables are written. The zero value is CSV with commas, LF
// and a header.
type Format struct {
	// Name is csv, tsv, jsonl, parquet or xlsx. The first three may end in .gz or .zst.
	// It defaults to what the extension of an [Output]'s Path says, and else to csv.
	Name string

	// The rest is for csv and tsv.
	Delimiter rune
	CRLF      bool
	QuoteAll  bool
	NoHeader  bool
	BOM       bool   // start with a byte-order mark, as Excel likes
	Excel     bool   // BOM, CRLF, and a ' before all that starts with =, +, - or @ and is not a number
	Null      string // written for a missing value
	Raw       bool   // put no ' before text that a spreadsheet would run as a formula
}

// Output is a sink that writes a file, a folder with a file for each table, or
// a stream. Files appear whole and together with the job's reports, or not at all.
type Output struct {
	// Path is a file, or a folder if it ends in a slash or is one already.
	Path string
	// Writer is used if Path is "" or "-". After an error, it may hold some of the rows before it.
	Writer io.Writer
	Format Format
	// Sync makes the commit wait until the files are on the disk.
	Sync bool
}

func (o Output) internal() destination.Options {
	f := o.Format
	return destination.Options{Path: o.Path, Stdout: o.Writer, Sync: o.Sync, Format: f.Name, CSV: csv.Options{
		Delimiter: f.Delimiter, CRLF: f.CRLF, QuoteAll: f.QuoteAll, NoHeader: f.NoHeader,
		BOM: f.BOM, Excel: f.Excel, Null: f.Null, Raw: f.Raw,
	}}
}

// Validate reports a mistake in the format, or one between it and the path.
func (o Output) Validate() error { return o.internal().Validate() }

// HoldsMany reports whether the output takes more than one table, as a folder and a workbook do.
func (o Output) HoldsMany() bool { return o.internal().HoldsMany() }

// IsFolder reports whether Path is a folder, which can take several formats.
func (o Output) IsFolder() bool { return o.internal().IsFolder() }

// Suffix returns what turns a name into a Path for so many tables: the
// format's extension if one file holds them, and otherwise a slash.
func (o Output) Suffix(tables int) string { return o.internal().Suffix(tables) }

// Files lists the paths that the tables are written to: none for a stream.
func (o Output) Files(tables []Schema) []string { return o.internal().Files(specsOf(tables)) }

// Begin implements [Sink].
func (o Output) Begin(_ context.Context, tables []Schema) (Transaction, error) {
	if o.Writer == nil && (o.Path == "" || o.Path == "-") {
		return nil, errors.New("mapper: an Output needs a Path or a Writer")
	}
	out, err := destination.Open(o.internal(), specsOf(tables))
	if err != nil {
		return nil, err
	}
	open := &openOutput{out: out, tables: make([]output.Rows, len(tables))}
	for i := range tables {
		open.tables[i] = out.Table(i)
	}
	return open, nil
}

func specsOf(tables []Schema) []destination.Spec {
	specs := make([]destination.Spec, len(tables))
	for i, table := range tables {
		specs[i] = destination.Spec{
			Folder: table.Folder, Name: table.Name, Columns: make([]output.Column, len(table.Fields)),
		}
		for c, field := range table.Fields {
			kind, _ := xsd.ParseType(field.Type)
			digits := xsd.Digits{Precision: field.Precision, Scale: field.Scale}
			specs[i].Columns[c] = output.Column{Name: field.Name, Type: kind, Digits: digits}
		}
	}
	return specs
}

type openOutput struct {
	out    *destination.Destination
	tables []output.Rows
}

func (o *openOutput) NewEncoder(table int) Encoder       { return o.tables[table].NewEncoder() }
func (o *openOutput) Write(table int, rows []byte) error { return o.tables[table].Write(rows) }
func (o *openOutput) Commit(*Result) error               { return o.out.Commit() }
func (o *openOutput) Abort()                             { o.out.Abort() }
