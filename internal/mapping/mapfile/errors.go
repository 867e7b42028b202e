package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

// maxProblems is more than anyone mends in one go; a file with more is
// unlikely to be a map.
const maxProblems = 100

// excerptReach is how many characters are shown on each side of a fault, so
// that the caret stays under it on a terminal of 120 columns.
const excerptReach = 56

// Problem is one fault in a map.
type Problem struct {
	File         string
	Line, Column int // from 1; the column counts characters
	Message      string
	Source       string // the line as written
	Fix          string // the line as it should be, if that is known
}

// String gives the place and the message, then the line with a caret.
func (p Problem) String() string {
	text := fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
	if p.Source == "" {
		return text
	}
	line := []rune(displayed(p.Source))
	at := min(p.Column-1, len(line))
	before, after := string(line[:at]), string(line[at:])
	if len(line) > 2*excerptReach {
		if at > excerptReach {
			before = "..." + string(line[at-excerptReach:at])
		}
		if len(line)-at > excerptReach {
			after = string(line[at:at+excerptReach]) + "..."
		}
	}
	text += fmt.Sprintf("\n%5d | %s%s\n      | %*s^", p.Line, before, after, runewidth.StringWidth(before), "")
	if p.Fix != "" {
		text += "\n  fix | " + displayed(p.Fix)
	}
	return text
}

// displayed replaces each control character by one that takes a single column.
func displayed(line string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return '?'
		}
		return r
	}, line)
}

// Error holds every problem of a map, by file and in written order.
type Error struct {
	Problems []Problem

	onlyGroups bool
}

// IsOnlyGroups reports whether err is about a file that is no map, but has groups for maps to include.
func IsOnlyGroups(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.onlyGroups
}

func (e *Error) Error() string {
	texts := make([]string, len(e.Problems))
	for i, p := range e.Problems {
		texts[i] = p.String()
	}
	if len(texts) == maxProblems {
		texts = append(texts, fmt.Sprintf("stopped after %d problems", maxProblems))
	}
	return strings.Join(texts, "\n")
}

// A report collects the problems of one map.
type report struct {
	problems   []Problem
	onlyGroups bool
}

func (r *report) full() bool { return len(r.problems) >= maxProblems }

func (r *report) addf(at mapmodel.Pos, format string, args ...any) {
	r.add(at, fmt.Sprintf(format, args...))
}

func (r *report) add(at mapmodel.Pos, message string) { r.addWithFix(at, message, "") }

func (r *report) addWithFix(at mapmodel.Pos, message, fix string) {
	if r.full() {
		return
	}
	p := problemAt(at)
	p.Message, p.Fix = message, fix
	if !slices.Contains(r.problems, p) {
		r.problems = append(r.problems, p)
	}
}

func (r *report) err() error {
	if len(r.problems) == 0 {
		return nil
	}
	slices.SortStableFunc(r.problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return &Error{Problems: r.problems, onlyGroups: r.onlyGroups}
}

func problemAt(at mapmodel.Pos) Problem {
	text := at.File.Text
	offset := max(0, min(at.Offset, len(text)))
	start, end := lineAround(text, offset)
	return Problem{
		File:   at.File.Name,
		Line:   1 + strings.Count(text[:start], "\n"),
		Column: 1 + utf8.RuneCountInString(text[start:offset]),
		Source: text[start:end],
	}
}

// lineAround returns the span of the line at offset, without its line end.
func lineAround(text string, offset int) (start, end int) {
	start = strings.LastIndexByte(text[:offset], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	return start, start + len(line)
}
