package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/mapper"
)

func printWarnings(cmd *cobra.Command, warnings ...string) {
	for _, warning := range warnings {
		cmd.PrintErrln("warning:", display.Message(warning))
	}
}

// warner returns a function that prints one warning.
func warner(cmd *cobra.Command) func(string) {
	return func(message string) { printWarnings(cmd, message) }
}

func printNote(cmd *cobra.Command, note string) { cmd.PrintErrln("note:", display.Text(note)) }

// noteOtherTables points to the rest of a map whose main table came out empty. Away
// from a terminal, it keeps quiet if a loop matched, as in a statement without entries.
func noteOtherTables(cmd *cobra.Command, m *mapper.Map, s *mapper.Result) {
	written, all := s.Tables, tableNames(m)
	matched := slices.ContainsFunc(s.Loops, func(l mapper.LoopStats) bool { return l.Read > 0 })
	if len(written) == len(all) || s.Documents == 0 || s.Rows > 0 || matched && !isTerminal(cmd.ErrOrStderr()) {
		return
	}
	others := slices.DeleteFunc(all, func(name string) bool { return name == written[0].Name })
	cmd.PrintErrf("note: the main table, %s, has no rows; the map also has %s; %s\n",
		display.Text(written[0].Name), display.Text(strings.Join(others, ", ")), howToGetTables)
}

func tableNames(m *mapper.Map) (names []string) {
	for _, table := range m.Tables() {
		names = append(names, table.Name)
	}
	return names
}

// printOutcome prints a run's warnings and its summary. Away from a terminal,
// the summary appears only if a record was rejected, a duplicate dropped, a cell changed or a blemish read.
func printOutcome(cmd *cobra.Command, result *mapper.Result, took time.Duration) {
	printWarnings(cmd, result.Warnings()...)
	isNotable := result.RejectedRecords+result.RejectedFiles+result.CutOffFiles+result.Duplicates+result.Guarded > 0 ||
		len(result.Blemishes) > 0
	if isNotable || isTerminal(cmd.ErrOrStderr()) {
		cmd.PrintErrln(summary(result.Stats, took))
	}
}

func summary(s mapper.Stats, took time.Duration) string {
	parts := []string{fmt.Sprintf("%s from %s (%s) in %.2f s",
		counted(s.Rows, "row"), counted(s.Documents, "file"), humanize.Bytes(uint64(s.Bytes)), took.Seconds())}
	if s.Duplicates > 0 {
		parts = append(parts, counted(s.Duplicates, "duplicate")+" dropped")
	}
	if s.RejectedRecords > 0 {
		parts = append(parts, counted(s.RejectedRecords, "record")+" rejected")
	}
	if s.RejectedFiles > 0 {
		parts = append(parts, counted(s.RejectedFiles, "file")+" rejected")
	}
	if s.CutOffFiles > 0 {
		parts = append(parts, counted(s.CutOffFiles, "file")+" cut off")
	}
	if s.SkippedDocuments > 0 {
		parts = append(parts, counted(s.SkippedDocuments, "document")+" skipped")
	}
	if s.Guarded > 0 {
		parts = append(parts, counted(s.Guarded, "cell")+" guarded with ' against running as a formula (--raw turns this off)")
	}
	return strings.Join(parts, "; ") + describeBlemishes(s.Blemishes)
}

const blemishHeading = "Read despite these blemishes, which --strict-xml refuses:"

// describeBlemishes returns a line for each kind under a heading, each after a line break.
func describeBlemishes(blemishes []mapper.Blemish) (text string) {
	if len(blemishes) > 0 {
		text = "\n" + blemishHeading
	}
	for _, b := range blemishes {
		text += "\n  " + display.Text(b.String())
	}
	return text
}

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(n) + " " + noun
}
