// Package mapmodel holds a map as a value: a tree of keys in written order, with their comments and positions.
//
// Parse reads the tree from TOML, Print writes it, and an Editor changes a map's text in place. A position knows
// its file, so one tree may hold keys of several files. The package knows where a map keeps its loops, columns and
// expressions (shape.go), but whether a map is right is for mapfile to say.
package mapmodel

import (
	"slices"
	"strconv"
)

// File is a map's text, with every line ending in LF.
type File struct {
	Name string // in messages
	Text string
}

// Pos is a byte offset in a file. A node that was built, not parsed, has the zero Pos.
type Pos struct {
	File   *File
	Offset int
}

// Kind is the type of a TOML value.
type Kind uint8

// The kinds of node.
const (
	KindTable Kind = iota
	KindString
	KindBool
	KindInteger
	KindFloat
	KindDate
	KindList
	KindTableList // under [[headers]], which no map has; its content is not kept
)

// Node is a key and its value. The root is a table without a name.
type Node struct {
	Name  string
	Kind  Kind
	Text  string  // a string's value, or the plain spelling of a number, truth value or date
	Items []*Node // of a list

	Doc     []string // the comment lines above the key, without "# "
	Comment string   // the comment after the value or header

	KeyAt   Pos    // the key's first mention
	ValueAt Pos    // the value after "=", or KeyAt for a table without one
	Written string // the value after "=" as it stands in the file, or ""

	children []*Node
	byName   map[string]*Node
	parts    []*Node // of a string that was joined
}

// Table returns a table of the given keys.
func Table(name string, children ...*Node) *Node {
	n := &Node{Name: name}
	for _, child := range children {
		n.Put(child)
	}
	return n
}

// String returns a key whose value is text, such as an expression.
func String(name, text string) *Node { return &Node{Name: name, Kind: KindString, Text: text} }

// Bool returns a key whose value is true or false.
func Bool(name string, value bool) *Node {
	return &Node{Name: name, Kind: KindBool, Text: strconv.FormatBool(value)}
}

// WithComment sets the node's comment and returns the node.
func (n *Node) WithComment(comment string) *Node {
	n.Comment = comment
	return n
}

// Is reports whether the node exists and is of the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Children returns a table's keys in order. The caller must not change the slice.
func (n *Node) Children() []*Node {
	if n == nil {
		return nil
	}
	return n.children
}

// Child returns the key at a path below n, or nil.
func (n *Node) Child(path ...string) *Node {
	for _, name := range path {
		if n == nil {
			break
		}
		n = n.byName[name]
	}
	return n
}

// Put adds a key at the end of a table, or in the place of the one that has its name.
func (n *Node) Put(child *Node) {
	if old := n.byName[child.Name]; old != nil {
		n.children[slices.Index(n.children, old)] = child
	} else {
		n.children = append(n.children, child)
	}
	if n.byName == nil {
		n.byName = map[string]*Node{}
	}
	n.byName[child.Name] = child
}

// PosIn returns the position of a byte of a parsed string's value, allowing for quotes and escapes.
func (n *Node) PosIn(offset int) Pos {
	if n.parts != nil {
		return n.posInParts(offset)
	}
	return Pos{n.ValueAt.File, n.ValueAt.Offset + writtenOffset(n.Written, offset)}
}
