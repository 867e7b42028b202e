package textfn

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
)

// maxPatternSize keeps compiling to about a second even if the pattern is all \w,
// which is spelled out as some 800 ranges.
const maxPatternSize = 4096

// Regexp is a compiled XPath regular expression. It never backtracks.
type Regexp struct {
	pattern string
	general *regexp.Regexp
	// simple is a faster way to the same matches, or nil.
	simple *simplePattern
	// matchesEmpty rules out replacing and tokenizing, so they never meet an empty match.
	matchesEmpty bool
	// verbatim is the q flag, under which a replacement is plain text too.
	verbatim bool
}

// CompileRegexp compiles an XPath pattern with any of the flags s, m, i, x and q.
func CompileRegexp(pattern, flags string) (*Regexp, error) {
	re, err := compileRegexp(pattern, flags)
	if err == nil {
		return re, nil
	}
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		err = errors.New(invalid.Code.String()) // The rest would quote the rewritten pattern.
	}
	return nil, fmt.Errorf("regular expression %s: %w", quoted(pattern), err)
}

func compileRegexp(pattern, flags string) (*Regexp, error) {
	if len(pattern) > maxPatternSize {
		return nil, fmt.Errorf("it is longer than %d bytes; for a long list of values use a lookup", maxPatternSize)
	}
	source, err := rewritePattern(pattern, flags)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	general, err := regexp.Compile(source)
	if err != nil {
		return nil, err
	}
	return &Regexp{
		pattern:      pattern,
		general:      general,
		simple:       newSimplePattern(tree),
		matchesEmpty: general.Match(nil),
		verbatim:     strings.Contains(flags, "q"),
	}, nil
}

// Match reports whether the pattern matches anywhere in s.
func (re *Regexp) Match(s []byte) bool {
	if !re.simple.suits(s) {
		return re.general.Match(s)
	}
	if !re.matchesEmpty && !re.simple.atStart && re.simple.nextStart(s, 0) == len(s) {
		return false
	}
	var bounds simpleBounds
	return re.simple.find(s, 0, &bounds)
}

// matchList steps through the matches in a text.
type matchList struct {
	text    []byte
	simple  *simplePattern
	bounds  simpleBounds
	pending [][]int
}

func (m *matchList) start(re *Regexp, s []byte) {
	if re.simple.suits(s) {
		m.text, m.simple = s, re.simple
	} else {
		m.pending = re.general.FindAllSubmatchIndex(s, -1)
	}
}

// next returns the start and end of the next match and then of each group, or nil.
func (m *matchList) next() []int {
	if m.simple != nil && m.simple.find(m.text, m.bounds[1], &m.bounds) {
		return m.bounds[:]
	}
	if len(m.pending) == 0 {
		return nil
	}
	match := m.pending[0]
	m.pending = m.pending[1:]
	return match
}

// AppendReplaced appends s with every match replaced. In the replacement, $0 is
// the match and $1 its first group, and \$ and \\ stand for $ and \.
func (re *Regexp) AppendReplaced(dst, s, replacement []byte) ([]byte, error) {
	if re.matchesEmpty {
		return dst, re.emptyMatchError()
	}
	plain := re.verbatim || bytes.IndexByte(replacement, '$') < 0 && bytes.IndexByte(replacement, '\\') < 0
	if !plain {
		if err := checkReplacement(replacement); err != nil {
			return dst, err
		}
	}
	var matches matchList
	matches.start(re, s)
	done := 0
	for match := matches.next(); match != nil; match = matches.next() {
		dst = append(dst, s[done:match[0]]...)
		if plain {
			dst = append(dst, replacement...)
		} else {
			dst = re.appendExpanded(dst, replacement, s, match)
		}
		done = match[1]
	}
	return append(dst, s[done:]...), nil
}

func checkReplacement(replacement []byte) error {
	for i := 0; i < len(replacement); i++ {
		switch rest := replacement[i+1:]; replacement[i] {
		case '$':
			if countDigits(rest) == 0 {
				return fmt.Errorf(`replacement %s: expected a group number after "$"; for a dollar sign write \$`, quoted(replacement))
			}
		case '\\':
			if len(rest) == 0 || rest[0] != '$' && rest[0] != '\\' {
				return fmt.Errorf(`replacement %s: expected $ or \ after a backslash; for a group write $1, and for a backslash \\`, quoted(replacement))
			}
			i++
		}
	}
	return nil
}

func (re *Regexp) appendExpanded(dst, replacement, s []byte, match []int) []byte {
	groups := re.general.NumSubexp()
	for i := 0; i < len(replacement); i++ {
		switch replacement[i] {
		case '\\':
			i++
			dst = append(dst, replacement[i])
		case '$':
			// Digits belong to the number for as long as it is under 10 or names a group.
			group := 0
			for ; i+1 < len(replacement) && isDigit(replacement[i+1]); i++ {
				longer := group*10 + int(replacement[i+1]-'0')
				if longer > max(groups, 9) {
					break
				}
				group = longer
			}
			if group <= groups && match[2*group] >= 0 {
				dst = append(dst, s[match[2*group]:match[2*group+1]]...)
			}
		default:
			dst = append(dst, replacement[i])
		}
	}
	return dst
}

// AppendTokens appends the parts of s between matches. An empty s has none.
func (re *Regexp) AppendTokens(dst [][]byte, s []byte) ([][]byte, error) {
	if re.matchesEmpty {
		return dst, re.emptyMatchError()
	}
	if len(s) == 0 {
		return dst, nil
	}
	var matches matchList
	matches.start(re, s)
	done := 0
	for match := matches.next(); match != nil; match = matches.next() {
		dst = append(dst, s[done:match[0]])
		done = match[1]
	}
	return append(dst, s[done:]), nil
}

func (re *Regexp) emptyMatchError() error {
	return fmt.Errorf(`regular expression %s matches empty text, but must match at least one character; write + for *, or \| for a plain "|"`, quoted(re.pattern))
}
