package infer

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// sampleWidth shows what kind of value a column has, and leaves the line short.
const sampleWidth = 32

func render(sections []*section, namespaces []xmlscan.Binding, isNarrowed bool) string {
	var text strings.Builder
	text.WriteString(preface(sections, isNarrowed))
	if len(namespaces) > 0 {
		text.WriteString("\n[namespaces]  # for names that differ in nothing else\n")
	}
	for _, b := range namespaces {
		text.WriteString(assignment(b.Prefix, b.URI) + "\n")
	}
	for _, s := range sections {
		text.WriteString("\n" + s.settings())
		if len(s.columns) == 0 {
			continue
		}
		var lines display.Table
		for _, c := range s.columns {
			if c.stashed != "" {
				lines.Add(assignment(c.name, "$"+c.stashed))
			} else {
				lines.Add(assignment(c.name, c.value), c.comment())
			}
		}
		fmt.Fprintf(&text, "\n[loops.%s.columns]\n%s", key(s.name), &lines)
	}
	return text.String()
}

func preface(sections []*section, isNarrowed bool) string {
	var tables []string
	for _, s := range sections {
		if len(s.columns) > 0 {
			tables = append(tables, s.name)
		}
	}
	const advice = "# Rename, reorder or delete columns; 'xmlrows check MAP FILE' shows the result.\n"
	switch {
	case isNarrowed:
		return "# One row per " + display.Text(tables[0]) + ". Lists inside it are joined; lists beside it are left out.\n" + advice
	case len(tables) == 1:
		return "# One row per " + display.Text(tables[0]) + ".\n" + advice
	}
	return fmt.Sprintf("# %d tables. Write all with -o FOLDER/ or -o BOOK.xlsx, or one with --table NAME.\n%s", len(tables), advice)
}

func (s *section) settings() string {
	var lines display.Table
	found := ""
	if s.count > 0 {
		found = "# " + humanize.Comma(s.count) + " found"
	}
	lines.Add("[loops."+key(s.name)+"]", found)
	if s.in != nil {
		lines.Add(assignment("in", s.in.name))
	}
	lines.Add(assignment("each", s.each))
	if s.optional {
		lines.Add("optional = true", "# each "+display.Text(s.in.name)+" gets a row, even with none")
	}
	for _, c := range s.stash {
		lines.Add("stash."+assignment(c.stashed, c.value), c.comment())
	}
	return lines.String()
}

func (c *column) comment() string {
	if len(c.samples) == 0 {
		return ""
	}
	return "# " + display.Samples(c.samples[:1], sampleWidth)
}

func assignment(name, value string) string { return key(name) + " = " + display.Quote(value) }

func key(name string) string {
	const bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	if strings.Trim(name, bare) == "" {
		return name
	}
	return display.Quote(name)
}
