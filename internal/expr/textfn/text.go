// Package textfn holds the text functions of map expressions. Text is valid
// UTF-8 and is counted in characters. Whatever is compiled is immutable, and
// safe to share between goroutines.
package textfn

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/sys/simd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// caseBit is all that tells the two cases of an ASCII letter apart.
const caseBit = 'a' - 'A'

// Length counts the characters of s.
func Length(s []byte) int {
	n := 0
	for ; len(s) >= 8; s = s[8:] {
		n += startsInEight(s)
	}
	for _, c := range s {
		if utf8.RuneStart(c) {
			n++
		}
	}
	return n
}

// startsInEight counts the characters that start in the first eight bytes of s.
func startsInEight(s []byte) int {
	word := binary.LittleEndian.Uint64(s)
	return 8 - bits.OnesCount64(word&^(word<<1)&0x8080808080808080) // Other bytes are 10xxxxxx.
}

// Substring returns the part of s that XPath's substring selects. The first character is number 1.
func Substring(s []byte, start, length decimal.Number, hasLength bool) []byte {
	if from, ok := start.Int(); ok && from > 0 && hasLength {
		if count, ok := length.Int(); ok && count >= 0 {
			rest := s[offsetOf(s, int(min(from-1, int64(len(s))))):]
			return rest[:offsetOf(rest, int(min(count, int64(len(s)))))]
		}
	}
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
	at := 0
	for ; count >= 8 && at+8 <= len(s); at += 8 {
		count -= startsInEight(s[at:])
	}
	for i, c := range s[at:] {
		if utf8.RuneStart(c) {
			if count <= 0 {
				return at + i
			}
			count--
		}
	}
	return len(s)
}

// AppendNormalized appends s trimmed, with one space for each run of XML white space.
func AppendNormalized(dst, s []byte) []byte { return singleSpaces.Append(dst, xmlchar.Trim(s)) }

var singleSpaces = simd.NewByteMap(func(c byte) byte {
	if xmlchar.IsSpace(c) {
		return ' '
	}
	return c
}).Squeezing(' ')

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
			c ^= caseBit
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
