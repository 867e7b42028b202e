package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

// maxChoices keeps a message readable.
const maxChoices = 10

// FindRecord returns the element at a path such as /Orders/Order, or at the
// only path that ends like Order or //Items/Item. Prefixes may be left out.
func FindRecord(o *outline.Outline, path string) (*outline.Element, error) {
	isWhole := strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//")
	steps := strings.Split(strings.Trim(path, "/"), "/")
	last := steps[len(steps)-1]
	var fitting, exact [][]*outline.Element
	var near []string
	o.Document.Walk(func(way []*outline.Element) {
		if slices.ContainsFunc(way, isHeadingRow) {
			return
		}
		if _, isNear := suggest.Nearest(last, []string{way[len(way)-1].Local}); isNear {
			near = append(near, spell(way))
		}
		if len(way) < len(steps) || isWhole && len(way) > len(steps) || way[len(way)-1].Local == outline.Other {
			return
		}
		end := way[len(way)-len(steps):]
		if slices.EqualFunc(end, steps, func(e *outline.Element, step string) bool { return isCalled(e, step) }) {
			if fitting = append(fitting, slices.Clone(way)); way[len(way)-1].Written == last {
				exact = append(exact, fitting[len(fitting)-1])
			}
		}
	})
	if len(exact) > 0 {
		fitting = exact
	}
	switch {
	case len(fitting) == 1:
		return fitting[0][len(fitting[0])-1], nil
	case len(fitting) > 1:
		var paths []string
		for _, way := range fitting {
			paths = append(paths, spell(way))
		}
		return nil, fmt.Errorf("%q fits %d paths; choose one:%s", path, len(paths), listed(paths))
	case len(near) > 0:
		return nil, fmt.Errorf("the input has no element at %q; the nearest are:%s", path, listed(near))
	}
	return nil, fmt.Errorf("the input has no element at %q; give plain names, as 'xmlrows inspect' shows them", path)
}

func isHeadingRow(e *outline.Element) bool {
	return e.Label != nil && e.Label.Way == outline.ByRow && e.Label.To > 0
}

func isCalled(e *outline.Element, step string) bool {
	return e.Local == step || e.Written == step || isNamed(e) && e.Label.Text == step
}

func spell(way []*outline.Element) string {
	var path strings.Builder
	for _, e := range way {
		path.WriteString("/" + display.Text(e.Written))
	}
	return path.String()
}

func listed(paths []string) string {
	return "\n  " + strings.Join(paths[:min(len(paths), maxChoices)], "\n  ")
}

// narrow keeps only the loops that lead to the record, and reports whether l is one.
func narrow(l *loop, record *outline.Element) bool {
	if l.element == record {
		l.fields = append(l.fields, joined(l, ".")...)
		l.loops = nil
		if l.holds = l.parentKey != ""; l.holds {
			l.parentKey = holders{names: []string{record.Local}}.key(l.words, true)
		}
		return true
	}
	l.holds, l.parentKey = false, ""
	for _, inner := range l.loops {
		if narrow(inner, record) {
			l.loops, inner.exact = []*loop{inner}, true
			return true
		}
	}
	return false
}

// joined returns a field of the record for each value in the lists inside l.
// A missing value keeps its place, so that a list's cells line up.
func joined(l *loop, path string) (fields []field) {
	for _, list := range l.loops {
		if list.element == nil {
			continue
		}
		items := down(path, list.each)
		for _, f := range list.fields {
			if f.value != "." || slices.ContainsFunc(list.element.Attributes, isNil) {
				f.value = "string(" + f.value + ")"
			}
			f.value = "string-join(" + down(items, f.value) + ", '; ')"
			fields = append(fields, f)
		}
		fields = append(fields, joined(list, items)...)
	}
	return fields
}
