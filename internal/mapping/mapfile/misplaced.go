package mapfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

// misplacedKeys reports and returns the keys of a loop that stand among its columns.
func (d *decoder) misplacedKeys(loops, loop *mapmodel.Node) []*mapmodel.Node {
	var misplaced []*mapmodel.Node
	for _, n := range loop.Child("columns").Children() {
		if !isLoopKey(n, loops, loop) {
			continue
		}
		header := "[loops." + new(mender).key(loop.Name) + "]"
		message := fmt.Sprintf("%q is a key of the loop, but stands among its columns; move it up under %s, "+
			"or for a column of that name write %s = { value = \"...\" }", n.Name, header, n.Name)
		d.addWithFix(n.KeyAt, message, movedLine(n, header))
		misplaced = append(misplaced, n)
	}
	return misplaced
}

// isLoopKey reports whether a column has the name of a loop's key, and a value that suits the key better.
func isLoopKey(n, loops, loop *mapmodel.Node) bool {
	text, isText := n.Text, n.Is(mapmodel.KindString)
	switch n.Name {
	case "each":
		return isText && loop.Child("each") == nil
	case "in":
		return isText && loop.Child("in") == nil && text != "in" && text != loop.Name && loops.Child(text) != nil
	case "unique":
		return n.Is(mapmodel.KindList)
	case "optional":
		return text == "true" || text == "false"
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
func holdsNames(n *mapmodel.Node) bool {
	return len(n.Children()) > 0 && !slices.ContainsFunc(columnKeys, func(key string) bool { return n.Child(key) != nil })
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
func movedLine(n *mapmodel.Node, header string) string {
	key := n.Name
	if n.Written == "" && len(n.Children()) == 1 {
		n = n.Children()[0]
		key += "." + new(mender).key(n.Name)
	}
	value := n.Written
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
