package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/mapper"
)

// Tree is an outline whose lines know their parents. It never changes.
type Tree struct {
	Nodes    []*Node // in the order of the outline's paths
	document *Node
	byID     map[string]*Node
}

// Node is a line of an outline.
type Node struct {
	mapper.Path
	// ID is the path, with a number if a namesake in another namespace is written the same.
	ID string

	local    string
	parent   *Node
	children []*Node            // attributes first
	byLocal  map[string][]*Node // an attribute's name has its @
}

// NewTree links the paths of an outline.
func NewTree(paths []mapper.Path) *Tree {
	t := &Tree{document: &Node{Path: mapper.Path{Depth: -1}}, byID: make(map[string]*Node, len(paths))}
	open := []*Node{t.document}
	for _, path := range paths {
		parent := open[path.Depth]
		n := &Node{Path: path, parent: parent, local: path.Name[strings.IndexByte(path.Name, ':')+1:]}
		n.ID = parent.ID + "/" + n.marked(path.Name)
		for i, plain := 2, n.ID; t.byID[n.ID] != nil; i++ {
			n.ID = fmt.Sprintf("%s(%d)", plain, i)
		}
		if parent.byLocal == nil {
			parent.byLocal = map[string][]*Node{}
		}
		key := n.marked(n.local)
		parent.children, parent.byLocal[key] = append(parent.children, n), append(parent.byLocal[key], n)
		t.Nodes, t.byID[n.ID] = append(t.Nodes, n), n
		open = append(open[:path.Depth+1], n)
	}
	return t
}

func (t *Tree) find(id string) (*Node, error) {
	switch n := t.byID[id]; {
	case n == nil:
		return nil, fmt.Errorf("the open files have no %s", id)
	case n.local == outline.Other:
		return nil, fmt.Errorf("%s stands for many names; read one of them with a computed column", id)
	case n.SameAs != "":
		return t.find(n.SameAs)
	default:
		return n, nil
	}
}

func (n *Node) isAttribute() bool { return n.Kind == outline.AttributeKind }

func (n *Node) marked(name string) string {
	if n.isAttribute() {
		return "@" + name
	}
	return name
}

// isList reports whether the element needs a row for each of its kind.
func (n *Node) isList() bool { return n.Repeats || n.Recursive }

// IsTickable reports whether the node has a value of its own.
func (n *Node) IsTickable() bool {
	return n.local != outline.Other && n.SameAs == "" && (n.Filled > 0 || len(n.children) == 0)
}

// IsPivotable reports whether the element looks like one of a list of names and values.
func (n *Node) IsPivotable() bool {
	const mostParts = 3 // a name, a value and a unit or the like
	if !n.Repeats || n.Recursive {
		return false
	}
	values := n.values(false)
	hasValue := n.Filled > 0 ||
		slices.ContainsFunc(n.children, func(c *Node) bool { return outline.IsValueWord(c.local) })
	return len(values) > 1 && (hasValue || len(values) <= mostParts && len(n.lists()) == 0)
}

// values lists what can be ticked at or under the node, and with deep also in the lists further down.
func (n *Node) values(deep bool) (found []*Node) {
	if n.IsTickable() {
		found = append(found, n)
	}
	for _, c := range n.children {
		if deep || !c.isList() {
			found = append(found, c.values(deep)...)
		}
	}
	return found
}

// holds reports whether inner is the node or lies in it.
func (n *Node) holds(inner *Node) bool {
	for inner != nil && inner.Depth > n.Depth {
		inner = inner.parent
	}
	return inner == n
}

// meet returns the lowest node that holds both.
func meet(a, b *Node) *Node {
	for !a.holds(b) {
		a = a.parent
	}
	return a
}

// wayFrom lists the nodes below outer, down to and with n.
func (n *Node) wayFrom(outer *Node) (way []*Node) {
	for ; n != outer; n = n.parent {
		way = append(way, n)
	}
	slices.Reverse(way)
	return way
}

// listsBelow lists the lists on the way from outer down to n.
func (n *Node) listsBelow(outer *Node) []*Node {
	return slices.DeleteFunc(n.wayFrom(outer), func(step *Node) bool { return !step.isList() })
}

// nest returns the outermost recursive element that holds the node, or nil.
func (n *Node) nest() (outermost *Node) {
	for ; n != nil; n = n.parent {
		if n.Recursive {
			outermost = n
		}
	}
	return outermost
}

// leadsTo reports whether a path down from n finds every inner, and each only once.
// That is not so from within a nest to one of its recursive elements.
func (n *Node) leadsTo(inner *Node) bool {
	isRecursive := func(step *Node) bool { return step.Recursive }
	return n.holds(inner) && (n.nest() == nil || !slices.ContainsFunc(inner.wayFrom(n), isRecursive))
}
