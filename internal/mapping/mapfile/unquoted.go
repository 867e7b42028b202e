package mapfile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// This file finds, in one expression, text that was typed without its quotes.

// A use is what becomes of a value, which decides whether its spelling matters.
type use uint8

const (
	computed use = iota // an operand of arithmetic
	ordered             // compared by < or >
	matched             // compared by = or !=
	passed              // handed on, perhaps as a number
	written             // used as text
)

// unquoted is a stretch of an expression that needs quotes.
type unquoted struct {
	start, end int
	reading    string // what it is without them
}

const (
	readAsSubtraction = "a subtraction (for that, put spaces around the minus)"
	readAsNumber      = "a number, which does not keep its spelling"
	readAsNothing     = "no expression"
)

const (
	shortMonth    = `(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`
	monthPattern  = shortMonth + `[a-z]*\.?`
	timePattern   = `\d+(?::\d\d)+(?:\.\d+)?(?: ?[AaPp][Mm]\b|Z|[+-]\d\d:?\d\d)?`
	thenTime      = `(?:[T ]` + timePattern + `)?`
	dashedPattern = `\d+(?:-\d+){2,}` + thenTime + `(?:Z|\+\d\d:\d\d)?|\d+-[A-Za-z]+(?:-\d+)+` + thenTime +
		`|\d{4}-(?:[QW]\d+(?:-\d)?|` + shortMonth + `)|0\d+(?:-\w+)+`
)

var (
	literal = lazily(`'[^']*'|"[^"]*"`)
	// dashed parses as arithmetic, but is a date or a code wherever it stands.
	dashed = lazily(dashedPattern)
	// unparsable is looked for only in an expression that does not parse.
	unparsable = lazily(dashedPattern, timePattern, `\d+(?:[./]\d+){2,}`+thenTime, `\d\d?/\d{4}|\d{4}/\d\d`,
		`(?:\d\d?\.? )?`+monthPattern+`(?: \d\d?,?)? \d{4}`+thenTime, `\d\d?/`+monthPattern+`/\d+`,
		`(?:\+|\(\d+\) ?|\d+ )\d+(?:[ -]\d+| ?\(\d+\) ?\d+)*`, `\d+[A-Za-z][\w-]*`, `^\d+(?:[,.]\d+)+$`)
	// difference may be arithmetic, so it counts only where no other arithmetic is around it.
	difference  = lazily(`^(?:\d+-\d+|\d+(?: *- *\d+)* *- *0\d+(?: *- *\d+)*)$`)
	plainNumber = lazily(`^\d+(?:\.\d+)?(?:[eE][+-]?\d+)?$`)
)

// lazily compiles a search for the longest of some patterns. Most runs need none.
func lazily(patterns ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		all := regexp.MustCompile(strings.Join(patterns, "|"))
		all.Longest()
		return all
	})
}

// A quoteFinder searches one expression after another.
type quoteFinder struct {
	writtenVariables map[string]bool // those used as text so far

	text  string
	found []unquoted
}

func (f *quoteFinder) find(text string, u use) []unquoted {
	f.text, f.found = text, nil
	if !strings.ContainsAny(text, "0123456789$") {
		return nil
	}
	syntax, err := xpath.Parse(text)
	if err != nil {
		f.search(unparsable(), readAsNothing)
		if _, err := xpath.Parse(withQuotes(text, f.found, "'")); err != nil {
			return nil // the syntax error says more
		}
		return f.found
	}
	if hasDigitAndDash(text) {
		f.search(dashed(), readAsSubtraction)
	}
	f.walk(syntax, u)
	slices.SortFunc(f.found, func(a, b unquoted) int { return a.start - b.start })
	return f.found
}

