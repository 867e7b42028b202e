// Package load reads XML Schema 1.0 documents into the components of package model.
//
// It works in three steps: each file becomes a tree that is checked against the grammar of XSD, the files' global
// declarations go into one table, and each declaration is then built once. Time and memory are linear in the text
// and in the limits below. Files come only from the file system that Load is given; a URL is never fetched.
//
// Like libxml2, it does not check that a restriction's content is a subset of its base's, since published
// schemas break that rule. A type allows what its own content says.
package load

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// Limits on a schema, all of its files together. UBL 2.2's invoice has 3 MB, 80,000 tags and 14 files.
const (
	maxBytes = 64 << 20
	maxTags  = 2_000_000
	maxFiles = 5_000
	// maxDepth bounds nested tags, and chains of groups, base types and substitution groups. It is libxml2's for tags.
	maxDepth = 256
	// maxParticles bounds one content model with its groups written out, and the members of one union likewise.
	maxParticles = 100_000
	// maxExpansion bounds the particles, attributes and substitutes of all components, with what they inherit.
	maxExpansion = 5_000_000
)

// Load reads the named files, and those that they include, import or redefine by a relative path.
// The first is the main one; the others supply imports by their namespace. A fault is a *model.Error.
func Load(fsys fs.FS, files ...string) (*model.Schema, error) {
	if len(files) == 0 {
		return nil, errors.New("no schema file is named")
	}
	l := newLoader(fsys)
	l.readAll(files)
	if l.err == nil {
		l.buildAll()
	}
	if l.err != nil {
		return nil, l.err
	}
	return l.schema, nil
}

// loader keeps the first fault and goes on with stand-ins, so that each step need not test for one.
type loader struct {
	schema *model.Schema
	err    *model.Error
	fileSet

	globals  map[symbol]*node
	declared []*node // the global declarations in order, with those that are redefined

	types           map[*node]model.Type
	unfilled        map[*model.ComplexType]*node
	elements        map[*node]*model.Element
	attributes      map[*node]*model.Attribute
	groups          map[*node]*model.Group
	attributeGroups map[*node]*attributeSet
	identities      map[model.Name]*model.Identity
	groupSizes      map[*model.Group]size
	typeSizes       map[model.Type]size

	// queue holds the work that may lead back to a component in progress without being a faulty cycle.
	queue     []func()
	keyRefs   []keyRef
	depth     int
	expansion int
}

func newLoader(fsys fs.FS) *loader {
	l := &loader{
		schema: &model.Schema{
			Elements:   map[model.Name]*model.Element{},
			Attributes: map[model.Name]*model.Attribute{},
			Types:      map[model.Name]model.Type{},
			Notations:  map[model.Name]*model.Notation{},
			Prefixes:   map[string]string{},
		},
		fileSet:         newFileSet(fsys),
		globals:         map[symbol]*node{},
		types:           map[*node]model.Type{},
		unfilled:        map[*model.ComplexType]*node{},
		elements:        map[*node]*model.Element{},
		attributes:      map[*node]*model.Attribute{},
		groups:          map[*node]*model.Group{},
		attributeGroups: map[*node]*attributeSet{},
		identities:      map[model.Name]*model.Identity{},
		groupSizes:      map[*model.Group]size{},
		typeSizes:       map[model.Type]size{},
	}
	addBuiltinTypes(l.schema)
	return l
}

func (l *loader) failAt(at model.Pos, format string, args ...any) {
	if l.err == nil {
		l.err = &model.Error{Pos: at, Message: fmt.Sprintf(format, args...)}
	}
}

func (l *loader) fail(n *node, format string, args ...any) { l.failAt(n.pos(), format, args...) }

func (l *loader) buildAll() {
	for _, n := range l.declared {
		l.buildGlobal(n)
		for i := 0; i < len(l.queue) && l.err == nil; i++ {
			l.queue[i]()
		}
		if l.err != nil {
			return
		}
		l.queue = l.queue[:0]
	}
	l.resolveKeyRefs()
	l.findSubstitutes()
	if l.err == nil {
		l.checkValues()
	}
}

func (l *loader) buildGlobal(n *node) {
	name := n.globalName()
	switch n.kind {
	case "element":
		l.schema.Elements[name] = l.element(n)
	case "attribute":
		l.schema.Attributes[name] = l.attribute(n)
	case "simpleType", "complexType":
		if t := l.typeOf(n); l.globals[n.symbol()] == n {
			l.schema.Types[name] = t
		}
	case "group":
		l.namedGroup(n)
	case "attributeGroup":
		l.attributeGroup(n)
	case "notation":
		l.schema.Notations[name] = &model.Notation{
			Name: name, Public: n.get("public"), System: n.get("system"), Pos: n.pos(),
		}
	}
}

// enter starts on a definition that may not depend on itself. If it returns true, leave must follow.
func (l *loader) enter(n *node) bool {
	switch {
	case n.isOpen:
		l.fail(n, "%s is defined in terms of itself", n)
	case l.depth >= maxDepth:
		l.failTooDeep(n)
	}
	if l.err != nil {
		return false
	}
	n.isOpen = true
	l.depth++
	return true
}

func (l *loader) leave(n *node) {
	n.isOpen = false
	l.depth--
}

func (l *loader) failTooDeep(n *node) {
	l.fail(n, "definitions are nested more than %d deep, which is the limit", maxDepth)
}

// size measures a group or a type with all that it refers to written out.
type size struct{ parts, depth int }

// include adds a part, one level down.
func (s *size) include(part size) {
	s.parts = min(s.parts+part.parts+1, maxParticles+1)
	s.depth = max(s.depth, part.depth+1)
}

func (l *loader) checkSize(n *node, s size) {
	if s.depth > maxDepth {
		l.failTooDeep(n)
	}
	if s.parts > maxParticles {
		l.fail(n, "%s has more than %d parts once it is written out, which is the limit", n, maxParticles)
	}
}

// expand counts parts towards maxExpansion.
func (l *loader) expand(at model.Pos, parts int) {
	if l.expansion += parts; l.expansion > maxExpansion {
		l.failAt(at, "the schema has more than %d parts once its groups and base types are written out, "+
			"which is the limit", maxExpansion)
	}
}
