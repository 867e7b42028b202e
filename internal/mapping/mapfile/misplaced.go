package mapfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// misplacedKeys reports the keys of a loop that stand among its columns, and takes them out.
func (d *decoder) misplacedKeys(loops, loop *node) {
	columns := loop.child("columns")
	if columns == nil {
		return
	}
	columns.children = slices.DeleteFunc(columns.children, func(n *node) bool {
		if !isLoopKey(n, loops, loop) {
			return false
		}
		header := "[loops." + new(mender).key(loop.name) + "]"
		message := fmt.Sprintf("%q is a key of the loop, but stands among its columns; move it up under %s, "+
			"or for a column of that name write %s = { value = \"...\" }", n.name, header, n.name)
		d.addWithFix(n.keyAt, message, d.movedLine(n, header))
		if n.name == "each" {
			loop.byName["each"] = n // so that it is not reported as missing too
		}
		return true
	})
}

// isLoopKey reports whether a column has the name of a loop's key, and a value that suits the key better.
func isLoopKey(n, loops, loop *node) bool {
	text, isText := n.value.(string)
	switch n.name {
	case "each":
		return isText && loop.child("each") == nil
	case "in":
		return isText && loop.child("in") == nil && text != "in" && text != loop.name && loops.child(text) != nil
	case "optional":
		_, isBoolean := n.value.(bool)
		return isBoolean || text == "true" || text == "false"
	case "where":
		return isTest(text)
	case "assert", "warn":
		return isTest(text) || holdsNames(n)
	case "stash":
		return holdsNames(n)
	}
	return false
}

// holdsNames reports whether n is a table, but not that of a column.
func holdsNames(n *node) bool {
	return len(n.children) > 0 && !slices.ContainsFunc(columnKeys, func(key string) bool { return n.child(key) != nil })
}

// isTest reports whether an expression is plainly one that gives true or false.
func isTest(text string) bool {
	syntax, _ := xpath.Parse(text) // a fault is reported with the column's
	switch e := syntax.(type) {
	case *xpath.Binary:
		return e.Op <= xpath.GreaterEqual
	case *xpath.Call:
		return slices.Contains([]string{
			"not", "boolean", "exists", "empty", "contains", "starts-with", "ends-with", "matches", "lang", "true", "false",
		}, e.Name)
	}
	return false
}

// movedLine spells a key as it belongs under its loop's header, or returns "" if that takes several lines.
func (d *decoder) movedLine(n *node, header string) string {
	key := n.name
	if n.end == 0 && len(n.children) == 1 {
		n = n.children[0]
		key += "." + new(mender).key(n.name)
	}
	value := strings.TrimSpace(d.text[n.start:n.end])
	switch {
	case value == "" || strings.Contains(value, "\n"):
		return ""
	case key == "optional":
		value = strings.Trim(value, `"'`)
	case (key == "assert" || key == "warn") && !isTable(n):
		key += ".LABEL"
	}
	return key + " = " + value + "  # under " + header
}
