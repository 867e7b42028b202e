package main

import (
	"fmt"
	"strings"

	"github.com/xmlrows/xmlrows/mapper"
)

func describeXSDFindings(f mapper.XSDFindings) string {
	var text strings.Builder
	section := func(title, none, body string) {
		if body == "" {
			title = none
		}
		fmt.Fprintf(&text, "\n%s\n%s", title, body)
	}
	placed := func(p mapper.MapProblem) string {
		return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
	}
	section("Paths that cannot exist, by the schema:", "The schema allows every path.", indented(f.Impossible, placed))
	section("Paths that may match twice, which makes a bad record; use [1], string-join() or a loop:",
		"No path that takes one value can match twice.", indented(f.Repeated, placed))
	section("Required values that the map does not read:", "The map reads every required value.",
		indented(f.Unread, func(path string) string { return path }))
	if f.Partial {
		text.WriteString("\nThe comparison stopped at its limit, so there may be more.\n")
	}
	return text.String()
}
