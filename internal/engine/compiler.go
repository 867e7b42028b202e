package engine

import (
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// compiler turns exprs into functions. As it goes it marks, on their places,
// what the scanner must keep and the stitcher must fold.
type compiler struct {
	signatures      map[string]*signature
	implementations map[string]*implementation
	slots           slots
	folds           []*fold
	loops           map[*scope]*loop
	// rate is what changes between two evaluations of the expression at hand.
	rate      dependency
	functions functionsOf
	explained *explained // nil unless explaining
	notes     *notes
	// keepsXML is set if a copy may have to say where it was.
	keepsXML bool
	// makesKeys is set if generate-id() is called.
	makesKeys bool
	// lacksFunction is set if an opGeneral is used in a way that its original was not.
	lacksFunction bool
}

// functionsOf holds the functions of each expression, so that all uses of a stash
// share one result, and a specializer can keep what it does not rewrite.
type functionsOf struct {
	nodes       map[*expr]nodesFunc
	text, cells map[*expr]textFunc
	numbers     map[*expr]numberFunc
	booleans    map[*expr]booleanFunc
}

func put[F compiled](known *map[*expr]F, e *expr, f F) {
	if *known == nil {
		*known = map[*expr]F{}
	}
	(*known)[e] = f
}

// borrow gives e the functions that compute the value of another.
func (fs *functionsOf) borrow(e *expr, from *functionsOf, other *expr) {
	put(&fs.text, e, from.text[other])
	put(&fs.cells, e, from.cells[other])
	put(&fs.numbers, e, from.numbers[other])
	put(&fs.booleans, e, from.booleans[other])
}

type compiled interface {
	nodesFunc | textFunc | numberFunc | booleanFunc
}

// compile builds e, and has it remember its result wherever it would otherwise
// be computed again and again.
func compile[F compiled](c *compiler, e *expr, known *map[*expr]F, build func(*expr) F, remember func(*guard, F) F) F {
	f := (*known)[e]
	switch trivial := e.op <= opSize || c.gathered(e) != nil || isNearAttribute(e); {
	case f != nil && e.shared:
		return f
	case e.op == opGeneral:
		c.lacksFunction = true
		return nil
	case trivial || !e.shared && !e.uses.changesLessThan(c.rate):
		f = build(e)
	default:
		outer := c.rate
		c.rate = e.uses
		f = remember(c.guard(e.uses), build(e))
		c.rate = outer
	}
	put(known, e, f)
	return f
}

// isNearAttribute reports whether e is like ../@id, which is found again at less cost than a memo has.
func isNearAttribute(e *expr) bool {
	path := plainPath(e)
	return len(path) == 1 && path[0].test.admits(xmlscan.Attribute) && e.args[0].climbs && e.uses.loopUp == 1 && !e.uses.focus
}

// origins compiles the nodes from which a step is taken, absent ones included.
func (c *compiler) origins(e *expr) nodesFunc {
	return compile(c, e, &c.functions.nodes, c.selection, func(g *guard, f nodesFunc) nodesFunc {
		return func(m *machine, at node) []node {
			entry, isPlain := g.open(m)
			if !isPlain && !g.holds(m, entry, at) {
				entry.keepNodes(f(m, at), e.item != nodesKind)
				g.close(m, entry)
			}
			return entry.nodes
		}
	})
}

func (c *compiler) nodes(e *expr) nodesFunc { return c.origins(present(e)) }

func (c *compiler) text(e *expr) textFunc {
	return compile(c, e, &c.functions.text, func(e *expr) textFunc { return c.buildText(e, false) }, rememberText)
}

// cell is text for output, where NaN is missing and an infinity is a fault.
func (c *compiler) cell(e *expr) textFunc {
	return compile(c, e, &c.functions.cells, func(e *expr) textFunc { return c.buildText(e, true) }, rememberText)
}

func rememberText(g *guard, f textFunc) textFunc {
	return func(m *machine, at node) []byte {
		entry, isPlain := g.open(m)
		if !isPlain && !g.holds(m, entry, at) {
			text := f(m, at)
			entry.text, entry.holds = append(nonNil(entry.text[:0]), text...), text != nil
			g.close(m, entry)
		}
		if !entry.holds {
			return nil
		}
		return entry.text
	}
}

func (c *compiler) number(e *expr) numberFunc {
	return compile(c, e, &c.functions.numbers, c.buildNumber, func(g *guard, f numberFunc) numberFunc {
		return func(m *machine, at node) (decimal.Number, bool) {
			entry, isPlain := g.open(m)
			if !isPlain && !g.holds(m, entry, at) {
				entry.number, entry.holds = f(m, at)
				g.close(m, entry)
			}
			return entry.number, entry.holds
		}
	})
}

func (c *compiler) boolean(e *expr) booleanFunc {
	return compile(c, e, &c.functions.booleans, c.buildBoolean, func(g *guard, f booleanFunc) booleanFunc {
		return func(m *machine, at node) bool {
			entry, isPlain := g.open(m)
			if !isPlain && !g.holds(m, entry, at) {
				entry.holds = f(m, at)
				g.close(m, entry)
			}
			return entry.holds
		}
	})
}

// repeatedly compiles an expression that is evaluated on one focus after another.
func repeatedly[F compiled](c *compiler, e *expr, mode func(*expr) F) F {
	outer := c.rate
	defer func() { c.rate = outer }()
	c.rate = everything()
	return mode(e)
}

func (c *compiler) predicate(e *expr) booleanFunc { return repeatedly(c, e, c.boolean) }

// nonNil turns missing text into empty text.
func nonNil(text []byte) []byte {
	if text == nil {
		return []byte{}
	}
	return text
}

func compileAll[F compiled](args []*expr, mode func(*expr) F) []F {
	all := make([]F, len(args))
	for i, arg := range args {
		all[i] = mode(arg)
	}
	return all
}
