package edit

import (
	"cmp"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/text/lazy"
	"github.com/xmlrows/xmlrows/mapper"
)

// Completion is a word that fits at a caret.
type Completion struct {
	Label  string `json:"label"`
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
}

// Site is the string that a caret is in.
type Site struct {
	Text   string // the map, with a sound expression in the place of that string
	Key    mapmodel.Path
	Before string // the string as far as the caret
}

// marker stands for the string at the caret, and is an expression that any key takes.
const marker = "the-caret-is-here"

// openString matches a line as far as a caret that is inside a string.
var openString = lazy.Regexp(`^((?:[^"'#]|"(?:[^"\\]|\\.)*"|'[^']*')*?=\s*)("(?:[^"\\]|\\.)*|'''(?:'?'?[^'])*|'[^']*)$`)

// SiteAt finds the string at a byte of a map's text, even if it has yet to be closed.
func SiteAt(text string, caret int) (Site, bool) {
	start := strings.LastIndexByte(text[:caret], '\n') + 1
	match := openString().FindStringSubmatch(text[start:caret])
	if match == nil {
		return Site{}, false
	}
	quotes := mapmodel.Opener(match[2])
	rest, _, _ := strings.Cut(text[caret:], "\n")
	_, tail, _ := strings.Cut(rest, quotes)
	for _, ending := range []string{tail, tail + "}", "", "}"} {
		mended := text[:start] + match[1] + `"` + marker + `"` + ending + text[caret+len(rest):]
		if root, err := mapmodel.Parse(&mapmodel.File{Text: mended}); err == nil {
			key := findMarker(root)
			return Site{mended, key, match[2][len(quotes):]}, key != nil
		}
	}
	return Site{}, false
}

func findMarker(table *mapmodel.Node) mapmodel.Path {
	for _, n := range table.Children() {
		if n.Text == marker {
			return mapmodel.Path{n.Name}
		} else if below := findMarker(n); below != nil {
			return append(mapmodel.Path{n.Name}, below...)
		}
	}
	return nil
}

// Scope returns the loop from whose node the expression at a key is read, or nil if the key takes none.
func (m *Map) Scope(key mapmodel.Path) *Loop {
	l := m.document
	if len(key) > 2 && key[0] == "loops" {
		for _, other := range m.Loops {
			if other.Name == key[1] {
				l = other
			}
		}
		key = key[2:]
	}
	switch key[0] {
	case "each":
		return l.parent
	case "where", "stash", "assert", "warn":
		return l
	case "columns":
		if len(key) == 2 || key[len(key)-1] == "value" {
			return l
		}
	}
	return nil
}

var (
	lastWord = lazy.Regexp(`[@$]?[\pL\pN\pM_.:\-]*$`)
	lastPath = lazy.Regexp(`(?:[@$*/\pL\pN\pM_.:\-]|\[[^\[\]]*\])*$`)
	quoted   = lazy.Regexp(`'[^']*'|"[^"]*"`)
)

// Complete lists what can follow the start of an expression, in the place of its last word.
func (m *Map) Complete(l *Loop, before string) (word string, options []Completion) {
	before = quoted().ReplaceAllString(before, "''")
	if strings.Count(before, "'")%2 == 1 || strings.Contains(before, `"`) {
		return "", nil
	}
	word = lastWord().FindString(before)
	before = strings.TrimSuffix(before, word)
	if n := m.nodeAfter(l, before); n != nil {
		for _, c := range n.children {
			if c.local != outline.Other {
				options = append(options, Completion{m.test(c, false), c.Kind, cmp.Or(c.Samples...)})
			}
		}
	}
	if strings.HasSuffix(before, "/") {
		return word, options
	}
	for outer := l; outer != nil; outer = outer.parent {
		for _, s := range outer.stash {
			if s.Value.Text != marker {
				options = append(options, Completion{"$" + s.Name, "stash", s.Value.Text})
			}
		}
	}
	for _, name := range m.params {
		options = append(options, Completion{"$" + name, "stash", "parameter"})
	}
	for _, name := range mapper.Functions() {
		options = append(options, Completion{name + "(", "function", ""})
	}
	return word, options
}

// nodeAfter returns the node from which a step that follows the text would start.
func (m *Map) nodeAfter(l *Loop, before string) *Node {
	path := lastPath().FindString(before)
	from := &Loop{node: l.node, parent: l}
	if open := openPredicate(strings.TrimSuffix(before, path)); open >= 0 {
		from.node = m.nodeAfter(l, before[:open]+"/")
	}
	switch {
	case !strings.HasSuffix(path, "/"):
		return from.node
	case path == "/":
		return m.tree.document
	}
	return m.read(from, strings.TrimSuffix(path, "/")).node
}

// openPredicate returns the offset of the last "[" that is not closed, or -1.
func openPredicate(text string) int {
	depth := 0
	for at := len(text) - 1; at >= 0; at-- {
		switch {
		case text[at] == ']':
			depth++
		case text[at] == '[' && depth == 0:
			return at
		case text[at] == '[':
			depth--
		}
	}
	return -1
}
