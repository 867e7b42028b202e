package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/mapper"
)

const howToGetTables = "choose one with --table NAME, or write all with -o FOLDER/ or -o BOOK.xlsx"

// formatFlags say which tables to write, and how.
type formatFlags struct {
	format mapper.Format
	tables []string
}

func (f *formatFlags) register(cmd *cobra.Command, maps *mapFlags) {
	flags := cmd.Flags()
	flags.StringVar(&f.format.Name, "format", "", "write `FORMAT`: csv, tsv, jsonl, parquet or xlsx (default csv, or by the output's extension)")
	flags.StringArrayVar(&f.tables, "table", nil, "write only the table `NAME`; repeatable")
	flags.Var((*delimiter)(&f.format.Delimiter), "delimiter", `separate cells with this character, or "tab" (default ",")`)
	flags.BoolVar(&f.format.CRLF, "crlf", false, "end rows with CRLF")
	flags.BoolVar(&f.format.QuoteAll, "quote-all", false, "quote every cell")
	flags.BoolVar(&f.format.NoHeader, "no-header", false, "leave out the header row")
	flags.StringVar(&f.format.Null, "null", "", "write `TEXT` for a missing value")
	flags.BoolVar(&f.format.Excel, "excel", false, "write CSV for Excel: a byte-order mark, CRLF and a stricter formula guard")
	flags.BoolVar(&f.format.Raw, "raw", false, "put no ' before text that a spreadsheet would run")
	complete(cmd, "format", cobra.ShellCompDirectiveNoFileComp,
		"csv", "tsv", "jsonl", "parquet", "xlsx", "csv.gz", "tsv.gz", "jsonl.gz", "csv.zst", "tsv.zst", "jsonl.zst")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("table", maps.completeTables))
}

// output returns a valid output to path, or to standard output.
func (f *formatFlags) output(cmd *cobra.Command, path string) (mapper.Output, error) {
	o := mapper.Output{Path: path, Format: f.format, Writer: cmd.OutOrStdout()}
	if err := o.Validate(); err != nil {
		return o, asUsage(err)
	}
	isText := slices.Contains([]string{"", "csv", "tsv", "tab", "jsonl", "ndjson"}, strings.ToLower(f.format.Name))
	if path == "" && !isText && isTerminal(o.Writer) {
		return o, usagef("%s is not for a terminal; name a file with -o", f.format.Name)
	}
	if isText && isTerminal(o.Writer) {
		o.Writer = display.Rows(o.Writer)
	}
	return o, nil
}

// countTables returns how many of a job's tables go to an output, if that can hold them.
func countTables(job mapper.Job, sink mapper.Sink) (int, error) {
	job.Sink = sink
	out, isFiles := sink.(mapper.Output)
	tables, err := job.Schemas()
	switch {
	case err != nil && len(job.Tables) == 0:
		return 0, usagef("%w; %s", err, howToGetTables)
	case len(tables) > 1 && isFiles && !out.HoldsMany():
		return 0, usagef("%d tables need -o FOLDER/ or -o BOOK.xlsx", len(tables))
	}
	return len(tables), asUsage(err)
}
