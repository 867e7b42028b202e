package mapfile

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
)

// maxDepth bounds the nesting of keys and arrays, on which the TOML library
// spends quadratic time. The deepest key of a map has five parts.
const maxDepth = 32

// A node is one key of the map and where it was written. The TOML library
// gives values, but neither their places nor the order of dotted keys.
type node struct {
	name       string
	keyAt      int // offset of the key's first mention
	start, end int // span of the value after "="; empty for other tables
	depth      int
	value      any     // as the library decoded it
	children   []*node // in written order
	byName     map[string]*node
}

// child returns the named key of a table, or nil.
func (n *node) child(name string) *node {
	if n == nil {
		return nil
	}
	return n.byName[name]
}

// bind gives each node below n its decoded value.
func (n *node) bind(value any) {
	n.value = value
	if table, ok := value.(map[string]any); ok {
		for _, child := range n.children {
			child.bind(table[child.name])
		}
	}
}

// A locator finds the keys of a TOML text. It accepts any text, and its
// findings mean something only if the library accepts the text too.
type locator struct {
	text      string
	at        int
	root      *node
	tooDeepAt int     // or -1
	repeated  []*node // second definitions, some of which the library drops silently
}

func locate(text string) *locator {
	l := &locator{text: text, root: &node{}, tooDeepAt: -1}
	table := l.root
	for l.skipBlank() {
		if !l.take('[') {
			l.pair(table)
			continue
		}
		isArray := l.take('[')
		table, _ = l.key(l.root)
		if isArray {
			table = &node{depth: table.depth}
		}
		l.skipTo("\n")
	}
	return l
}

func (l *locator) take(c byte) bool {
	if l.at < len(l.text) && l.text[l.at] == c {
		l.at++
		return true
	}
	return false
}

func (l *locator) skipTo(stops string) {
	if i := strings.IndexAny(l.text[l.at:], stops); i >= 0 {
		l.at += i
	} else {
		l.at = len(l.text)
	}
}

// skipBlank passes white space and comments, and reports whether text is left.
func (l *locator) skipBlank() bool {
	for l.at < len(l.text) {
		switch l.text[l.at] {
		case ' ', '\t', '\r', '\n':
			l.at++
		case '#':
			l.skipTo("\n")
		default:
			return true
		}
	}
	return false
}

func (l *locator) checkDepth(depth int) {
	if depth > maxDepth && l.tooDeepAt < 0 {
		l.tooDeepAt, l.at = l.at, len(l.text)
	}
}

// key reads a dotted key below table. It also returns the offset of the last
// part if that key was already known, and otherwise -1.
func (l *locator) key(table *node) (last *node, againAt int) {
	for {
		l.skipBlank()
		at := l.at
		name := l.keyPart()
		next := table.child(name)
		againAt = at
		if next == nil {
			againAt = -1
			next = &node{name: name, keyAt: at, depth: table.depth + 1}
			if table.byName == nil {
				table.byName = map[string]*node{}
			}
			table.byName[name] = next
			table.children = append(table.children, next)
		}
		table = next
		l.checkDepth(table.depth)
		l.skipBlank()
		if !l.take('.') {
			return table, againAt
		}
	}
}

func (l *locator) keyPart() string {
	start := l.at
	if !l.skipString() {
		l.skipTo(" \t\r\n.=]")
		return l.text[start:l.at]
	}
	written := l.text[start:l.at]
	if len(written) >= 2 && !strings.Contains(written, `\`) {
		return written[1 : len(written)-1]
	}
	var decoded struct{ Key string }
	_, _ = toml.Decode("Key="+written, &decoded) // a fault here is reported for the whole text
	return decoded.Key
}

func (l *locator) pair(table *node) {
	n, againAt := l.key(table)
	if !l.take('=') {
		l.take(']') // where key stops, so that broken text is still passed
		return
	}
	if againAt >= 0 {
		l.repeated = append(l.repeated, &node{name: n.name, keyAt: againAt})
	}
	l.skipBlank()
	n.start = l.at
	l.value(n)
	n.end = l.at
}

func (l *locator) value(n *node) {
	l.checkDepth(n.depth)
	switch {
	case l.skipString():
	case l.take('{'):
		for l.skipBlank() && !l.take('}') {
			if !l.take(',') {
				l.pair(n)
			}
		}
	case l.take('['):
		for l.skipBlank() && !l.take(']') {
			if !l.take(',') && !l.take('}') {
				l.value(&node{depth: n.depth + 1})
			}
		}
	default:
		l.skipTo(",]}#\n")
	}
}

// opener returns the quotes that open the string at the start of text, or "".
func opener(text string) string {
	for _, quotes := range [...]string{`"""`, `'''`, `"`, `'`} {
		if strings.HasPrefix(text, quotes) {
			return quotes
		}
	}
	return ""
}

// skipString passes a string, if one starts here.
func (l *locator) skipString() bool {
	quotes := opener(l.text[l.at:])
	if quotes == "" {
		return false
	}
	l.at += len(quotes)
	for l.at < len(l.text) && !strings.HasPrefix(l.text[l.at:], quotes) {
		if quotes[0] == '"' && l.text[l.at] == '\\' {
			l.at++
		}
		l.at++
	}
	l.at = min(l.at+len(quotes), len(l.text))
	if len(quotes) == 3 && l.take(quotes[0]) { // the text may end in one or two quotes
		l.take(quotes[0])
	}
	return true
}

// writtenOffset maps an offset in the value of a valid TOML string to the
// offset in the string as written, with its quotes and escapes.
func writtenOffset(written string, offset int) int {
	quotes := opener(written)
	at, end := len(quotes), len(written)-len(quotes)
	if len(quotes) == 3 && written[at] == '\n' {
		at++
	}
	for at < end {
		length, decoded := 1, 1
		if quotes[0] == '"' && written[at] == '\\' {
			length, decoded = escapeLengths(written[at:])
		}
		if decoded > offset {
			break
		}
		at, offset = at+length, offset-decoded
	}
	return at
}

// escapeLengths measures the escape at the start of text, as written and as decoded.
func escapeLengths(text string) (written, decoded int) {
	switch text[1] {
	case ' ', '\t', '\n':
		return len(text) - len(strings.TrimLeft(text[1:], " \t\n")), 0
	case 'x':
		written = 4
	case 'u':
		written = 6
	case 'U':
		written = 10
	default:
		return 2, 1
	}
	code, _ := strconv.ParseInt(text[2:written], 16, 32) // the library has checked the digits
	return written, utf8.RuneLen(rune(code))
}
