package streamxpath

import (
	"errors"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"

	"github.com/xmlrows/xmlrows/internal/engine/functions"
)

// Match is one node that the path selects. It is valid until the iteration goes
// on; the strings and nodes that it returns stay valid.
type Match struct {
	query *Query
	cells [][]byte
	node  *xmlquery.Node
}

// Value returns the value of the ith expression, and false if it is missing.
func (m *Match) Value(i int) (string, bool) {
	value := m.Bytes(i)
	return string(value), value != nil
}

// Bytes is Value without a copy. It is nil if the value is missing, and valid as long as the match.
func (m *Match) Bytes(i int) []byte { return m.cells[:m.query.values][i] }

// Node returns the match as a tree, or its parent if it is no element. Above it
// are its ancestors with their attributes, and beside it every node that one of
// the expressions selects: declare "../Name", and "../Name" works on the tree too.
func (m *Match) Node() (*xmlquery.Node, error) {
	if m.query.valuesOnly {
		return nil, errors.New("streamxpath: the query was compiled with ValuesOnly")
	}
	if m.node != nil {
		return m.node, nil
	}
	document, path := functions.ParseExcerpt(m.cells[m.query.values])
	n, err := parseTree(document)
	if err != nil {
		return nil, err
	}
	for _, passed := range path {
		for n = n.FirstChild; n.Type != xmlquery.ElementNode || passed > 0; n = n.NextSibling {
			if n.Type == xmlquery.ElementNode {
				passed--
			}
		}
	}
	m.node = n
	return n, nil
}

// Navigator is Node for code that uses github.com/antchfx/xpath. It stands at
// the match, and its root is the document.
func (m *Match) Navigator() (xpath.NodeNavigator, error) {
	n, err := m.Node()
	if err != nil {
		return nil, err
	}
	return navigatorAt(n), nil
}

// navigatorAt walks down from the document, since a navigator's root is where it is made.
func navigatorAt(n *xmlquery.Node) *xmlquery.NodeNavigator {
	if n.Parent == nil {
		return xmlquery.CreateXPathNavigator(n)
	}
	navigator := navigatorAt(n.Parent)
	for moved := navigator.MoveToChild(); moved && navigator.Current() != n; {
		moved = navigator.MoveToNext()
	}
	return navigator
}
