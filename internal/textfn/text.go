// Package textfn holds the text functions of map expressions. Text is valid
// UTF-8 and is counted in characters. Whatever is compiled is immutable, and
// safe to share between goroutines.
package textfn

import (
	"fmt"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"

	"github.com/xmlrows/xmlrows/internal/decimal"
	"github.com/xmlrows/xmlrows/internal/xmlchar"
)

// Length counts the characters of s.
func Length(s []byte) int {
	n := 0
	for _, c := range s {
		if utf8.RuneStart(c) {
			n++
		}
	}
	return n
}

// Substring returns the part of s that XPath's substring selects. The first character is number 1.
func Substring(s []byte, start, length decimal.Number, hasLength bool) []byte {
	start = start.Round(0)
	if start.IsNaN() {
		return s[:0]
	}
	first := charactersBefore(start, len(s))
	rest := s[offsetOf(s, first):]
	if !hasLength {
		return rest
	}
	end := start.Add(length.Round(0))
	if end.IsNaN() {
		return s[:0]
	}
	return rest[:offsetOf(rest, charactersBefore(end, len(s))-first)]
}

// charactersBefore counts the places before a whole or infinite position, up to limit.
func charactersBefore(position decimal.Number, limit int) int {
	if position.Sign() <= 0 {
		return 0
	}
	if i, ok := position.Int(); ok && i <= int64(limit) {
		return int(i) - 1
	}
	return limit
}

// offsetOf returns the size of the first count characters of s.
func offsetOf(s []byte, count int) int {
	for i, c := range s {
		if utf8.RuneStart(c) {
			if count <= 0 {
				return i
			}
			count--
		}
	}
	return len(s)
}

// AppendNormalized appends s trimmed, with one space for each run of XML white space.
func AppendNormalized(dst, s []byte) []byte {
	s = xmlchar.Trim(s)
	start := len(dst)
	dst = append(dst, s...)
	out, n, afterSpace := dst[start:], 0, false
	for _, c := range s {
		isSpace := xmlchar.IsSpace(c)
		if isSpace {
			c = ' '
		}
		out[n] = c
		if !isSpace || !afterSpace {
			n++
		}
		afterSpace = isSpace
	}
	return dst[:start+n]
}

// A Caser has state, so each call borrows one.
var (
	upperCasers = sync.Pool{New: func() any { return new(cases.Upper(language.Und)) }}
	lowerCasers = sync.Pool{New: func() any { return new(cases.Lower(language.Und)) }}
)

// AppendUpper appends s in upper case, by Unicode's full mapping: ß becomes SS.
func AppendUpper(dst, s []byte) []byte { return appendRecased(dst, s, 'a', &upperCasers) }

// AppendLower appends s in lower case, by Unicode's full mapping.
func AppendLower(dst, s []byte) []byte { return appendRecased(dst, s, 'A', &lowerCasers) }

// appendRecased flips the 26 letters from first on, unless s needs a caser.
func appendRecased(dst, s []byte, first byte, casers *sync.Pool) []byte {
	start := len(dst)
	dst = append(dst, s...)
	out := dst[start:]
	for i, c := range out {
		if c >= utf8.RuneSelf {
			return appendCased(dst[:start], s, casers)
		}
		if c-first < 26 {
			c ^= 'a' - 'A'
		}
		out[i] = c
	}
	return dst
}

func appendCased(dst, s []byte, casers *sync.Pool) []byte {
	const maxGrowth = 3 // ΐ has two bytes, and its upper case six.
	caser := casers.Get().(*cases.Caser)
	defer casers.Put(caser)
	dst, _, _ = transform.Append(caser, slices.Grow(dst, maxGrowth*len(s)), s) // A caser fails only for lack of room.
	return dst
}

// quoted shows text in a message, cut to fit on a line.
func quoted[Text string | []byte](text Text) string {
	const maxShown = 60
	head := []byte(string(text[:min(len(text), utf8.UTFMax*maxShown)]))
	if head = head[:offsetOf(head, maxShown)]; len(head) < len(text) {
		return fmt.Sprintf("%q...", head)
	}
	return fmt.Sprintf("%q", head)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// countDigits returns how many ASCII digits text starts with.
func countDigits[Text string | []byte](text Text) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}
