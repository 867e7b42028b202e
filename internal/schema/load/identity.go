package load

import (
	"strings"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// keyRef is a keyref whose key may not have been built yet.
type keyRef struct {
	identity *model.Identity
	node     *node
}

func (l *loader) identity(n *node) *model.Identity {
	c := &model.Identity{Name: n.globalName(), Kind: model.IdentityKind(n.kind), Pos: n.pos()}
	c.Selector = l.selection(n.children[0])
	for _, field := range n.children[1:] {
		c.Fields = append(c.Fields, l.selection(field))
	}
	if first := l.identities[c.Name]; first != nil {
		l.fail(n, "an identity constraint named %q is already declared at %s", c.Name.Local, first.Pos)
	}
	l.identities[c.Name] = c
	l.schema.AllIdentities = append(l.schema.AllIdentities, c)
	if c.Kind == model.KeyRef {
		l.keyRefs = append(l.keyRefs, keyRef{c, n})
	}
	return c
}

func (l *loader) resolveKeyRefs() {
	for _, ref := range l.keyRefs {
		n, name := ref.node, ref.node.get("refer")
		key := l.identities[l.qualify(n, name)]
		switch {
		case key == nil || key.Kind == model.KeyRef:
			l.fail(n, "%s refers to %q, which is not a key or a unique", n, name)
		case len(key.Fields) != len(ref.identity.Fields):
			l.fail(n, "%s and %q differ in their number of fields", n, name)
		}
		ref.identity.Refer = key
	}
}

// Selection ::= Path ('|' Path)*
func (l *loader) selection(n *node) model.Selection {
	s := model.Selection{Text: n.get("xpath"), Pos: n.pos()}
	for text := range strings.SplitSeq(s.Text, "|") {
		path, ok := l.path(n, text)
		if !ok {
			l.fail(n, "a %s cannot be %q: it takes only names and * with /, | and a leading .//, "+
				"and a field may end in an attribute", n.kind, s.Text)
		}
		s.Paths = append(s.Paths, path)
	}
	return s
}

// Path ::= ('.//')? (Step '/')* (Step | Attribute)
// Step ::= '.' | ('child::')? NameTest
// Attribute ::= ('@' | 'attribute::') NameTest
func (l *loader) path(n *node, text string) (path model.Path, ok bool) {
	steps := strings.Split(text, "/")
	if len(steps) > 2 && strings.TrimSpace(steps[0]) == "." && steps[1] == "" {
		path.Descend = true
		steps = steps[2:]
	}
	for i, step := range steps {
		step = strings.TrimSpace(step)
		if step == "." {
			continue
		}
		axis := "child"
		if name, isAttribute := strings.CutPrefix(step, "@"); isAttribute {
			axis, step = "attribute", name
		} else if before, name, hasAxis := strings.Cut(step, "::"); hasAxis {
			axis, step = strings.TrimSpace(before), name
		}
		test, isTest := l.nameTest(n, strings.TrimSpace(step))
		switch {
		case isTest && axis == "child":
			path.Steps = append(path.Steps, test)
		case isTest && axis == "attribute" && n.kind == "field" && i == len(steps)-1:
			path.Attribute = &test
		default:
			return path, false
		}
	}
	return path, true
}

// NameTest ::= '*' | NCName ':' '*' | QName
//
// A name without a prefix is in no namespace, whatever the default is.
func (l *loader) nameTest(n *node, text string) (test model.NameTest, ok bool) {
	prefix, local, hasPrefix := strings.Cut(text, ":")
	if !hasPrefix {
		return model.NameTest{Name: model.Name{Local: text}, AnySpace: text == "*", AnyLocal: text == "*"},
			text == "*" || isNCName(text)
	}
	if !isNCName(prefix) || local != "*" && !isNCName(local) {
		return test, false
	}
	space, isDeclared := n.bindings.Lookup(prefix)
	if !isDeclared {
		l.fail(n, "the prefix of %q is not declared", text)
	}
	return model.NameTest{Name: model.Name{Space: space, Local: local}, AnyLocal: local == "*"}, true
}
