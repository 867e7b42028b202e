package load

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

// symbol names a global declaration. Simple and complex types share the kind "type".
type symbol struct {
	kind string
	name model.Name
}

func (n *node) globalName() model.Name { return model.Name{Space: n.file.space, Local: n.get("name")} }

func (n *node) symbol() symbol {
	if n.kind == "simpleType" || n.kind == "complexType" {
		return symbol{"type", n.globalName()}
	}
	return symbol{n.kind, n.globalName()}
}

// declaredName gives the name of an element or attribute, which has a namespace if it is global or qualified.
func (n *node) declaredName() model.Name {
	form := n.get("form")
	if form == "" {
		form = n.file.root.get(n.kind + "FormDefault")
	}
	if n.isGlobal() || form == "qualified" {
		return n.globalName()
	}
	return model.Name{Local: n.get("name")}
}

func (l *loader) declare(n *node) {
	s := n.symbol()
	switch first := l.globals[s]; {
	case s.kind == "type" && l.schema.Types[s.name] != nil:
		// The schema for schemas spells out the built-in types.
	case first == nil:
		l.globals[s] = n
		l.declared = append(l.declared, n)
	case !n.file.yields:
		l.fail(n, "%s is already declared at %s", n, first.pos())
	}
}

func (l *loader) redefine(redefine *node) {
	for _, n := range redefine.children {
		n.original = l.globals[n.symbol()]
		if n.original == nil || n.original.kind != n.kind {
			l.fail(n, "%s cannot be redefined: %s does not declare it", n, redefine.get("schemaLocation"))
			return
		}
		if n.symbol().kind == "type" {
			if step := n.derivation(); step == nil || !step.has("base") ||
				l.qualify(step, step.get("base")) != n.globalName() {
				l.fail(n, "%s is redefined, so its base must be itself", n)
			}
		}
		l.globals[n.symbol()] = n
		l.declared = append(l.declared, n)
	}
}

// derivation gives a type's <restriction> or <extension>, or nil.
func (n *node) derivation() *node {
	if content := n.child("simpleContent", "complexContent"); content != nil {
		return content.children[0]
	}
	return n.child("restriction")
}

// qualify resolves a QName that is written at a node.
func (l *loader) qualify(n *node, text string) model.Name {
	prefix, local, hasPrefix := strings.Cut(text, ":")
	if !hasPrefix {
		prefix, local = "", text
	}
	space, ok := n.bindings.Lookup(prefix)
	switch {
	case !isNCName(local) || hasPrefix && prefix == "":
		l.fail(n, "%q is not a qualified name", text)
	case !ok:
		l.fail(n, "the prefix of %q is not declared", text)
	case space == "" && n.file.isChameleon:
		space = n.file.space
	}
	return model.Name{Space: space, Local: local}
}

// find gives the global declaration that a node refers to, or nil after a fault.
func (l *loader) find(n *node, kind, text string) *node {
	s := symbol{kind, l.qualify(n, text)}
	found := l.globals[s]
	space := s.name.Space
	switch {
	case l.err != nil:
		return nil
	case found == nil:
		l.fail(n, "the %s %q is not declared%s", kind, text, l.whyMissing(s))
		return nil
	case space != n.file.space && space != model.XSD && !slices.Contains(n.file.imports, space):
		l.fail(n, "%q is in %s, which this file does not import", text, spaceName(space))
		return nil
	case found.original == nil:
		return found
	}
	// In a redefinition, a group's own name and a type's own base mean what is being redefined.
	top := n
	for !top.isGlobal() {
		top = top.parent
	}
	if top.original != nil && top.symbol() == s && (kind != "type" || top.derivation() == n) {
		return top.original
	}
	return found
}

// whyMissing gives the end of the message about an undeclared name.
func (l *loader) whyMissing(s symbol) string {
	space := s.name.Space
	if why, ok := l.missing[space]; ok && !l.spaces[space] {
		return ": " + why + "; name the file for " + spaceName(space) + " as a further schema"
	}
	var near []string
	if space == model.XSD && s.kind == "type" {
		switch s.name.Local {
		case "anyAtomicType", "dateTimeStamp", "dayTimeDuration", "yearMonthDuration", "error":
			return ": it " + needs11
		}
		for _, t := range l.schema.AllSimpleTypes {
			if t.Builtin {
				near = append(near, t.Name.Local)
			}
		}
	}
	for _, n := range l.declared {
		switch other := n.symbol(); {
		case other.kind != s.kind:
		case other.name.Local == s.name.Local:
			return " in " + spaceName(space) + ", but there is one in " + spaceName(other.name.Space)
		case other.name.Space == space:
			near = append(near, other.name.Local)
		}
	}
	if !l.spaces[space] && space != model.XSD {
		return ": no file of the schema is for " + spaceName(space)
	}
	return suggest.Hint(s.name.Local, near)
}

// derivations reads block or final, or else the document's default for it. Only those in allowed apply.
func (l *loader) derivations(n *node, attribute string, allowed model.Derivation) model.Derivation {
	known := allowed
	if !n.has(attribute) {
		n, attribute, known = n.file.root, attribute+"Default", ^model.Derivation(0)
	}
	value := n.get(attribute)
	if value == "#all" {
		return allowed
	}
	var set model.Derivation
	for word := range strings.FieldsSeq(value) {
		way := derivationNamed(word)
		if way&known == 0 {
			l.fail(n, "%s on <%s> cannot list %q", attribute, n.kind, word)
		}
		set |= way
	}
	return set & allowed
}

func derivationNamed(word string) model.Derivation {
	switch word {
	case "extension":
		return model.ByExtension
	case "restriction":
		return model.ByRestriction
	case "substitution":
		return model.BySubstitution
	case "list":
		return model.ByList
	case "union":
		return model.ByUnion
	}
	return 0
}
