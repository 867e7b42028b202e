package mapmodel

import (
	"strings"

	"github.com/BurntSushi/toml"
)

// maxDepth bounds the nesting of keys and arrays, on which the TOML library
// spends quadratic time. The deepest key of a map has five parts.
const maxDepth = 32

// A locator finds the keys of a TOML text. The library gives values, but neither their positions nor the order of
// dotted keys. A locator accepts any text, so that it can refuse deep nesting before the library meets it, and its
// other findings mean something only if the library accepts the text too.
type locator struct {
	file     *File
	text     string
	at       int
	passed   int // the end of the last statement or opening brace; only comments lie between it and the next
	preface  int // the length of the comment lines that open the file
	root     *Node
	tooDeep  KeyError
	repeated KeyError // second definitions, some of which the library drops silently

	keeps      bool // its statements, which only the editor needs
	statements []*statement
}

func (l *locator) locate() {
	l.text = l.file.Text
	l.root = &Node{KeyAt: l.pos(0), ValueAt: l.pos(0)}
	l.root.Doc, l.preface = leadingComments(l.text)
	section := &statement{node: l.root, isHeader: true}
	for l.skipBlank() {
		start := l.at
		if !l.take('[') {
			l.pair(section)
			continue
		}
		isList := l.take('[')
		section = &statement{node: l.root, isHeader: true, span: span{start: start}}
		l.key(section)
		l.take(']')
		if isList {
			l.take(']')
			section.node = &Node{}
		}
		l.begin(section)
		l.finish(section)
		l.skipTo("\n")
	}
}

func (l *locator) pos(offset int) Pos { return Pos{l.file, offset} }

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
	if depth > maxDepth && l.tooDeep == nil {
		l.tooDeep = KeyError{keyFault(l.pos(l.at), "keys or arrays are nested more than %d deep", maxDepth)}
		l.at = len(l.text)
	}
}

// key reads a dotted key and takes s down to its node. It returns the offset of the last part if that key was
// already known, and otherwise -1.
func (l *locator) key(s *statement) (againAt int) {
	for {
		l.skipBlank()
		at := l.at
		name := l.keyPart()
		next := s.node.Child(name)
		againAt = at
		if next == nil {
			againAt = -1
			next = &Node{Name: name, KeyAt: l.pos(at), ValueAt: l.pos(at)}
			s.node.Put(next)
		}
		s.node = next
		s.depth++
		if l.keeps {
			s.path = s.path.with(name)
			s.keys = append(s.keys, span{at, l.at})
		}
		l.checkDepth(s.depth)
		l.skipBlank()
		if !l.take('.') {
			return againAt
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

func (l *locator) pair(in *statement) {
	s := &statement{in: in, node: in.node, path: in.path, depth: in.depth, span: span{start: l.at}}
	againAt := l.key(s)
	if !l.take('=') {
		l.take(']') // where key stops, so that broken text is still passed
		return
	}
	if againAt >= 0 {
		l.repeated = append(l.repeated, keyFault(l.pos(againAt), "%q is defined twice", s.node.Name))
	}
	l.begin(s)
	l.skipBlank()
	l.value(s)
	l.finish(s)
}

func (l *locator) value(s *statement) {
	l.checkDepth(s.depth)
	start := l.at
	switch {
	case l.skipString():
	case l.take('{'):
		l.passed = l.at
		for l.skipBlank() && !l.take('}') {
			if l.take(',') {
				l.passed = l.at
			} else {
				l.pair(s)
			}
		}
	case l.take('['):
		keeps := l.keeps
		l.keeps = false // the editor changes a list as a whole
		for l.skipBlank() && !l.take(']') {
			if !l.take(',') && !l.take('}') {
				item := &Node{KeyAt: l.pos(l.at)}
				s.node.Items = append(s.node.Items, item)
				l.value(&statement{node: item, depth: s.depth + 1})
			}
		}
		l.keeps = keeps
	default:
		l.skipTo(",]}#\n")
	}
	s.node.ValueAt = l.pos(start)
	s.node.Written = strings.TrimRight(l.text[start:l.at], " \t")
}

// skipString passes a string, if one starts here.
func (l *locator) skipString() bool {
	quotes := Opener(l.text[l.at:])
	if quotes == "" {
		return false
	}
	l.at += len(quotes)
	for l.at < len(l.text) && (l.text[l.at] != quotes[0] || !strings.HasPrefix(l.text[l.at:], quotes)) {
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
