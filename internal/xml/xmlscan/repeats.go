package xmlscan

import "bytes"

// repeatedAttribute takes an attribute whose name the tag has had before. Both become nodes.
func (s *Scanner) repeatedAttribute(sh *shape, index int) bool {
	a := &s.attrs[index]
	s.tag.isBlemished = true
	if !s.tolerate(RepeatedAttribute, a.pos) {
		return s.fail(a.pos, "<%s> has the attribute %s twice; delete one", sh.name.Raw, string(a.name))
	}
	if !a.shapesElement() {
		return true
	}
	// xsi:nil and xml:space say what the element is, so they can have only one value.
	for i := index - 1; ; i-- {
		before := &s.attrs[i]
		if before.known == nil || before.known.lastTag != a.known.lastTag {
			continue
		}
		return bytes.Equal(s.appendValue(nil, before), s.appendValue(nil, a)) ||
			s.fail(a.pos, "<%s> has the attribute %s twice, with different values; delete one", sh.name.Raw, string(a.name))
	}
}

// dropRepeatedBindings leaves one declaration of each prefix, unless they disagree.
func (s *Scanner) dropRepeatedBindings(name *Name, pos int) bool {
	kept, seen := name.Bindings[:0], map[string]bool{}
	for _, b := range name.Bindings {
		if s.options.Strict && seen[b.Prefix] || name.scope.uris[b.Prefix] != b.URI {
			return s.fail(pos, "<%s> declares the same namespace prefix twice; delete one %s", name.Raw, b.attributeName())
		}
		if !seen[b.Prefix] {
			kept, seen[b.Prefix] = append(kept, b), true
		}
	}
	name.Bindings, name.rebinds = kept, true
	return true
}

func (b Binding) attributeName() string {
	if b.Prefix == "" {
		return "xmlns"
	}
	return "xmlns:" + b.Prefix
}

// markRepeatedBindings marks each declaration in the tag but the first of its prefix.
func (s *Scanner) markRepeatedBindings() {
	seen := map[string]bool{}
	for _, a := range s.attrs {
		if prefix, ok := boundPrefix(a.name); ok {
			if seen[string(prefix)] {
				s.tolerate(RepeatedAttribute, a.pos)
			}
			seen[string(prefix)] = true
		}
	}
}
