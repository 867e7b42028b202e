package validate

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// selected is what the identity constraints make of the elements at one place. The element that declares
// a constraint is its scope, and one that its selector selects is a target.
type selected struct {
	scopes             []*model.Identity
	targets, fields    []selection
	paths              []partialPath
	hasAttributeFields bool
	isOverLimit        bool
}

// A constraint whose scope nests in itself has paths for each level, so memory would grow with the square of
// the depth. This allows some hundreds of levels, in about 10 MB.
const maxPaths, pathsPerIdentity = 512, 16

// partialPath is a path of a selector or field, whose first steps have matched down to some place.
type partialPath struct {
	selection // its field is inSelector for a selector's
	path      *model.Path
	matched   int
}

const inSelector = -1

func (s *selected) hasEvents() bool {
	return len(s.scopes)+len(s.targets)+len(s.fields) > 0 || s.hasAttributeFields || s.isOverLimit
}

func (s *selected) child(name model.Name, decl *model.Element, depth int32) selected {
	next := selected{scopes: decl.Identities}
	for _, p := range s.paths {
		if p.matched == 0 && p.path.Descend {
			next.arrive(p, depth)
		}
		if p.matched < len(p.path.Steps) && p.path.Steps[p.matched].Matches(name) {
			p.matched++
			next.arrive(p, depth)
		}
	}
	for _, identity := range decl.Identities {
		next.begin(&identity.Selector, selection{identity: identity, scope: depth, field: inSelector}, depth)
	}
	return next
}

func (s *selected) begin(paths *model.Selection, of selection, depth int32) {
	for i := range paths.Paths {
		s.arrive(partialPath{selection: of, path: &paths.Paths[i]}, depth)
	}
}

// arrive adds a path that has come as far as this place.
func (s *selected) arrive(p partialPath, depth int32) {
	s.paths = append(s.paths, p)
	switch target := (selection{identity: p.identity, scope: p.scope, target: depth}); {
	case p.matched < len(p.path.Steps):
	case p.path.Attribute != nil:
		s.hasAttributeFields = true
	case p.field != inSelector:
		if !slices.Contains(s.fields, p.selection) {
			s.fields = append(s.fields, p.selection)
		}
	case !slices.Contains(s.targets, target):
		s.targets = append(s.targets, target)
		for i := range p.identity.Fields {
			target.field = int32(i)
			s.begin(&p.identity.Fields[i], target, depth)
		}
	}
}

func (s *selected) attributeFields(name model.Name) (fields []selection) {
	for _, p := range s.paths {
		if p.matched == len(p.path.Steps) && p.path.Attribute != nil && p.path.Attribute.Matches(name) &&
			!slices.Contains(fields, p.selection) {
			fields = append(fields, p.selection)
		}
	}
	return fields
}

func (c *checker) logEach(at event, kind eventKind, selections []selection) {
	for _, one := range selections {
		at.kind, at.selection = kind, one
		c.log.add(at, nil, nil)
	}
}

func (c *checker) startSelections(n *xmlscan.Node, p *place) {
	at := c.at(n, p.depth)
	for _, identity := range p.scopes {
		c.logEach(at, scopeStarts, []selection{{identity: identity, scope: p.depth}})
	}
	c.logEach(at, targetStarts, p.targets)
}

func (c *checker) endSelections(f *frame, at event) {
	p := f.place
	if f.isNil || p.typ.value != nil && f.isLost {
		c.logEach(at, fieldIsNil, p.fields)
	} else if p.typ.value == nil {
		c.logEach(at, fieldIsComplex, p.fields)
	}
	c.logEach(at, targetEnds, p.targets)
	if len(p.scopes) > 0 {
		c.logEach(at, scopeEnds, []selection{{scope: p.depth}})
	}
	if p.depth == 1 {
		c.logEach(at, rootEnds, []selection{{}})
	}
}

// noteCompleteKeys follows a child of a scope. Once the content model has left a key's targets behind, as it
// does a file's master data, a reference can be judged where it stands, and need not be kept.
func (c *checker) noteCompleteKeys(f *frame, n *xmlscan.Node, child model.Name) {
	p := f.place
	if f.isLost || f.at == f.keysCheckedAt || f.at < 0 || p.typ.content != byMachine || !c.isNeverNested(p.decl) {
		return
	}
	f.keysCheckedAt = f.at
	for _, identity := range p.scopes {
		mayFollow := func(path model.Path) bool {
			if path.Descend || len(path.Steps) == 0 {
				return true
			}
			return path.Steps[0].Matches(child) ||
				p.typ.machine.MayFollow(f.at, func(term model.Term) bool { return mayMatch(term, path.Steps[0]) })
		}
		if identity.Kind != model.KeyRef && !slices.ContainsFunc(identity.Selector.Paths, mayFollow) {
			c.logEach(c.at(n, p.depth), keyIsComplete, []selection{{identity: identity, scope: p.depth}})
		}
	}
}

// mayMatch reports whether a term takes some element that passes a test.
func mayMatch(term model.Term, test model.NameTest) bool {
	if wildcard, ok := term.(*model.Wildcard); ok {
		return test.AnySpace || wildcard.Allows(test.Name.Space)
	}
	passes := func(e *model.Element) bool { return test.Matches(e.Name) }
	return passes(term.(*model.Element)) || slices.ContainsFunc(term.(*model.Element).Substitutes, passes)
}

// isNeverNested reports whether an element can only be a root, so that none inside it adds to its keys.
func (c *checker) isNeverNested(decl *model.Element) bool {
	never, isKnown := c.neverNested[decl]
	if isKnown {
		return never
	}
	seen := map[*model.Group]bool{}
	var takesIt func(p *model.Particle) bool
	takesIt = func(p *model.Particle) bool {
		group, isGroup := p.Term.(*model.Group)
		if !isGroup {
			inner, isElement := p.Term.(*model.Element)
			return c.declarationIn(p.Term, decl.Name) == decl || isElement && inner.Type == c.schema.AnyType ||
				!isElement && p.Term.(*model.Wildcard).Process != model.Skip
		}
		wasSeen := seen[group]
		seen[group] = true
		return !wasSeen && slices.ContainsFunc(group.Particles, takesIt)
	}
	never = decl.Global && !slices.ContainsFunc(c.schema.AllComplexTypes, func(t *model.ComplexType) bool {
		return t != c.schema.AnyType && t.Particle != nil && takesIt(t.Particle)
	})
	c.neverNested[decl] = never
	return never
}
