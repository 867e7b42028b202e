package design

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xmlrows/xmlrows/internal/text/lazy"
	"github.com/xmlrows/xmlrows/mapper"
)

// describe words an error for the page, which shows no excerpts with carets.
func describe(err error) string {
	if problems := problemsOf(err); len(problems) > 0 {
		return fmt.Sprintf("%s has a fault on line %d: %s", problems[0].File, problems[0].Line, problems[0].Message)
	}
	return err.Error()
}

func problemsOf(err error) []mapper.MapProblem {
	if faults, ok := errors.AsType[*mapper.MapError](err); ok {
		return faults.Problems
	}
	return nil
}

// A span counts in UTF-16 units, as the page does.
type span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

type fault struct {
	span
	Severity string `json:"severity"`
	Line     int    `json:"line"`
	Message  string `json:"message"`
	Fix      *fix   `json:"fix,omitempty"`
}

type fix struct {
	span
	Text string `json:"text"`
}

func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// byteAt returns the offset of the character that has so many UTF-16 units before it.
func byteAt(text string, unit int) int {
	for at, r := range text {
		if unit <= 0 {
			return at
		}
		unit -= utf16.RuneLen(r)
	}
	return len(text)
}

func spanOf(text string, from, to int) span {
	start := units(text[:from])
	return span{start, start + units(text[from:to])}
}

var word = lazy.Regexp(`^(?:[@$]?[\pL\pN\pM_:\-]+|.?)`)

// wordAt returns the span of the word, or else the character, at a byte.
func wordAt(text string, at int) span { return spanOf(text, at, at+len(word().FindString(text[at:]))) }

// offsetOf returns the byte at a line and column, and those of the line's start and end.
func offsetOf(text string, line, column int) (at, start, end int) {
	for ; line > 1 && start < len(text); line-- {
		first, _, _ := strings.Cut(text[start:], "\n")
		start = min(start+len(first)+1, len(text))
	}
	written, _, _ := strings.Cut(text[start:], "\n")
	characters := []rune(written)
	return start + len(string(characters[:min(max(column-1, 0), len(characters))])), start, start + len(written)
}

func faultsOf(text string, err error) (faults []fault) {
	for _, p := range problemsOf(err) {
		faults = append(faults, faultAt(text, p, "error"))
	}
	if faults == nil {
		return []fault{{Severity: "error", Message: err.Error()}}
	}
	return faults
}

func faultAt(text string, p mapper.MapProblem, severity string) fault {
	if p.File != draftName {
		return fault{Severity: severity, Message: fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)}
	}
	at, start, end := offsetOf(text, p.Line, p.Column)
	f := fault{span: wordAt(text, at), Severity: severity, Line: p.Line, Message: p.Message}
	// A line that has to move is not mended in its place.
	if p.Fix != "" && !strings.Contains(p.Fix, "  # under [") {
		f.Fix = &fix{spanOf(text, start, end), p.Fix}
	}
	return f
}

var placed = lazy.Regexp(`(?s)^` + draftName + `:(\d+):(\d+): (.*)`)

// warningAt returns the fault for a warning that starts with a place in the text.
func warningAt(text, warning string) (fault, bool) {
	match := placed().FindStringSubmatch(warning)
	if match == nil {
		return fault{}, false
	}
	p := mapper.MapProblem{File: draftName, Message: match[3]}
	p.Line, _ = strconv.Atoi(match[1]) // they are digits
	p.Column, _ = strconv.Atoi(match[2])
	return faultAt(text, p, "warning"), true
}
