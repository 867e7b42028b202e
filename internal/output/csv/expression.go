package csv

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// operators stand between the operands of a formula, in Excel or LibreOffice.
const operators = "+-*/^&=<>%,;:()@{}~#"

type operandPatterns struct{ number, reference, sheet *regexp.Regexp }

var patterns = sync.OnceValue(func() operandPatterns {
	const (
		name    = `[\pL\pN\pM_.$\[\]]+`
		cell    = `\$?[A-Za-z]{1,3}\$?\d{1,7}`
		columns = `\$?[A-Za-z]{1,3}:\$?[A-Za-z]{1,3}`
		rows    = `\$\d+:\$?\d+|\d+:\$\d+` // without a $, it is more likely a time
	)
	return operandPatterns{
		number:    regexp.MustCompile(`^(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`),
		reference: regexp.MustCompile(`^(?:` + cell + `|` + columns + `|` + rows + `|R\d+C\d+)\b`),
		// Sheet2!A1 and 'My sheet'!A1, and LibreOffice's Sheet2.A1 and 'file:///a.ods'#$Sheet2.A1.
		sheet: regexp.MustCompile(`^(?:'(?:[^']|'')*'(?:!|[.#]\$?[A-Za-z'])|` + name + `![\pL\pN$_]|` +
			name + `\.\$?[A-Z]{1,3}\$?\d{1,7}\b|\$` + name + `\.` + cell + `)`),
	}
})

// expression counts what text holds when it is read as a formula.
type expression struct {
	references, texts, numbers int
	// words are neither cells nor calls. A new sheet defines no names, so they give an error.
	words int
	// calls are names before a bracket, with white space between.
	calls, capitalCalls int
}

// readsAsFormula reports whether text, which starts with '+', '-' or '@', is
// operands joined by operators, and refers to a cell or calls a function.
// Prose is not: it has two words in a row, or words that name nothing.
func readsAsFormula(text []byte) bool {
	if !bytes.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == '$' }) || isHandle(text) {
		return false
	}
	var e expression
	for rest := skipOperators(text); len(rest) > 0; rest = skipOperators(rest) {
		if patterns().sheet.Match(rest) {
			return true
		}
		if rest = e.operand(rest); rest == nil {
			return false
		}
	}
	switch {
	case e.calls == 0:
		return e.references > 0 && e.words == 0
	case e.references+e.texts > 0:
		return true
	case e.words > 0: // a remark, as in "@kim (home)"
		return false
	case len(bytes.TrimLeftFunc(text[1:], isBlank)) < len(text[1:]): // an item of a list, as in "- VAT (21%)"
		return e.capitalCalls > 0 && e.numbers != 1
	}
	return e.capitalCalls > 0 || e.numbers != 1
}

// operand counts the operand that starts text. It returns what follows, or nil if a formula could not go on so.
func (e *expression) operand(text []byte) (rest []byte) {
	name := text[:len(text)-len(bytes.TrimLeftFunc(text, isNamePart))]
	if after := bytes.TrimLeftFunc(text[len(name):], isBlank); endsInName(name) && bytes.HasPrefix(after, []byte("(")) {
		if e.calls++; !bytes.ContainsFunc(name, unicode.IsLower) {
			e.capitalCalls++
		}
		return after
	}
	size := len(name)
	if text[0] == '"' {
		e.texts++
		if size = bytes.IndexByte(text[1:], '"') + len(`""`); size < len(`""`) {
			return nil
		}
		if bytes.HasPrefix(text[size:], []byte(`"`)) { // a doubled quote
			return text[size:]
		}
	} else if reference := patterns().reference.Find(text); reference != nil {
		e.references++
		size = len(reference)
		if after := bytes.TrimLeftFunc(text[size:], isBlank); patterns().reference.Match(after) { // an intersection
			return after
		}
	} else if number := patterns().number.Find(text); number != nil {
		e.numbers++
		size = len(number)
	} else if !bytes.EqualFold(name, []byte("true")) && !bytes.EqualFold(name, []byte("false")) {
		e.words++
	}
	end := len(text) - len(bytes.TrimLeftFunc(text[size:], isBlank))
	if size == 0 || end < len(text) && strings.IndexByte(operators, text[end]) < 0 {
		return nil
	}
	return text[end:]
}

func skipOperators(text []byte) []byte {
	return bytes.TrimLeftFunc(text, func(r rune) bool { return isBlank(r) || strings.ContainsRune(operators, r) })
}

func isNamePart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_' || r == '.'
}

// isHandle reports whether text is a name such as @kim99, which only by chance is also the address of a cell.
func isHandle(text []byte) bool {
	return len(text) > 2 && text[0] == '@' && text[2] >= 'a' && text[2] <= 'z' &&
		len(bytes.TrimLeftFunc(text[1:], isNamePart)) == 0
}
