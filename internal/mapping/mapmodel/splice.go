package mapmodel

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/text/display"
)

const byteOrderMark = "\ufeff"

// A draft is one state of an editor's text.
type draft struct {
	raw        string // as the user has it
	text       string // without a byte-order mark and with LF line ends; all offsets count in this
	root       *Node
	statements []*statement
}

// A splice replaces a span of the text.
type splice struct {
	span
	text string
}

func insertion(at int, text string) splice { return splice{span{at, at}, text} }

func (e *Editor) load(raw string) error {
	if !utf8.ValidString(raw) {
		return errNotUTF8
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(raw, byteOrderMark))
	l := &locator{file: &File{Name: e.name, Text: text}, keeps: true}
	root, err := l.parse()
	if err == nil {
		e.draft = draft{raw: raw, text: text, root: root, statements: l.statements}
	}
	return err
}

// apply makes splices that do not overlap, and reads the text anew. New lines end as the file's first line does.
func (e *Editor) apply(splices ...splice) error {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	lineEnd := "\n"
	if at := strings.IndexAny(e.raw, "\r\n"); at >= 0 {
		lineEnd = e.raw[at : at+rawLength(e.raw[at:], 1)]
	}
	var out strings.Builder
	rest, hasMark := strings.CutPrefix(e.raw, byteOrderMark)
	if hasMark {
		out.WriteString(byteOrderMark)
	}
	at := 0
	for _, s := range splices {
		kept := rawLength(rest, s.start-at)
		out.WriteString(rest[:kept])
		out.WriteString(strings.ReplaceAll(s.text, "\n", lineEnd))
		rest = rest[rawLength(rest, s.end-at):]
		at = s.end
	}
	return e.load(out.String() + rest)
}

// rawLength measures the start of raw that has so many bytes once each CRLF is an LF.
func rawLength(raw string, length int) int {
	at := 0
	for range length {
		if strings.HasPrefix(raw[at:], "\r\n") {
			at++
		}
		at++
	}
	return at
}

// applyAligned is apply for splices within lines. A comment that was padded to a column stays there if it can.
func (e *Editor) applyAligned(splices ...splice) error {
	growth := map[int]int{} // by the offset of the line's end
	for _, s := range splices {
		if old := e.text[s.start:s.end]; !strings.Contains(old+s.text, "\n") {
			growth[e.lineEnd(s.end)] += display.Width(s.text) - display.Width(old)
		}
	}
	for _, s := range e.statements {
		if s.isInline() {
			continue
		}
		rest := strings.TrimLeft(e.text[s.end:], " ")
		if gap := len(e.text) - len(rest) - s.end; gap >= 2 && strings.HasPrefix(rest, "#") {
			padding := strings.Repeat(" ", max(2, gap-growth[e.lineEnd(s.end)]))
			splices = append(splices, splice{span{s.end, s.end + gap}, padding})
		}
	}
	return e.apply(splices...)
}

func (d *draft) lineEnd(at int) int {
	line, _, _ := strings.Cut(d.text[at:], "\n")
	return at + len(line)
}

func (d *draft) indentOf(s *statement) string {
	if !s.ownsLine {
		return ""
	}
	return d.text[len(strings.TrimRight(d.text[:s.start], " \t")):s.start]
}

// linesAt inserts whole lines at the start of a line, or after a last line that has no line end.
func (d *draft) linesAt(at int, lines string) splice {
	if at > 0 && d.text[at-1] != '\n' {
		lines = "\n" + strings.TrimSuffix(lines, "\n")
	}
	return insertion(at, lines)
}

// paragraphAt is linesAt with a blank line on either side.
func (d *draft) paragraphAt(at int, lines string) splice {
	if at > 0 && !strings.HasSuffix(d.text[:at], "\n\n") {
		lines = "\n" + lines
	}
	if at < len(d.text) && d.text[at] != '\n' {
		lines += "\n"
	}
	return d.linesAt(at, lines)
}

// cutLines deletes whole lines, given in order, and the blank line that would then be doubled or end the file.
func (d *draft) cutLines(lines []span) []splice {
	var cuts []splice
	for _, next := range lines {
		if last := len(cuts) - 1; last >= 0 && strings.TrimSpace(d.text[cuts[last].end:next.start]) == "" {
			cuts[last].end = next.end
		} else {
			cuts = append(cuts, splice{span: next})
		}
	}
	for i := range cuts {
		cut := &cuts[i]
		isLast := cut.end == len(d.text)
		if strings.HasSuffix(d.text[:cut.start], "\n\n") && (isLast || d.text[cut.end] == '\n') {
			cut.start--
		}
		if isLast && cut.start > 0 && !strings.HasSuffix(d.text, "\n") {
			cut.start-- // the file still has no final line end
		}
	}
	return cuts
}
