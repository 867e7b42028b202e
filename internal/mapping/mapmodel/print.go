package mapmodel

import (
	"strings"

	"github.com/xmlrows/xmlrows/internal/text/display"
)

// Print writes a map as TOML, with its comments, in the layout that the ready maps have.
func Print(root *Node) string {
	var text strings.Builder
	text.WriteString(commentLines(root.Doc))
	printTable(&text, nil, root)
	return strings.TrimPrefix(text.String(), "\n")
}

// printTable writes a table's header and pairs, then the tables in it that have headers of their own.
func printTable(text *strings.Builder, path Path, table *Node) {
	var pairs []entry
	var sections []*Node
	for _, child := range table.children {
		if hasHeader(path.with(child.Name), child) {
			sections = append(sections, child)
		} else {
			pairs = append(pairs, entriesOf(path.with(child.Name), child)...)
		}
	}
	isImplied := len(pairs) == 0 && len(sections) > 0 && len(table.Doc) == 0 && table.Comment == ""
	if len(path) > 0 && !isImplied {
		header := entry{above: commentLines(table.Doc), code: "[" + path.String() + "]", comment: trailing(table)}
		text.WriteString("\n")
		if path.isLoop() { // its comment lines up with those of its few keys
			pairs = append([]entry{header}, pairs...)
		} else {
			printAligned(text, header)
		}
	}
	printAligned(text, pairs...)
	for _, section := range sections {
		printTable(text, path.with(section.Name), section)
	}
}

// printAligned writes lines with their comments in one column.
func printAligned(text *strings.Builder, pairs ...entry) {
	var aligned display.Table
	for _, pair := range pairs {
		aligned.Add(pair.code, strings.TrimSpace(pair.comment))
	}
	lines := strings.SplitAfter(aligned.String(), "\n")
	for i, pair := range pairs {
		if n := pair.node; n.Is(KindString) && n.parts == nil && strings.Contains(n.Written, "\n") {
			lines[i] = strings.TrimSuffix(pair.code, valueText(n)) + n.Written + pair.comment + "\n" // on its lines
		}
		text.WriteString(pair.above + lines[i])
	}
}

func hasHeader(path Path, n *Node) bool { return n.Kind == KindTable && path.layout() == underHeader }

// An entry is a key = value pair as text, ready to go into any table.
type entry struct {
	above   string // whole lines
	code    string
	comment string // with the space before it
	node    *Node  // of a pair
}

// entriesOf spells a node as pairs whose keys start with its name.
func entriesOf(path Path, n *Node) []entry {
	if len(n.children) == 0 || path.layout() == inline {
		above := commentLines(n.Doc) + commentsInside(n)
		return []entry{{above: above, code: pairText(n), comment: trailing(n), node: n}}
	}
	var entries []entry
	for _, child := range n.children {
		entries = append(entries, entriesOf(path.with(child.Name), child)...)
	}
	entries[0].above = commentsOf(n) + entries[0].above
	return prefixed(Path{n.Name}, entries)
}

func prefixed(table Path, entries []entry) []entry {
	if len(table) > 0 {
		for i := range entries {
			entries[i].code = table.String() + "." + entries[i].code
		}
	}
	return entries
}

func pairText(n *Node) string { return key(n.Name) + " = " + valueText(n) }

// valueText spells a value on one line.
func valueText(n *Node) string {
	var parts []string
	switch n.Kind {
	case KindString:
		return display.Quote(n.Text)
	case KindTable:
		for _, child := range n.children {
			parts = append(parts, " "+pairText(child))
		}
		if parts == nil {
			return "{}"
		}
		return "{" + strings.Join(parts, ",") + " }"
	case KindList, KindTableList:
		for _, item := range n.Items {
			parts = append(parts, valueText(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return n.Text
}

// String spells the path as a dotted key.
func (p Path) String() string {
	keys := make([]string, len(p))
	for i, name := range p {
		keys[i] = key(name)
	}
	return strings.Join(keys, ".")
}

func key(name string) string {
	const bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	if name != "" && strings.Trim(name, bare) == "" {
		return name
	}
	return display.Quote(name)
}

// commentLines escapes what would end a comment, since its text may come from a document or a schema.
func commentLines(comments []string) string {
	var text strings.Builder
	for _, comment := range comments {
		for line := range strings.SplitSeq(comment, "\n") {
			text.WriteString(strings.TrimRight("# "+display.Text(line), " ") + "\n")
		}
	}
	return text.String()
}

// commentsOf gives both comments of a table that has no line of its own, to go above its first pair.
func commentsOf(n *Node) string {
	if n.Comment == "" {
		return commentLines(n.Doc)
	}
	return commentLines(n.Doc) + commentLines([]string{n.Comment})
}

// commentsInside gives the comments that an inline table has no room for.
func commentsInside(table *Node) string {
	comments := ""
	for _, child := range table.children {
		comments += commentsOf(child) + commentsInside(child)
	}
	return comments
}

func trailing(n *Node) string {
	if n.Comment == "" {
		return ""
	}
	return " # " + display.Text(n.Comment)
}
