package xpath

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// maxTokens bounds the height of a tree, since every node takes a token, and so
// the stack of whatever walks it: a few megabytes. It leaves room for two
// thousand tests like @code = 'x' joined by "or".
const maxTokens = 10_000

type tokenKind uint8

const (
	tokenEnd  tokenKind = iota
	tokenName           // name, prefix:name, prefix:*, *:name or *; the parser tells operators from names
	tokenVariable
	tokenLiteral
	tokenNumber
	tokenSymbol
)

type token struct {
	kind tokenKind
	at   int
	text string // as written
}

// symbols puts each symbol before any other that it starts with.
var symbols = [...]string{
	"//", "..", "::", "!=", "<=", ">=",
	"/", ".", "@", "(", ")", "[", "]", ",", "|", "+", "-", "=", "<", ">",
}

// foreignSymbols is what people bring from other languages and word processors.
var foreignSymbols = [...]struct{ text, advice string }{
	{"==", `write "="`},
	{"!==", `write "!="`},
	{"<>", `write "!="`},
	{"=>", `write ">="`},
	{"=<", `write "<="`},
	{"&&", `write "and"`},
	{"||", `write "or", or join text with concat(a, b)`},
	{"&lt;", `write "<"`},
	{"&gt;", `write ">"`},
	{"&", `write "and", or join text with concat(a, b)`},
	{"%", `write "mod"`},
	{"?", "write if (test) then a else b"},
	{`\`, `separate steps with "/"`},
	{"{", "write a namespace as prefix:name, and a variable as $name"},
	{"‘", adviceQuotes},
	{"’", adviceQuotes},
	{"“", adviceQuotes},
	{"”", adviceQuotes},
	{"`", adviceQuotes},
	{"\u00a0", "replace this no-break space with a plain one"},
}

const adviceQuotes = `quote text with a straight ' or "`

// lex splits text into tokens, the last of which is a tokenEnd.
func lex(text string) ([]token, *SyntaxError) {
	source := []byte(text)
	tokens := make([]token, 0, min(2+len(text)/4, maxTokens))
	for at := 0; ; {
		for at < len(source) && xmlchar.IsSpace(source[at]) {
			at++
		}
		if at == len(source) {
			return append(tokens, token{kind: tokenEnd, at: at}), nil
		}
		if len(tokens) == maxTokens {
			return nil, &SyntaxError{at, fmt.Sprintf("the expression has more than %d parts; split it over stashes, or use a lookup", maxTokens)}
		}
		kind, length, problem := scanToken(source[at:])
		if problem != "" {
			return nil, &SyntaxError{at, problem}
		}
		tokens = append(tokens, token{kind, at, text[at : at+length]})
		at += length
	}
}

func scanToken(rest []byte) (kind tokenKind, length int, problem string) {
	if rest[0] == '\'' || rest[0] == '"' {
		length, problem = scanLiteral(rest)
		return tokenLiteral, length, problem
	}
	if rest[0] == '$' {
		n := nameTestLength(rest[1:])
		if n == 0 || bytes.IndexByte(rest[1:1+n], '*') >= 0 {
			return 0, 0, `expected a name right after "$"`
		}
		return tokenVariable, 1 + n, ""
	}
	if n := numberLength(rest); n > 0 {
		return tokenNumber, n, ""
	}
	if n := nameTestLength(rest); n > 0 {
		return tokenName, n, ""
	}
	for _, foreign := range foreignSymbols {
		if hasPrefix(rest, foreign.text) {
			return 0, 0, fmt.Sprintf("unexpected %q; %s", foreign.text, foreign.advice)
		}
	}
	for _, symbol := range symbols {
		if hasPrefix(rest, symbol) {
			return tokenSymbol, len(symbol), ""
		}
	}
	if rest[0] == '!' {
		return 0, 0, `unexpected "!"; write not(...) or "!="`
	}
	_, size := utf8.DecodeRune(rest)
	return 0, 0, fmt.Sprintf("unexpected %q", rest[:size])
}

func scanLiteral(rest []byte) (length int, problem string) {
	for length < len(rest) && rest[length] == rest[0] {
		n := bytes.IndexByte(rest[length+1:], rest[0])
		if n < 0 {
			return 0, fmt.Sprintf("this quote is never closed; add %c at the end of the text, and double any inside it", rest[0])
		}
		length += n + 2
	}
	if !utf8.Valid(rest[:length]) {
		return 0, "the quoted text is not valid UTF-8"
	}
	return length, ""
}

func unquote(literal string) string {
	mark := literal[:1]
	return strings.ReplaceAll(literal[1:len(literal)-1], mark+mark, mark)
}

func numberLength(rest []byte) int {
	n := skipDigits(rest, 0)
	if hasPrefix(rest[n:], ".") {
		if n = skipDigits(rest, n+1); n == 1 {
			return 0
		}
	}
	if n == 0 || n == len(rest) || rest[n] != 'e' && rest[n] != 'E' {
		return n
	}
	exponent := n + 1
	if hasPrefix(rest[exponent:], "+") || hasPrefix(rest[exponent:], "-") {
		exponent++
	}
	if end := skipDigits(rest, exponent); end > exponent {
		return end
	}
	return n
}

func skipDigits(text []byte, at int) int {
	for at < len(text) && text[at]-'0' <= 9 {
		at++
	}
	return at
}

func nameTestLength(rest []byte) int {
	n := namePartLength(rest)
	if n > 0 && hasPrefix(rest[n:], ":") {
		if local := namePartLength(rest[n+1:]); local > 0 {
			return n + 1 + local
		}
	}
	return n
}

// namePartLength measures a star or a name without a colon.
func namePartLength(rest []byte) int {
	if hasPrefix(rest, "*") {
		return 1
	}
	part, _, _ := bytes.Cut(rest[:xmlchar.NameLength(rest)], []byte(":"))
	return len(part)
}

func hasPrefix(text []byte, prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
