package engine

func (l *library) checkMatches(e *expr) (int, error) { return l.regexps.check(e, 2) }

func (l *library) matches(c *compiler, e *expr) booleanFunc {
	value, pattern := c.text(e.args[0]), l.regexps.compile(c, e, 2)
	return func(m *machine, at node) bool {
		text, re := value(m, at), pattern.get(m, at)
		return !m.stopped && re.Match(text)
	}
}

func (l *library) checkReplace(e *expr) (int, error) {
	re, isLiteral, err := l.regexps.literal(e, 3)
	if !isLiteral || err != nil {
		return 1, err
	}
	if _, err = re.AppendReplaced(nil, nil, nil); err != nil {
		return 1, err
	}
	_, err = re.AppendReplaced(nil, nil, []byte(e.args[2].text))
	return 2, err
}

func (l *library) replace(c *compiler, e *expr) textFunc {
	value, pattern, with, slot := c.text(e.args[0]), l.regexps.compile(c, e, 3), c.text(e.args[2]), claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		if text, re, replacement := value(m, at), pattern.get(m, at), with(m, at); !m.stopped {
			if replaced, err := re.AppendReplaced(m.buffers[slot][:0], text, replacement); m.succeeds(err) {
				return m.keep(slot, replaced)
			}
		}
		return nil
	}
}

func (l *library) checkTokenize(e *expr) (int, error) {
	if len(e.args) == 1 {
		return 0, nil
	}
	re, isLiteral, err := l.regexps.literal(e, 2)
	if isLiteral && err == nil {
		_, err = re.AppendTokens(nil, nil)
	}
	return 1, err
}

// tokenize splits at white space if it has no pattern.
func (l *library) tokenize(c *compiler, e *expr) nodesFunc {
	value, slot, store := c.text(e.args[0]), claim(&c.slots.lists), claim(&c.slots.values)
	split := func(m *machine, _ node, text []byte) [][]byte { return words(m, text) }
	if len(e.args) > 1 {
		pattern := l.regexps.compile(c, e, 2)
		split = func(m *machine, at node, text []byte) [][]byte {
			re := pattern.get(m, at)
			if m.stopped {
				return nil
			}
			tokens, err := re.AppendTokens(m.tokens[:0], text)
			m.succeeds(err)
			m.tokens = tokens
			return tokens
		}
	}
	return func(m *machine, at node) []node {
		values, list := &m.values[store], m.lists[slot][:0]
		values.Reset()
		for _, token := range split(m, at, value(m, at)) {
			list = values.appendValue(list, token)
		}
		return m.keepList(slot, list)
	}
}

// words is bytes.Fields for XML's white space, without the allocation.
func words(m *machine, text []byte) [][]byte {
	words := m.tokens[:0]
	for from, to := 0, 0; from < len(text); from = to + 1 {
		for to = from; to < len(text) && text[to] > ' '; {
			to++
		}
		if to > from {
			words = append(words, text[from:to])
		}
	}
	m.tokens = words
	return words
}