func hasDigitAndDash(text string) bool {
	for i := 1; i < len(text); i++ {
		if text[i] == '-' && isDigit(text[i-1]) {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func withQuotes(text string, found []unquoted, quote string) string {
	var mended strings.Builder
	done := 0
	for _, u := range found {
		mended.WriteString(text[done:u.start] + quote + text[u.start:u.end] + quote)
		done = u.end
	}
	return mended.String() + text[done:]
}

// search takes the matches that are whole words outside quotes.
func (f *quoteFinder) search(pattern *regexp.Regexp, reading string) {
	const separators = " \t\r\n()[],=!<>+*|"
	code := literal().ReplaceAllStringFunc(f.text, func(quoted string) string { return strings.Repeat("'", len(quoted)) })
	isBoundary := func(at int) bool { return at < 0 || at == len(code) || strings.IndexByte(separators, code[at]) >= 0 }
	for _, span := range pattern.FindAllStringIndex(code, -1) {
		if isBoundary(span[0]-1) && isBoundary(span[1]) && !plainNumber().MatchString(code[span[0]:span[1]]) {
			f.add(span[0], span[1], reading)
		}
	}
}

func (f *quoteFinder) add(start, end int, reading string) {
	if !slices.ContainsFunc(f.found, func(u unquoted) bool { return u.start < end && start < u.end }) {
		f.found = append(f.found, unquoted{start, end, reading})
	}
}

func (f *quoteFinder) walk(syntax xpath.Expr, u use) {
	switch e := syntax.(type) {
	case *xpath.Number:
		if losesDigits(e.Text, u) {
			f.add(e.At, e.At+len(e.Text), readAsNumber)
		}
	case *xpath.Negate:
		if n, ok := e.Operand.(*xpath.Number); ok && n.At == e.At+1 && losesDigits(n.Text, u) {
			f.add(e.At, n.At+len(n.Text), readAsNumber)
		}
		f.walk(e.Operand, computed)
	case *xpath.Variable:
		f.writtenVariables[e.Name] = f.writtenVariables[e.Name] || u == written
	case *xpath.Binary:
		f.binary(e, u)
	case *xpath.If:
		f.walk(e.Condition, computed)
		f.walk(e.Then, min(u, passed))
		f.walk(e.Else, min(u, passed))
	case *xpath.Call:
		for i, arg := range e.Args {
			f.walk(arg, argumentUse(e.Name, i, u))
		}
	case *xpath.ForEach:
		f.walk(e.Nodes, computed)
		f.walk(e.Value, u)
	case *xpath.Filter:
		f.walk(e.Base, u)
		f.predicates(e.Predicates)
	case *xpath.Path:
		f.walk(e.Start, computed)
		for _, step := range e.Steps {
			f.predicates(step.Predicates)
		}
	}
}

func (f *quoteFinder) predicates(all []xpath.Expr) {
	for _, predicate := range all {
		f.walk(predicate, computed)
	}
}

func (f *quoteFinder) binary(e *xpath.Binary, u use) {
	if last, ok := e.Right.(*xpath.Number); ok && u != computed && e.Op == xpath.Subtract {
		if end := last.At + len(last.Text); difference().MatchString(f.text[e.At:end]) {
			f.add(e.At, end, readAsSubtraction)
		}
	}
	operands := computed
	switch e.Op {
	case xpath.Equal, xpath.NotEqual:
		operands = matched
	case xpath.Less, xpath.LessEqual, xpath.Greater, xpath.GreaterEqual:
		operands = ordered
	default:
	}
	f.walk(e.Left, operands)
	f.walk(e.Right, operands)
}

// losesDigits reports whether a number is likely a code whose spelling matters. Month = 01 and Price = 1.50 are not.
func losesDigits(number string, u use) bool {
	if len(number) > 1 && number[0] == '0' && isDigit(number[1]) {
		return u >= passed || u == matched && len(number) > 2
	}
	hasSpareZero := strings.Contains(number, ".") && strings.HasSuffix(number, "0")
	return u == written && (hasSpareZero || strings.ContainsAny(number, "eE"))
}

func argumentUse(function string, i int, result use) use {
	switch function {
	case "coalesce":
		return min(result, passed)
	case "concat", "string", "string-join", "string-length", "normalize-space", "upper-case", "lower-case",
		"contains", "starts-with", "ends-with", "substring-before", "substring-after", "translate",
		"matches", "replace", "tokenize", "convert-date", "lookup", "id", "sha256", "base64-decode", "parse-xml":
		return written
	case "substring":
		if i == 0 {
			return written
		}
	case "format-number":
		if i == 1 {
			return written
		}
	}
	return computed
}
