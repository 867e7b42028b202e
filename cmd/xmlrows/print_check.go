package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/mapper"
)

// Widths, in columns of a terminal.
const (
	pageWidth          = 120
	cellWidth          = 24
	unreadSamplesWidth = 40
	// turnedRows fit a page side by side.
	turnedRows = 3
)

// describeCosts says for each loop and column whether it is streamed, what it waits for and what it holds.
func describeCosts(mapName string, loops []mapper.LoopCost) string {
	var text strings.Builder
	var waits, holds, scans bool
	fmt.Fprintf(&text, "%s is valid.\n", display.Text(mapName))
	for _, loop := range loops {
		table := &display.Table{Indent: "  "}
		for _, cost := range loop.Expressions {
			addCost(table, cost)
			waits = waits || len(cost.Waits) > 0
			scans = scans || len(cost.Scans) > 0
			holds = holds || len(cost.Holds) > 0
		}
		fmt.Fprintf(&text, "\n%s\n%s", display.Text(loopTitle(loop)), table)
	}
	text.WriteString("\n")
	if scans {
		text.WriteString("What is quadratic takes time for every pair of records; narrow it first with a key.\n")
	}
	if waits {
		text.WriteString("Rows that wait take no memory: their input is read again.\n")
	}
	if holds {
		text.WriteString("What is held grows with the document, up to --max-memory.\n")
	} else {
		text.WriteString("No more than a record at a time is held in memory.\n")
	}
	return text.String()
}

func loopTitle(loop mapper.LoopCost) string {
	title := "loop " + loop.Name
	if loop.IsTable {
		title = "table " + loop.Name
	} else if loop.Name == "" {
		title = "the document"
	}
	if loop.Parent != "" {
		title += ", in " + loop.Parent
	}
	return title
}

func addCost(table *display.Table, cost mapper.Cost) {
	label := cost.Role
	switch cost.Role {
	case "column":
		label = display.Text(cost.Name)
	case "assert", "warn":
		label += " " + display.Quote(cost.Name)
	}
	if len(cost.Waits)+len(cost.Holds)+len(cost.Scans)+len(cost.ScansByKey) == 0 {
		table.Add(label, "streamed")
	}
	for _, what := range cost.Waits {
		table.Add(label, "waits for "+display.Text(what))
		label = ""
	}
	for _, what := range cost.Holds {
		table.Add(label, "holds "+display.Text(what))
		label = ""
	}
	for _, what := range cost.Scans {
		table.Add(label, "is quadratic: each row goes through every "+display.Text(what))
		label = ""
	}
	for _, what := range cost.ScansByKey {
		table.Add(label, "goes through every "+display.Text(what)+" with the row's key: slow if many share it")
		label = ""
	}
}

func describeFindings(f *mapper.Findings) string {
	var text strings.Builder
	section := func(title, body string) {
		if body != "" {
			fmt.Fprintf(&text, "\n%s\n%s", title, body)
		}
	}
	for _, table := range f.Tables {
		fmt.Fprintf(&text, "\n%s: %s\n", display.Text(table.Name), describeRows(table.Counts))
		if table.Counts.Rows > 0 {
			text.WriteString(preview(table))
		}
		text.WriteString(describeChildless(table.Parents))
	}
	rejects := humanize.Comma(f.Stats.RejectedRecords + f.Stats.RejectedFiles + f.Stats.CutOffFiles)
	section("Bad records ("+rejects+"), which stop convert unless it has --rejects:",
		indented(f.Rejects, func(r mapper.Reject) string { return inFlags.Error(r.Err()) }))
	section("Warnings:", indented(f.Warnings, func(warning string) string { return warning }))
	section(blemishHeading, indented(f.Stats.Blemishes, mapper.Blemish.String))
	section("Never matched:", indented(f.Unmatched, mapper.Unmatched.String))

	unread := display.Table{Indent: "  ", Right: []int{1}}
	for _, u := range f.Unread {
		unread.Add(display.Text(u.Path), humanize.Comma(u.Filled), display.Samples(u.Samples, unreadSamplesWidth))
	}
	switch {
	case f.Partial:
		section("Values that the map does not read, before the first fault in the XML:", unread.String())
	case len(f.Unread) > 0:
		section("Values that the map does not read:", unread.String())
	default:
		text.WriteString("\nThe map reads every path that has a value.\n")
	}
	return text.String()
}

func indented[T any](items []T, describe func(T) string) string {
	var text strings.Builder
	for _, item := range items {
		text.WriteString("  " + display.Text(describe(item)) + "\n")
	}
	return text.String()
}

func describeRows(counts mapper.LoopStats) string {
	text := humanize.Comma(counts.Rows) + " " + english.PluralWord(int(min(counts.Rows, 2)), "row", "")
	if counts.Filtered > 0 {
		text += ", and " + humanize.Comma(counts.Filtered) + " left out by where"
	}
	return text
}

func describeChildless(p mapper.Parents) string {
	if p.Count <= p.WithRows {
		return ""
	}
	what := "loop " + p.Loop
	if p.Loop == "" {
		what = "<" + strings.Join(p.Elements, ">, <") + ">"
	}
	return fmt.Sprintf("  %s of %s %s (%s) gave no row\n", humanize.Comma(p.Count-p.WithRows), humanize.Comma(p.Count),
		english.PluralWord(int(min(p.Count, 2)), "parent", ""), display.Text(what))
}

// preview shows the first rows and how often each column was filled. A table
// that is too wide is turned, to have a line for each column.
func preview(table mapper.TableFindings) string {
	lines := [][]string{{""}}
	for _, column := range table.Columns {
		lines[0] = append(lines[0], display.Text(column.Name))
	}
	for i, row := range table.FirstRows {
		line := []string{fmt.Sprint("row ", i+1)}
		for _, value := range row.Strings() {
			line = append(line, display.Text(display.Cut(value, cellWidth)))
		}
		lines = append(lines, line)
	}
	filled := []string{"filled"}
	for _, count := range table.Counts.Filled {
		filled = append(filled, share(count, table.Counts.Rows))
	}

	upright := display.Table{Indent: "  "}
	for _, line := range lines {
		upright.Add(line...)
	}
	upright.Add(filled...)
	if text := upright.String(); display.Width(text) <= pageWidth {
		return text
	}
	turned := display.Table{Indent: "  ", Right: []int{1}}
	for c, name := range lines[0] {
		line := []string{name, filled[c]}
		for _, row := range lines[1:min(len(lines), 1+turnedRows)] {
			line = append(line, row[c])
		}
		turned.Add(line...)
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
