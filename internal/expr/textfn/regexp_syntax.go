package textfn

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// maxRepeat is the highest count that Go's regexp takes in {n,m}.
const maxRepeat = 1000

var (
	spaceRunes     = runeSet{{'\t', '\n'}, {'\r', '\r'}, {' ', ' '}}
	lineEndRunes   = runeSet{{'\n', '\n'}, {'\r', '\r'}}
	digitRunes     = sync.OnceValue(func() runeSet { return runesOfTables(unicode.Nd) })
	wordRunes      = sync.OnceValue(func() runeSet { return runesOfTables(unicode.L, unicode.M, unicode.N, unicode.S) })
	nameStartRunes = sync.OnceValue(func() runeSet { return runesMeasuredBy(xmlchar.NameLength) })
	nameRunes      = sync.OnceValue(func() runeSet { return runesMeasuredBy(xmlchar.TokenLength) })
)

func runesMeasuredBy(length func([]byte) int) runeSet {
	const plane = 0x10000
	var ranges []runeRange
	var encoded []byte
	for low, high := rune(0), rune(0); low <= unicode.MaxRune; low = high + 1 {
		if high = low; low >= plane { // Past the first plane, XML takes or leaves whole planes.
			high += plane - 1
		}
		if encoded = utf8.AppendRune(encoded[:0], low); utf8.ValidRune(low) && length(encoded) > 0 {
			ranges = append(ranges, runeRange{low, high})
		}
	}
	return newRuneSet(ranges)
}

// A rewriter turns an XPath regular expression into one for Go's regexp. It
// spells out every class, since the two languages disagree on most of them.
type rewriter struct {
	rest               string
	ignoreCase, dotAll bool
	out                strings.Builder
}

func rewritePattern(pattern, flags string) (string, error) {
	if unknown := strings.Trim(flags, "smixq"); unknown != "" {
		r, _ := utf8.DecodeRuneInString(unknown)
		return "", fmt.Errorf("unknown flag %q; the flags are s, m, i, x and q", string(r))
	}
	w := rewriter{rest: pattern, ignoreCase: strings.Contains(flags, "i"), dotAll: strings.Contains(flags, "s")}
	if w.ignoreCase {
		w.out.WriteString("(?i)")
	}
	if strings.Contains(flags, "q") {
		return w.out.String() + regexp.QuoteMeta(pattern), nil
	}
	if strings.Contains(flags, "m") {
		w.out.WriteString("(?m)")
	}
	if strings.Contains(flags, "x") {
		w.rest = withoutLayout(pattern)
	}
	if w.rest != "" && strings.Contains("*+?{", w.rest[:1]) {
		return "", fmt.Errorf(`%q has nothing to repeat; for the character itself write \%[1]s`, w.rest[:1])
	}
	for w.rest != "" {
		if err := w.piece(); err != nil {
			return "", err
		}
	}
	return w.out.String(), nil
}

// withoutLayout drops the white space outside square brackets.
func withoutLayout(pattern string) string {
	var kept []byte
	depth, escaped := 0, false
	for _, c := range []byte(pattern) {
		switch {
		case depth == 0 && xmlchar.IsSpace(c):
			continue
		case escaped:
			escaped = false
		case c == '\\':
			escaped = true
		case c == '[':
			depth++
		case c == ']' && depth > 0:
			depth--
		}
		kept = append(kept, c)
	}
	return string(kept)
}

func (w *rewriter) accept(prefix string) (ok bool) {
	w.rest, ok = strings.CutPrefix(w.rest, prefix)
	return ok
}

func (w *rewriter) take() rune {
	r, size := utf8.DecodeRuneInString(w.rest)
	w.rest = w.rest[size:]
	return r
}

func (w *rewriter) piece() error {
	switch r := w.take(); r {
	case '.':
		if w.dotAll {
			w.writeSet(anyRune)
		} else {
			w.writeSet(lineEndRunes.complement())
		}
	case '[':
		set, err := w.class()
		w.writeSet(set)
		return err
	case '\\':
		single, set, err := w.escape()
		if set != nil {
			w.writeSet(set)
		} else {
			w.out.WriteString(regexp.QuoteMeta(string(single)))
		}
		return err
	case '(':
		return w.group()
	case '{':
		return w.count()
	default:
		w.out.WriteRune(r)
	}
	return nil
}

func (w *rewriter) writeSet(set runeSet) {
	w.out.WriteString("(?-i:[")
	if len(set) == 0 {
		w.out.WriteByte('^')
		set = anyRune
	}
	for _, r := range set {
		fmt.Fprintf(&w.out, `\x{%x}-\x{%x}`, r.low, r.high)
	}
	w.out.WriteString("])")
}

func (w *rewriter) group() error {
	switch {
	case w.accept("?:"):
		w.out.WriteString("(?:")
	case w.accept("?="), w.accept("?!"), w.accept("?<="), w.accept("?<!"):
		return errors.New("look-ahead and look-behind are not supported; capture the context in a group, or use two tests")
	case w.accept("?"):
		return errors.New(`"(?" is supported only as "(?:"; pass flags such as 'i' as the last argument, and refer to groups by number`)
	default:
		w.out.WriteByte('(')
	}
	return nil
}

