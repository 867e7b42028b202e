package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output/csv"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

const howToGetTables = "choose one with --table NAME, or write all with -o FOLDER/ or -o BOOK.xlsx"

// formatFlags say which tables to write, and how.
type formatFlags struct {
	format string
	tables []string
	csv    csv.Options
}

func (f *formatFlags) register(cmd *cobra.Command, maps *mapFlags) {
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "", "write `FORMAT`: csv, tsv, jsonl, parquet or xlsx (default csv, or by the output's extension)")
	flags.StringArrayVar(&f.tables, "table", nil, "write only the table `NAME`; repeatable")
	flags.Var((*delimiter)(&f.csv.Delimiter), "delimiter", `separate cells with this character, or "tab" (default ",")`)
	flags.BoolVar(&f.csv.CRLF, "crlf", false, "end rows with CRLF")
	flags.BoolVar(&f.csv.QuoteAll, "quote-all", false, "quote every cell")
	flags.BoolVar(&f.csv.NoHeader, "no-header", false, "leave out the header row")
	flags.StringVar(&f.csv.Null, "null", "", "write `TEXT` for a missing value")
	flags.BoolVar(&f.csv.Excel, "excel", false, "write CSV for Excel: a byte-order mark, CRLF and a stricter formula guard")
	flags.BoolVar(&f.csv.Raw, "raw", false, "put no ' before text that a spreadsheet would run")
	complete(cmd, "format", cobra.ShellCompDirectiveNoFileComp,
		"csv", "tsv", "jsonl", "parquet", "xlsx", "csv.gz", "tsv.gz", "jsonl.gz", "csv.zst", "tsv.zst", "jsonl.zst")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("table", maps.completeTables))
}

// destination returns valid options for writing to path, or to standard output.
func (f *formatFlags) destination(cmd *cobra.Command, path string) (destination.Options, error) {
	o := destination.Options{Path: path, Format: f.format, CSV: f.csv, Stdout: cmd.OutOrStdout()}
	if err := o.Validate(); err != nil {
		return o, asUsage(err)
	}
	isText := slices.Contains([]string{"", "csv", "tsv", "tab", "jsonl", "ndjson"}, strings.ToLower(f.format))
	if path == "" && !isText && isTerminal(o.Stdout) {
		return o, usagef("%s is not for a terminal; name a file with -o", f.format)
	}
	return o, nil
}

// chooseTables returns the tables of m that go to the destination.
func (f *formatFlags) chooseTables(m *mapfile.Map, o destination.Options) ([]mapfile.Table, error) {
	tables, err := convert.ChooseTables(m, f.tables, o.HoldsMany())
	switch {
	case err != nil && len(f.tables) == 0:
		return nil, usagef("%w; %s", err, howToGetTables)
	case len(tables) > 1 && !o.HoldsMany():
		return nil, usagef("%d tables need -o FOLDER/ or -o BOOK.xlsx", len(tables))
	}
	return tables, asUsage(err)
}
