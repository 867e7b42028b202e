package mapmodel

import "strings"

// WithChildren returns a table that has n's name, comments and position, but other keys, whose names must differ.
func (n *Node) WithChildren(children []*Node) *Node {
	table := &Node{Name: n.Name, Doc: n.Doc, Comment: n.Comment, KeyAt: n.KeyAt, ValueAt: n.ValueAt, Written: n.Written}
	table.children, table.byName = children, make(map[string]*Node, len(children))
	for _, child := range children {
		table.byName[child.Name] = child
	}
	return table
}

// Named returns a copy of n under another name. The two share the keys below them.
func (n *Node) Named(name string) *Node {
	renamed := *n
	renamed.Name = name
	return &renamed
}

// Joined returns a copy of the string n whose text is that of the parts. PosIn finds each byte where its part was
// written, and a byte of a part that was built, where n was.
func (n *Node) Joined(parts ...*Node) *Node {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
	}
	joined := *n
	joined.Text, joined.parts = text.String(), parts
	return &joined
}

func (n *Node) posInParts(offset int) Pos {
	for _, part := range n.parts {
		if offset < len(part.Text) {
			if part.ValueAt.File == nil {
				break
			}
			return part.PosIn(offset)
		}
		offset -= len(part.Text)
	}
	return n.ValueAt
}
