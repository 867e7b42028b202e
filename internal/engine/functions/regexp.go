package functions

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

func (l *Library) checkMatches(e *ir.Expr) (int, error) { return l.regexps.check(e, 2) }

func (l *Library) matches(c *eval.Compiler, e *ir.Expr) eval.BooleanFunc {
	value, pattern := c.Text(e.Args[0]), l.regexps.compile(c, e, 2)
	return func(m *eval.Machine, at eval.Node) bool {
		text, re := value(m, at), pattern.get(m, at)
		return !m.Stopped && re.Match(text)
	}
}

func (l *Library) checkReplace(e *ir.Expr) (int, error) {
	re, isLiteral, err := l.regexps.literal(e, 3)
	if !isLiteral || err != nil {
		return 1, err
	}
	_, err = re.AppendReplaced(nil, nil, nil)
	if err != nil {
		return 1, err
	}
	_, err = re.AppendReplaced(nil, nil, []byte(e.Args[2].Text))
	return 2, err
}

func (l *Library) replace(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	value := c.Text(e.Args[0])
	pattern := l.regexps.compile(c, e, 3)
	with := c.Text(e.Args[2])
	slot := eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		text := value(m, at)
		re := pattern.get(m, at)
		replacement := with(m, at)
		if !m.Stopped {
			if replaced, err := re.AppendReplaced(m.Buffers[slot][:0], text, replacement); m.Succeeds(err) {
				return m.Keep(slot, replaced)
			}
		}
		return nil
	}
}

func (l *Library) checkTokenize(e *ir.Expr) (int, error) {
	if len(e.Args) == 1 {
		return 0, nil
	}
	re, isLiteral, err := l.regexps.literal(e, 2)
	if isLiteral && err == nil {
		_, err = re.AppendTokens(nil, nil)
	}
	return 1, err
}

// tokenize splits at white space if it has no pattern.
func (l *Library) tokenize(c *eval.Compiler, e *ir.Expr) eval.NodesFunc {
	value := c.Text(e.Args[0])
	slot := eval.Claim(&c.Slots.Lists)
	store := eval.Claim(&c.Slots.Values)
	split := func(m *eval.Machine, _ eval.Node, text []byte) [][]byte { return words(m, text) }
	if len(e.Args) > 1 {
		pattern := l.regexps.compile(c, e, 2)
		split = func(m *eval.Machine, at eval.Node, text []byte) [][]byte {
			re := pattern.get(m, at)
			if m.Stopped {
				return nil
			}
			tokens, err := re.AppendTokens(m.Tokens[:0], text)
			m.Succeeds(err)
			m.Tokens = tokens
			return tokens
		}
	}
	return func(m *eval.Machine, at eval.Node) []eval.Node {
		values, list := &m.Values[store], m.Lists[slot][:0]
		values.Reset()
		for _, token := range split(m, at, value(m, at)) {
			list = values.AppendValue(list, token)
		}
		return m.KeepList(slot, list)
	}
}

// words is bytes.Fields for XML's white space, without the allocation.
func words(m *eval.Machine, text []byte) [][]byte {
	words := m.Tokens[:0]
	for from, to := 0, 0; from < len(text); from = to + 1 {
		for to = from; to < len(text) && (text[to] > ' ' || !xmlchar.IsSpace(text[to])); {
			to++
		}
		if to > from {
			words = append(words, text[from:to])
		}
	}
	m.Tokens = words
	return words
}
