package mapmodel

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// mention matches what an expression may refer to, and the texts and comments in which nothing counts. Unlike the
// parser, it also reads an expression that is still being typed.
var mention = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\pL_][\pL\pN\pM_.·-]*`
	return regexp.MustCompile(`(?s)\(:.*?:\)|'[^']*'|"[^"]*"` +
		`|lookup\s*\(\s*['"](?P<lookups>[^'"]*)['"]` +
		`|\$(?P<variable>` + name + `)` +
		`|` + name + `:` + name + `\s*\(` + // a function's prefix is not one of the map's
		`|(?P<namespaces>` + name + `):(?:\*|` + name + `)` +
		`|` + name)
})

// An expression is one of a map's, with the variables that it can read, outermost first.
type expression struct {
	*Node
	scope []*Node
}

// mentions returns the spans in the expression's text of one of mention's groups.
func (x expression) mentions(group string) []span {
	var spans []span
	at := 2 * mention().SubexpIndex(group)
	for _, match := range mention().FindAllStringSubmatchIndex(x.Text, -1) {
		if match[at] >= 0 {
			spans = append(spans, span{match[at], match[at+1]})
		}
	}
	return spans
}

// variable returns what a name stands for in the expression, if renamed were called newName.
func (x expression) variable(name string, renamed *Node, newName string) *Node {
	for _, v := range slices.Backward(x.scope) {
		if v == renamed && newName == name || v != renamed && v.Name == name {
			return v
		}
	}
	return nil
}

func expressionsOf(root *Node) []expression {
	var all []expression
	add := func(scope []*Node, nodes ...*Node) {
		for _, n := range nodes {
			if n.Is(KindString) {
				all = append(all, expression{n, scope})
			}
		}
	}
	addScope := func(table *Node, scope []*Node) {
		add(scope, table.Child("each"))
		scope = slices.Clip(scope)
		for _, stash := range table.Child("stash").Children() {
			add(scope, stash)
			scope = append(scope, stash)
		}
		add(scope, table.Child("where"))
		add(scope, table.Child("assert").Children()...)
		add(scope, table.Child("warn").Children()...)
		for _, column := range table.Child("columns").Children() {
			add(scope, column, column.Child("value"))
		}
	}
	params := root.Child("params").Children()
	add(params, root.Child("detect"))
	if ignore := root.Child("ignore"); ignore != nil {
		add(slices.Concat(params, root.Child("stash").Children()), append([]*Node{ignore}, ignore.Items...)...)
	}
	addScope(root, params)
	for _, loop := range root.Child("loops").Children() {
		var outer []*Node
		for _, around := range loopsAround(root, loop) {
			outer = slices.Concat(around.Child("stash").Children(), outer)
		}
		addScope(loop, slices.Concat(params, root.Child("stash").Children(), outer))
	}
	return all
}

// loopsAround returns the loops that a loop runs in, innermost first. It stops where they form a ring.
func loopsAround(root, loop *Node) []*Node {
	chain := []*Node{loop}
	for loop.Child("in").Is(KindString) {
		loop = root.Child("loops", loop.Child("in").Text)
		if loop == nil || slices.Contains(chain, loop) {
			break
		}
		chain = append(chain, loop)
	}
	return chain[1:]
}

// loopsFrom returns the paths of a loop and of all that run in it.
func loopsFrom(root *Node, name string) []Path {
	var paths []Path
	for _, loop := range root.Child("loops").Children() {
		if loop.Name == name || slices.Contains(loopsAround(root, loop), root.Child("loops", name)) {
			paths = append(paths, Path{"loops", loop.Name})
		}
	}
	return paths
}

// renameReferences returns the splices that make all that refers to a key use its new name.
func renameReferences(root *Node, path Path, name string) ([]splice, error) {
	group := path[0]
	switch {
	case path.isLoop():
		return renameLoop(root, path.name(), name), nil
	case path.is("lookups", "*"):
		if strings.Contains(name, "'") || escaped(name) != name {
			return nil, fmt.Errorf("%q cannot name a lookup; leave out quotes and backslashes", name)
		}
	case path.is("stash", "*"), path.is("params", "*"), path.is("loops", "*", "stash", "*"):
		group = "variable"
		fallthrough
	case path.is("namespaces", "*"):
		if name == "" || xmlchar.NameLength([]byte(name)) != len(name) || strings.Contains(name, ":") {
			return nil, fmt.Errorf("%q cannot stand in an expression; "+
				"start with a letter and go on with letters, digits, _ or -", name)
		}
	default:
		return nil, nil
	}

	renamed := root.Child(path...)
	var splices []splice
	for _, x := range expressionsOf(root) {
		for _, at := range x.mentions(group) {
			used := x.Text[at.start:at.end]
			refers := used == renamed.Name
			if group == "variable" {
				meant := x.variable(used, nil, "")
				if refers = meant == renamed; refers {
					used = name
				}
				if meant != nil && x.variable(used, renamed, name) != meant {
					return nil, fmt.Errorf("%q would then read another value as $%s; choose another name", x.Name, name)
				}
			}
			if refers {
				splices = append(splices, splice{x.writtenSpan(at), name})
			}
		}
	}
	return splices, nil
}

// writtenSpan maps a span of the expression's text to one of its file.
func (x expression) writtenSpan(at span) span {
	start := x.PosIn(at.start)
	if strings.HasPrefix(start.File.Text[start.Offset:], x.Text[at.start:at.end]) {
		return span{start.Offset, start.Offset + at.end - at.start} // a line's closing backslash stays
	}
	return span{start.Offset, x.PosIn(at.end).Offset}
}

func renameLoop(root *Node, old, name string) []splice {
	references := []*Node{root.Child("main")}
	for _, loop := range root.Child("loops").Children() {
		references = append(references, loop.Child("in"))
	}
	var splices []splice
	for _, n := range references {
		if n.Is(KindString) && n.Text == old {
			splices = append(splices, splice{valueSpan(n), quoteLike(n.Written, name)})
		}
	}
	return splices
}
