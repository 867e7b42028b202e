package mapper

import (
	"context"
	"io"

	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/output/csv"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

// Format says how [Map.Convert] writes. The zero value is CSV with commas, LF
// and a header.
type Format struct {
	// Name is csv, tsv, jsonl, parquet or xlsx. The first three may end in .gz or .zst.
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

// Convert reads XML from r, which may be compressed or an archive, and writes a
// table to w. Only a workbook holds several. After an error, w may hold some of
// the rows before it.
//
// A Read or Write in progress is not interrupted when ctx ends.
func (m *Map) Convert(ctx context.Context, w io.Writer, r io.Reader, f Format, o Options) (Stats, error) {
	where := destination.Options{Stdout: w, Format: f.Name, CSV: csv.Options{
		Delimiter: f.Delimiter, CRLF: f.CRLF, QuoteAll: f.QuoteAll, NoHeader: f.NoHeader, BOM: f.BOM, Null: f.Null, Raw: f.Raw,
		Excel: f.Excel,
	}}
	chosen, err := convert.ChooseTables(m.file, o.Tables, where.HoldsMany())
	if err != nil {
		return Stats{}, err
	}
	out, tables, err := convert.Open(where, chosen)
	if err != nil {
		return Stats{}, err
	}
	defer out.Abort()
	stats, err := m.run(ctx, r, tables, o)
	if err != nil {
		return stats, err
	}
	return stats, out.Commit()
}
