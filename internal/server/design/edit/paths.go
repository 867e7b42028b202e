package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// isPath reports whether an expression is steps from its node, which can follow other steps as they are.
func isPath(text string) bool {
	syntax, _ := xpath.Parse(text)
	path, ok := syntax.(*xpath.Path)
	return ok && path.Start == nil
}

// test spells a node's name, with a namespace only where the name alone would not do.
// A prefix that the map lacks is declared if declare is set.
func (m *Map) test(n *Node, declare bool) string {
	pinned, isPinned := m.namespaces[""]
	isAlone := len(n.parent.byLocal[n.marked(n.local)]) == 1
	switch {
	case n.isAttribute() && n.Namespace == "":
		return "@" + n.local
	case !n.isAttribute() && (isPinned && pinned == n.Namespace || !isPinned && isAlone):
		return n.local
	}
	prefix := m.prefixOf(n.Namespace)
	if prefix == "" && !isAlone && n.Namespace != "" && declare {
		prefix = m.declare(cmp.Or(strings.TrimSuffix(strings.TrimSuffix(n.Name, n.local), ":"), "ns"), n.Namespace)
	}
	switch {
	case prefix != "":
		return n.marked(prefix + ":" + n.local)
	case isAlone:
		return n.marked("*:" + n.local)
	}
	return n.marked("*:" + n.local + "[namespace-uri() = " + literal(n.Namespace) + "]")
}

func (m *Map) prefixOf(uri string) (found string) {
	for prefix, declared := range m.namespaces {
		if declared == uri && prefix != "" && (found == "" || prefix < found) {
			found = prefix
		}
	}
	return found
}

func (m *Map) declare(wanted, uri string) string {
	prefix := wanted
	for i := 2; m.namespaces[prefix] != ""; i++ {
		prefix = wanted + strconv.Itoa(i)
	}
	m.namespaces[prefix] = uri
	m.add(mapmodel.Path{"namespaces"}, mapmodel.String(prefix, uri))
	return prefix
}

func builtInNamespaces() map[string]string {
	return map[string]string{"xml": xmlscan.XMLNamespace, "xsi": xmlscan.XSINamespace}
}

// down spells the path from an element, or the document, to a node in it.
// A recursive element is found at every depth, as the outline counts it.
func (m *Map) down(from, to *Node) string {
	var steps []string
	if from == m.tree.document {
		steps = []string{""}
	}
	way := to.wayFrom(from)
	var first, last *Node
	for _, n := range way {
		if n.Recursive {
			first, last = cmp.Or(first, n), n
		}
	}
	for _, n := range way {
		if first == nil || n.Depth <= first.Depth || n.Depth > last.Depth {
			steps = append(steps, m.test(n, true))
		}
		if n == last {
			steps = append(steps, "descendant-or-self::"+m.test(n, true))
		}
	}
	return cmp.Or(strings.Join(steps, "/"), ".")
}

// up spells the path from an element to one around it.
func (m *Map) up(from, to *Node) string {
	way := from.wayFrom(to)
	if slices.ContainsFunc(way, func(n *Node) bool { return n.Recursive }) {
		return "ancestor::" + m.test(to, true) + "[1]"
	}
	return strings.TrimSuffix(strings.Repeat("../", len(way)), "/")
}

// A reading is what an expression selects, if it is a path to one line of the outline.
type reading struct {
	node       *Node
	isFiltered bool // it may select only some of those nodes
}

// whole returns the node, if the expression selects all of its kind.
func (r reading) whole() *Node {
	if r.isFiltered {
		return nil
	}
	return r.node
}

// read follows an expression from a loop's node.
func (m *Map) read(l *Loop, text string) reading {
	syntax, err := xpath.Parse(text)
	if err != nil {
		return reading{}
	}
	return m.follow(l, syntax)
}

func (m *Map) follow(l *Loop, syntax xpath.Expr) reading {
	switch e := syntax.(type) {
	case *xpath.Root:
		return reading{node: m.tree.document}
	case *xpath.Variable:
		if s := l.visible(e.Name); s != nil {
			return s.reading
		}
	case *xpath.Filter:
		return reading{m.follow(l, e.Base).node, true}
	case *xpath.Path:
		r := reading{node: l.node}
		if e.Start != nil {
			r = m.follow(l, e.Start)
		}
		if r.node == nil {
			return r
		}
		nodes := []*Node{r.node}
		for _, step := range e.Steps {
			var isFiltered bool
			nodes, isFiltered = m.step(nodes, step)
			r.isFiltered = r.isFiltered || isFiltered
		}
		if len(nodes) == 1 {
			return reading{nodes[0], r.isFiltered}
		}
	}
	return reading{}
}

func (m *Map) step(from []*Node, s xpath.Step) (found []*Node, isFiltered bool) {
	var uri *string
	for _, predicate := range s.Predicates {
		test, isTest := predicate.(*xpath.Binary)
		if isTest && test.Op == xpath.Equal && test.Left.String() == "namespace-uri()" {
			if text, ok := test.Right.(*xpath.Literal); ok {
				uri = &text.Value
				continue
			}
		}
		isFiltered = isFiltered || s.Axis != xpath.Ancestor || predicate.String() != "1"
	}
	seen := map[*Node]bool{}
	for _, n := range from {
		for _, next := range n.along(s) {
			if !seen[next] && next.SameAs == "" && m.passes(next, s) && (uri == nil || *uri == next.Namespace) {
				seen[next], found = true, append(found, next)
			}
		}
	}
	return found, isFiltered
}

// along lists the nodes on a step's axis, or at least those that may pass its test.
func (n *Node) along(s xpath.Step) (nodes []*Node) {
	switch s.Axis {
	case xpath.Self:
		return []*Node{n}
	case xpath.Child, xpath.Attribute:
		switch {
		case s.Test.Kind != xpath.NameTest || s.Test.Local == "*":
			return n.children
		case s.Axis == xpath.Attribute:
			return n.byLocal["@"+s.Test.Local]
		}
		return n.byLocal[s.Test.Local]
	case xpath.Parent, xpath.Ancestor:
		for n = n.parent; n != nil && (s.Axis == xpath.Ancestor || nodes == nil); n = n.parent {
			nodes = append(nodes, n)
		}
	case xpath.Descendant, xpath.DescendantOrSelf:
		nodes = []*Node{n}
		for i := 0; i < len(nodes); i++ {
			nodes = append(nodes, nodes[i].children...)
		}
		if s.Axis == xpath.Descendant {
			return nodes[1:]
		}
	default: // the outline does not say what comes before what
	}
	return nodes
}

func (m *Map) passes(n *Node, s xpath.Step) bool {
	test := s.Test
	switch {
	case s.Axis != xpath.Self && n.isAttribute() != (s.Axis == xpath.Attribute):
		return false
	case test.Kind != xpath.NameTest:
		return test.Kind == xpath.AnyNode
	case test.Local != "*" && test.Local != n.local:
		return false
	case test.Prefix == "*", test.Prefix == "" && test.Local == "*":
		return true
	case test.Prefix == "" && n.isAttribute():
		return n.Namespace == ""
	}
	uri, isDeclared := m.namespaces[test.Prefix]
	return !isDeclared || uri == n.Namespace
}
