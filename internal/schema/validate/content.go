package validate

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/counting"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// moves is what one name does in one content model.
type moves struct {
	likely *model.Element
	from   map[counting.Position][]counting.Edge
	decls  map[counting.Position]*model.Element // by the position that takes it, where that is not likely
	index  int                                  // of its particle in an all group, or -1
}

type movesKey struct {
	typ  *elementType
	name model.Name
}

func (c *checker) movesOf(t *elementType, name model.Name) *moves {
	m := c.moves[movesKey{t, name}]
	if m == nil {
		m = &moves{
			likely: c.likelyDeclaration(t, name),
			from:   map[counting.Position][]counting.Edge{}, decls: map[counting.Position]*model.Element{},
		}
		m.index = slices.IndexFunc(t.all, func(p *model.Particle) bool { return c.declarationIn(p.Term, name) != nil })
		c.moves[movesKey{t, name}] = m
	}
	return m
}

// child takes an element through its parent's content model, and returns its place.
func (c *checker) child(f *frame, n *xmlscan.Node) *place {
	l := c.linkOf(f.place, n)
	if step := &l.quick[f.at&(quickSteps-1)]; step.after == f.at+1 {
		f.at = step.to
		return l.place
	}
	from := f.at
	decl := c.step(f, l)
	if decl == nil {
		// The fault is the parent's, since no later child can be checked against its model.
		c.log.fail(c.at(n, f.place.depth), "%s", c.describeUnexpected(f, c.tape.Names[n.Name]))
		f.isLost, f.at = true, elsewhere
		decl = l.moves.likely
	}
	f.hasChildren = true
	p := c.placeOf(l, decl)
	if parent := f.place; len(parent.scopes) > 0 {
		c.noteCompleteKeys(f, n, l.name)
	} else if from >= 0 && f.at >= 0 && parent.typ.content == byMachine && parent.decl.Value == nil {
		l.quick[from&(quickSteps-1)] = quickStep{from + 1, f.at}
	}
	return p
}

// step returns the declaration that the content model gives a child. If it returns nil, the frame is as it was.
func (c *checker) step(f *frame, l *link) *model.Element {
	switch t := f.place.typ; {
	case f.isLost || t.content == anyRoot:
		return l.moves.likely
	case f.isNil || t.content == noChildren:
		return nil
	case t.content == inAnyOrder:
		if len(f.seen) == 0 {
			f.seen = append(f.seen, make([]bool, len(t.all))...)
		}
		if l.moves.index < 0 || f.seen[l.moves.index] {
			return nil
		}
		f.seen[l.moves.index] = true
		return l.moves.likely
	}
	machine := f.place.typ.machine
	next, isKnown := machine.Step(f.spare[:0], f.currentThreads(), func(from counting.Position) []counting.Edge {
		return c.edges(machine, l, from)
	})
	if f.isAmbiguous = !isKnown; len(next) == 0 {
		return nil
	}
	f.threads, f.spare, f.at = next, f.threads, elsewhere
	if len(next) == 1 {
		f.at = next[0]
	}
	if decl := l.moves.decls[next[0]]; decl != nil {
		return decl
	}
	return l.moves.likely
}

func (f *frame) currentThreads() counting.Threads {
	if f.at != elsewhere {
		f.threads = append(f.threads[:0], f.at)
	}
	return f.threads
}

func (c *checker) edges(machine *counting.Machine[model.Term], l *link, from counting.Position) []counting.Edge {
	edges, isKnown := l.moves.from[from]
	if isKnown {
		return edges
	}
	edges = machine.Edges(from, func(term model.Term) bool { return c.declarationIn(term, l.name) != nil })
	for _, e := range edges {
		if decl := c.declarationIn(machine.Leaf(e.To), l.name); decl != l.moves.likely {
			l.moves.decls[e.To] = decl
		}
	}
	l.moves.from[from] = edges
	c.remembered++
	return edges
}

// checkComplete checks that no child is missing at an element's end.
func (c *checker) checkComplete(f *frame, at event) {
	t := f.place.typ
	var missing []model.Term
	if t.content == inAnyOrder {
		if len(f.seen) == 0 && t.complex.Particle.Min == 0 {
			return
		}
		if missing = f.unseen(1); len(missing) == 0 {
			return
		}
	} else if t.machine.IsComplete(f.currentThreads()) {
		return
	} else {
		missing = t.machine.Expected(f.currentThreads())
	}
	at.pos = at.found
	c.log.fail(at, "<%s> ends too soon; expected %s", f.name.Raw, describeTerms(missing, f.name, nil))
}

// unseen lists the elements of an all group that have not come, and that must occur so many times.
func (f *frame) unseen(least int) (terms []model.Term) {
	for i, p := range f.place.typ.all {
		if p.Min >= least && (len(f.seen) == 0 || !f.seen[i]) {
			terms = append(terms, p.Term)
		}
	}
	return terms
}
