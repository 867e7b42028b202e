package mapmodel

import "strings"

type span struct{ start, end int }

// A statement is a [header] or a key = value pair, as it is written.
type statement struct {
	span
	node     *Node
	isHeader bool
	in       *statement // a pair's header or inline table; above the first header, a header with no path
	depth    int        // the length of its path
	path     Path       // from the root
	keys     []span     // the parts of its own key, which are the last of its path

	// If it shares no line with another statement: those lines, and the comment lines directly above them.
	lines    span
	ownsLine bool
}

func (s *statement) isInline() bool { return s.in != nil && !s.in.isHeader }

// begin finds the comment lines above a statement. Those that open the file are about the whole map.
func (l *locator) begin(s *statement) {
	if l.keeps {
		l.statements = append(l.statements, s)
	}
	top := len(strings.TrimRight(l.text[:s.start], " \t"))
	s.ownsLine = top == 0 || l.text[top-1] == '\n'
	if !s.ownsLine {
		return
	}
	s.lines.start = top
	top = l.preface
	if l.passed > 0 {
		top = l.passed + strings.IndexByte(l.text[l.passed:], '\n') + 1
	}
	lineStart := s.lines.start
	for s.lines.start > top {
		above := strings.LastIndexByte(l.text[:s.lines.start-1], '\n') + 1
		if !isComment(l.text[above:s.lines.start]) {
			break
		}
		s.lines.start = above
	}
	s.node.Doc, _ = leadingComments(l.text[s.lines.start:lineStart])
	l.passed = s.start + 1
}

// finish finds the end of a statement and of its last line.
func (l *locator) finish(s *statement) {
	s.end = len(strings.TrimRight(l.text[:l.at], " \t"))
	l.passed = s.end
	rest := strings.TrimLeft(l.text[s.end:], " \t,")
	if rest != "" && rest[0] != '#' && rest[0] != '\n' {
		s.ownsLine = false
		return
	}
	comment, after, _ := strings.Cut(rest, "\n")
	s.node.Comment = commentText(comment)
	s.lines.end = len(l.text) - len(after)
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") }

func commentText(comment string) string {
	return strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(comment), "#"), " ")
}

// leadingComments returns the comment lines that open text, and their length.
func leadingComments(text string) (comments []string, length int) {
	for line := range strings.Lines(text) {
		if !isComment(line) {
			break
		}
		comments = append(comments, commentText(line))
		length += len(line)
	}
	return comments, length
}
