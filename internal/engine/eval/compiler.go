package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/explain"
	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Compiler turns expressions into functions. As it goes it marks, on their places,
// what the scanner must keep and the stitcher must fold.
type Compiler struct {
	signatures      map[string]*ir.Signature
	implementations map[string]*Implementation
	Slots           Slots
	folds           []*Fold
	loops           map[*ir.Scope]*Loop
	// rate is what changes between two evaluations of the expression at hand.
	rate      ir.Dependency
	Functions FuncCache
	optimize  func(*Compiler) Optimizer
	optimizer Optimizer
	explained *Explained // nil unless explaining
	Notes     *explain.Notes
	// KeepsXML is set if a copy may have to say where it was.
	KeepsXML bool
	// MakesKeys is set if generate-id() is called.
	MakesKeys bool
	// Parses lists the calls of parse-xml() on computed text.
	Parses []string
	// LacksFunction is set if an OpGeneral is used in a way that its original was not.
	LacksFunction bool
}

// FuncCache holds the functions of each expression, so that all uses of a stash
// share one result, and a specializer can keep what it does not rewrite.
type FuncCache struct {
	nodes       map[*ir.Expr]NodesFunc
	text, cells map[*ir.Expr]TextFunc
	numbers     map[*ir.Expr]NumberFunc
	booleans    map[*ir.Expr]BooleanFunc
}

func put[F compiled](known *map[*ir.Expr]F, e *ir.Expr, f F) {
	if *known == nil {
		*known = map[*ir.Expr]F{}
	}
	(*known)[e] = f
}

// Borrow gives e the functions that compute the value of another.
func (fs *FuncCache) Borrow(e *ir.Expr, from *FuncCache, other *ir.Expr) {
	put(&fs.text, e, from.text[other])
	put(&fs.cells, e, from.cells[other])
	put(&fs.numbers, e, from.numbers[other])
	put(&fs.booleans, e, from.booleans[other])
}

type compiled interface {
	NodesFunc | TextFunc | NumberFunc | BooleanFunc
}

// compile builds e, and has it remember its result wherever it would otherwise
// be computed again and again.
func compile[F compiled](
	c *Compiler, e *ir.Expr, known *map[*ir.Expr]F, build func(*ir.Expr) F, remember func(*guard, F) F,
) F {
	f := (*known)[e]
	switch trivial := e.Op <= ir.OpSize || c.gathered(e) != nil || isNearAttribute(e); {
	case f != nil && e.Shared:
		return f
	case e.Op == ir.OpGeneral:
		c.LacksFunction = true
		return nil
	case trivial || !e.Shared && !e.Uses.ChangesLessThan(c.rate):
		f = build(e)
	default:
		outer := c.rate
		c.rate = e.Uses
		f = remember(c.guard(e.Uses), build(e))
		c.rate = outer
	}
	put(known, e, f)
	return f
}

// isNearAttribute reports whether e is like ../@id, which is found again at less cost than a memo has.
func isNearAttribute(e *ir.Expr) bool {
	path := gather.PlainPath(e)
	return len(path) == 1 && path[0].Test.Admits(xmlscan.Attribute) && e.Args[0].Climbs && e.Uses.LoopUp == 1 &&
		!e.Uses.Focus
}

// Origins compiles the nodes from which a step is taken, absent ones included.
func (c *Compiler) Origins(e *ir.Expr) NodesFunc {
	return compile(c, e, &c.Functions.nodes, c.selection, func(g *guard, f NodesFunc) NodesFunc {
		return func(m *Machine, at Node) []Node {
			entry, isPlain := g.open(m)
			if !isPlain && !g.holds(m, entry, at) {
				entry.keepNodes(f(m, at), e.Item != ir.NodesKind)
				g.close(m, entry)
			}
			return entry.nodes
		}
	})
}

// Nodes compiles e to a list of nodes, without absent ones.
func (c *Compiler) Nodes(e *ir.Expr) NodesFunc { return c.Origins(ir.Present(e)) }

// Text compiles e for use as text.
func (c *Compiler) Text(e *ir.Expr) TextFunc {
	return compile(c, e, &c.Functions.text, func(e *ir.Expr) TextFunc { return c.buildText(e, false) }, rememberText)
}

// Cell is text for output, where NaN is missing and an infinity is a fault.
func (c *Compiler) Cell(e *ir.Expr) TextFunc {
	return compile(c, e, &c.Functions.cells, func(e *ir.Expr) TextFunc { return c.buildText(e, true) }, rememberText)
}

func rememberText(g *guard, f TextFunc) TextFunc {
	return func(m *Machine, at Node) []byte {
		entry, isPlain := g.open(m)
		if !isPlain && !g.holds(m, entry, at) {
			text := f(m, at)
			entry.text, entry.holds = append(NonNil(entry.text[:0]), text...), text != nil
			g.close(m, entry)
		}
		if !entry.holds {
			return nil
		}
		return entry.text
	}
}

// Number compiles e for use as a number.
func (c *Compiler) Number(e *ir.Expr) NumberFunc {
	return compile(c, e, &c.Functions.numbers, c.buildNumber, func(g *guard, f NumberFunc) NumberFunc {
		return func(m *Machine, at Node) (decimal.Number, bool) {
			entry, isPlain := g.open(m)
			if !isPlain && !g.holds(m, entry, at) {
				entry.number, entry.holds = f(m, at)
				g.close(m, entry)
			}
			return entry.number, entry.holds
		}
	})
}

// Boolean compiles e for use as a condition.
func (c *Compiler) Boolean(e *ir.Expr) BooleanFunc {
	return compile(c, e, &c.Functions.booleans, c.buildBoolean, func(g *guard, f BooleanFunc) BooleanFunc {
		return func(m *Machine, at Node) bool {
			entry, isPlain := g.open(m)
			if !isPlain && !g.holds(m, entry, at) {
				entry.holds = f(m, at)
				g.close(m, entry)
			}
			return entry.holds
		}
	})
}

// Repeatedly compiles an expression that is evaluated on one focus after another.
func Repeatedly[F compiled](c *Compiler, e *ir.Expr, mode func(*ir.Expr) F) F {
	outer := c.rate
	defer func() { c.rate = outer }()
	c.rate = ir.Everything()
	return mode(e)
}

func (c *Compiler) predicate(e *ir.Expr) BooleanFunc { return Repeatedly(c, e, c.Boolean) }

// NonNil turns missing text into empty text.
func NonNil(text []byte) []byte {
	if text == nil {
		return []byte{}
	}
	return text
}

func CompileAll[F compiled](args []*ir.Expr, mode func(*ir.Expr) F) []F {
	all := make([]F, len(args))
	for i, arg := range args {
		all[i] = mode(arg)
	}
	return all
}
