package catalog

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

const (
	pagePath = "../../../docs/catalog.md"
	// Everything after this line of the page is generated.
	pageMark = "<!-- Generated from maps/ by: go test ./internal/mapping/catalog -run TestPage -update -->\n"
)

var updatePage = flag.Bool("update", false, "rewrite docs/catalog.md")

func TestPageDescribesTheMaps(t *testing.T) {
	page, err := os.ReadFile(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	page = bytes.ReplaceAll(page, []byte("\r\n"), []byte("\n")) // as Git may check it out
	prose, _, found := bytes.Cut(page, []byte(pageMark))
	if !found {
		t.Fatalf("%s lacks the line %s", pagePath, pageMark)
	}
	var index, sections strings.Builder
	for _, entry := range New(nil) {
		m, err := entry.Load()
		if err != nil {
			t.Fatal(err)
		}
		text, _ := entry.Text()
		notes, covers := openingComment(text)
		if covers == "" {
			t.Errorf("%s must open with a comment that has a line starting \"# Covers:\"", entry)
		}
		fmt.Fprintf(&index, "| [`%s`](#%[1]s) | %s |\n", entry, m.Description)
		fmt.Fprintf(&sections, "\n### %s\n\n%s**Covers:** %s\n| table | columns |\n|---|---|\n", entry, notes, covers)
		for _, table := range m.Tables {
			sections.WriteString(describeTable(table, table.Name == m.Main))
		}
	}
	want := fmt.Appendf(nil, "%s%s\n| map | what it reads |\n|---|---|\n%s%s", prose, pageMark, &index, &sections)
	if *updatePage {
		err = atomicfile.WriteSynced(pagePath, want)
	} else if changes := diff.Diff(pagePath, page, "what the maps say", want); changes != nil {
		err = errors.New(string(changes))
	}
	if err != nil {
		t.Errorf("%v\n%s", err, pageMark)
	}
}

// openingComment returns a map's first comment as Markdown: the notes, and what follows "Covers:".
func openingComment(text string) (notes, covers string) {
	escape := strings.NewReplacer("<", `\<`, "*", `\*`, "$", `\$`)
	for line := range strings.Lines(text) {
		line, isComment := strings.CutPrefix(line, "#")
		if !isComment {
			break
		}
		line = escape.Replace(strings.TrimSpace(line)) + "\n"
		if versions, found := strings.CutPrefix(line, "Covers: "); found {
			covers += versions
		} else {
			notes += line
		}
	}
	if notes != "" {
		notes += "\n"
	}
	return notes, covers
}

func describeTable(table mapfile.Table, isMain bool) string {
	columns := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		if columns[i] = column.Name; column.Type != xsd.String {
			columns[i] += " *(" + column.Type.Name() + ")*"
		}
	}
	name := "`" + table.Name + "`"
	if isMain {
		name += " (main)"
	}
	return fmt.Sprintf("| %s | %s |\n", name, strings.Join(columns, ", "))
}
