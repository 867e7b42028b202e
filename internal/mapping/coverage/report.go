package coverage

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/text/display"
)

// Widths, in columns of a terminal.
const (
	pageWidth    = 120
	cellWidth    = 24
	samplesWidth = 40
	// turnedRows fit a page side by side.
	turnedRows = 3
)

func cellText(cell []byte) string { return display.Text(display.Cut(string(cell), cellWidth)) }

// Report describes the trial for a person.
func (t *Trial) Report() string {
	var text strings.Builder
	section := func(title, body string) {
		if body != "" {
			fmt.Fprintf(&text, "\n%s\n%s", title, body)
		}
	}
	for i, table := range t.job.Tables {
		counts := t.result.Loops[table.Loop]
		fmt.Fprintf(&text, "\n%s: %s\n", display.Text(table.Name), describeRows(counts))
		if counts.Rows > 0 {
			text.WriteString(preview(table, t.firsts[i].rows, counts))
		}
		if t.parents != nil {
			text.WriteString(t.parents[i].describe())
		}
	}
	rejects := t.result.RejectedRecords + t.result.RejectedFiles
	section(fmt.Sprintf("Bad records (%s), which stop convert unless it has --rejects:", humanize.Comma(rejects)), lines(t.bad, convert.Reject.Error))
	section("Warnings:", lines(t.result.Warnings(), func(warning string) string { return warning }))
	section("Never matched:", lines(t.result.Unmatched(), convert.Unmatched.String))

	unread := display.Table{Indent: "  ", Right: []int{1}}
	for _, u := range t.unread {
		unread.Add(display.Text(u.path), humanize.Comma(u.Filled), display.Samples(u.Samples, samplesWidth))
	}
	switch {
	case t.partial:
		section("Values that the map does not read, before the first fault in the XML:", unread.String())
	case len(t.unread) > 0:
		section("Values that the map does not read:", unread.String())
	default:
		text.WriteString("\nThe map reads every path that has a value.\n")
	}
	return text.String()
}

func lines[T string | convert.Reject | convert.Unmatched](items []T, describe func(T) string) string {
	var text strings.Builder
	for _, item := range items {
		text.WriteString("  " + display.Text(describe(item)) + "\n")
	}
	return text.String()
}

func describeRows(counts convert.LoopStats) string {
	text := humanize.Comma(counts.Rows) + " " + english.PluralWord(int(min(counts.Rows, 2)), "row", "")
	if counts.Filtered > 0 {
		text += ", and " + humanize.Comma(counts.Filtered) + " left out by where"
	}
	return text
}

// preview shows the first rows and how often each column was filled. A table
// that is too wide is turned, to have a line for each column.
func preview(table convert.Table, rows [][]string, counts convert.LoopStats) string {
	upright, turned := display.Table{Indent: "  "}, display.Table{Indent: "  ", Right: []int{1}}
	header, footer := []string{""}, []string{"filled"}
	turnedHeader := []string{"", "filled"}
	for i := range min(len(rows), turnedRows) {
		turnedHeader = append(turnedHeader, fmt.Sprint("row ", i+1))
	}
	turned.Add(turnedHeader...)
	for c, column := range table.Columns {
		line := []string{display.Text(column.Name), share(counts.Filled[c], counts.Rows)}
		header, footer = append(header, line[0]), append(footer, line[1])
		for _, row := range rows[:min(len(rows), turnedRows)] {
			line = append(line, row[c])
		}
		turned.Add(line...)
	}
	upright.Add(header...)
	for i, row := range rows {
		upright.Add(append([]string{fmt.Sprint("row ", i+1)}, row...)...)
	}
	upright.Add(footer...)
	if text := upright.String(); display.Width(text) <= pageWidth {
		return text
	}
	return turned.String()
}

// share never rounds to all or none.
func share(part, whole int64) string {
	if part > 0 && part*100 < whole {
		return "<1%"
	}
	return fmt.Sprintf("%d%%", part*100/whole)
}
