package xpath

import (
	"fmt"
	"strings"
)

// SyntaxError says why text is not an expression. Offset counts bytes from its start.
type SyntaxError struct {
	Offset  int
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// foreignWords gives our operator for each word that SQL or XPath 2 would have.
var foreignWords = [...][2]string{
	{"and", "and"}, {"or", "or"}, {"div", "div"}, {"mod", "mod"}, {"union", "|"},
	{"eq", "="}, {"ne", "!="}, {"lt", "<"}, {"le", "<="}, {"gt", ">"}, {"ge", ">="},
}

func (t token) String() string {
	if t.kind == tokenEnd {
		return "the end of the expression"
	}
	return fmt.Sprintf("%.40q", t.text)
}

func (p *parser) fail(at int, format string, args ...any) {
	if p.err == nil {
		p.err = &SyntaxError{at, fmt.Sprintf(format, args...)}
	}
	p.next = len(p.tokens) - 1
}

func (p *parser) previous() token { return p.tokens[max(p.next-1, 0)] }

// failBeforeOperand reports a token that cannot start the value or step that is due.
func (p *parser) failBeforeOperand(expected string) {
	found, advice := p.peek(), ""
	switch {
	case p.previous().text == "/" && (found.kind == tokenNumber || found.kind == tokenVariable):
		advice = `; to divide, write "div"`
	case p.previous().text == "(" && found.text == ")":
		advice = "; write '' for empty text"
	}
	if p.next > 0 {
		expected += " after " + p.previous().String()
	}
	p.fail(found.at, "expected %s, found %s%s", expected, found, advice)
}

// failAfterOperand reports a token that cannot follow a complete value.
func (p *parser) failAfterOperand(expected string) {
	p.fail(p.peek().at, "expected %s, found %s%s", expected, p.peek(), adviceBetween(p.previous(), p.peek()))
}

func adviceBetween(previous, found token) string {
	for _, word := range foreignWords {
		if strings.EqualFold(found.text, word[0]) {
			return fmt.Sprintf("; write %q", word[1])
		}
	}
	switch {
	case found.kind == tokenEnd, found.text == "then", found.text == "else":
		return ""
	case found.text == ")", found.text == "]":
		return "; it has no opening bracket to match"
	case found.text == ",":
		return `; join text with concat(a, b), and nodes with "|"`
	case previous.text == "if":
		return "; the test needs brackets: if (test) then a else b"
	case previous.text == "not":
		return "; write not(...)"
	case found.kind == tokenVariable && (previous.text == "for" || previous.text == "some" || previous.text == "every" || previous.text == "let"):
		return fmt.Sprintf("; %s is not supported: use a predicate, a stash or a path such as Item/(Qty * Price)", previous)
	case previous.kind == tokenName && strings.HasSuffix(previous.text, "-"):
		return "; to subtract, put a space before the minus"
	case previous.kind == tokenName && found.kind == tokenName:
		return "; a name has no spaces, and fixed text goes in quotes"
	default:
		return ""
	}
}