var errMalformedCount = errors.New(`"{" must start a count such as {2} or {0,3}; for the character itself write \{`)

// count reads the rest of {n}, {n,} or {n,m}. Go would take a malformed one for plain text.
func (w *rewriter) count() error {
	counts, rest, closed := strings.Cut(w.rest, "}")
	w.rest = rest
	bounds := strings.SplitN(counts, ",", 2)
	for i, bound := range bounds {
		if !closed || countDigits(bound) < len(bound) || bound == "" && i == 0 {
			return errMalformedCount
		}
		if bound != "" {
			n, err := strconv.Atoi(bound)
			if err != nil || n > maxRepeat {
				return fmt.Errorf("a count may be at most %d", maxRepeat)
			}
			bounds[i] = strconv.Itoa(n)
		}
	}
	w.out.WriteString("{" + strings.Join(bounds, ",") + "}")
	return nil
}

// class reads the rest of [abc], [^a-z] or [a-z-[aeiou]].
func (w *rewriter) class() (runeSet, error) {
	negated := w.accept("^")
	set, err := w.classMembers()
	if err != nil {
		return nil, err
	}
	if negated {
		set = set.complement()
	}
	if w.accept("-[") {
		excluded, err := w.class()
		if err != nil {
			return nil, err
		}
		set = set.minus(excluded)
	}
	if !w.accept("]") {
		return nil, errors.New(`a "[" is never closed; for the character itself write \[`)
	}
	return set, nil
}

func (w *rewriter) classMembers() (runeSet, error) {
	if strings.HasPrefix(w.rest, "]") {
		return nil, errors.New(`square brackets are empty; for the characters themselves write \[ and \]`)
	}
	var written []runeRange
	var named runeSet // The i flag leaves these alone: \p{Lu} still means upper case.
	for w.rest != "" && w.rest[0] != ']' && !strings.HasPrefix(w.rest, "-[") {
		low, set, err := w.classMember()
		if err != nil {
			return nil, err
		}
		if set != nil {
			named = named.union(set)
			continue
		}
		high := low
		if len(w.rest) > 1 && w.rest[1] != ']' && w.rest[1] != '[' && !strings.HasPrefix(w.rest, "--[") && w.accept("-") {
			if high, set, err = w.classMember(); err != nil {
				return nil, err
			}
			if set != nil || high < low {
				return nil, fmt.Errorf(`the range from %q does not end at a later character; for a hyphen write \-`, string(low))
			}
		}
		written = append(written, runeRange{low, high})
	}
	set := newRuneSet(written)
	if w.ignoreCase {
		set = set.withOtherCases()
	}
	return set.union(named), nil
}

func (w *rewriter) classMember() (rune, runeSet, error) {
	switch r := w.take(); r {
	case '\\':
		return w.escape()
	case '[':
		return 0, nil, errors.New(`inside square brackets write \[ for "[", and \p{L} or \d for the likes of [:alpha:]`)
	default:
		return r, nil, nil
	}
}

// escape reads what follows a backslash: one character, or else a set.
func (w *rewriter) escape() (single rune, set runeSet, err error) {
	if w.rest == "" {
		return 0, nil, errors.New(`it ends in a backslash; for the character itself write \\`)
	}
	r := w.take()
	switch r {
	case 'n':
		return '\n', nil, nil
	case 'r':
		return '\r', nil, nil
	case 't':
		return '\t', nil, nil
	case 's', 'S':
		set = spaceRunes
	case 'd', 'D':
		set = digitRunes()
	case 'w', 'W':
		set = wordRunes()
	case 'i', 'I':
		set = nameStartRunes()
	case 'c', 'C':
		set = nameRunes()
	case 'p', 'P':
		set, err = w.property()
	default:
		return r, nil, checkEscaped(r)
	}
	if unicode.IsUpper(r) {
		set = set.complement()
	}
	return 0, set, err
}

func checkEscaped(r rune) error {
	switch {
	case '1' <= r && r <= '9':
		return fmt.Errorf(`back-references such as \%c are not supported`, r)
	case r == 'b' || r == 'B':
		return fmt.Errorf(`XPath has no \%c; for the edge of a word write (^|\W) or (\W|$)`, r)
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return fmt.Errorf(`XPath has no \%c; the escapes are \n \r \t \d \s \w \i \c \p{...} and punctuation`, r)
	default:
		return nil
	}
}

// property reads the {Name} of \p{Name}.
func (w *rewriter) property() (runeSet, error) {
	opened := w.accept("{")
	name, rest, closed := strings.Cut(w.rest, "}")
	w.rest = rest
	switch {
	case !opened || !closed:
		return nil, errors.New(`\p needs a name in braces, as in \p{L}`)
	case unicode.Categories[name] != nil:
		return runesOfTables(unicode.Categories[name]), nil
	case unicode.Scripts[name] != nil:
		return runesOfTables(unicode.Scripts[name]), nil
	case blockRunes(name) != nil:
		return blockRunes(name), nil
	default:
		return nil, fmt.Errorf(`unknown or unsupported class %s; use a category such as \p{Lu}, a script such as \p{Greek}, or a range`, quoted(name))
	}
}
