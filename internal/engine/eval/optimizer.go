package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
)

// Optimizer offers quicker ways to the values and faults that the compiler's own functions give.
type Optimizer interface {
	// Filter and Reduce return nil to leave an expression to the compiler.
	Filter(e *ir.Expr) NodesFunc
	Reduce(e *ir.Expr, r Reducer) TallyFunc
	// Equal compiles a comparison of lists as text. compile gives the compiler's own function.
	Equal(left, right *ir.Expr, compile func() BooleanFunc) BooleanFunc
	// Text and Number may wrap the function of a call.
	Text(call *ir.Expr, f TextFunc) TextFunc
	Number(call *ir.Expr, f NumberFunc) NumberFunc
}

// plain is the Optimizer that changes nothing.
type plain struct{}

func (plain) Filter(*ir.Expr) NodesFunc                  { return nil }
func (plain) Reduce(*ir.Expr, Reducer) TallyFunc         { return nil }
func (plain) Text(_ *ir.Expr, f TextFunc) TextFunc       { return f }
func (plain) Number(_ *ir.Expr, f NumberFunc) NumberFunc { return f }

func (plain) Equal(_, _ *ir.Expr, compile func() BooleanFunc) BooleanFunc { return compile() }

// Given returns an expression that stands for e, but whose nodes are those that f gives.
func (c *Compiler) Given(e *ir.Expr, f NodesFunc) *ir.Expr {
	given := &ir.Expr{Op: ir.OpGeneral, Shared: true, Uses: e.Uses, Item: e.Item, Places: e.Places, Live: e.Live}
	put(&c.Functions.nodes, given, f)
	return given
}

// AtRate makes what is compiled until restore is called part of an expression with the given dependency.
func (c *Compiler) AtRate(uses ir.Dependency) (restore func()) {
	outer := c.rate
	c.rate = uses
	return func() { c.rate = outer }
}

// Recovers clears a fault or a wait, and reports whether there was one.
// It follows an evaluation that the expression as written might not have made.
func (m *Machine) Recovers() bool {
	stopped := m.Stopped
	if stopped {
		m.Resume()
	}
	return stopped
}

// NumberAmong evaluates f with last() set.
func (m *Machine) NumberAmong(size int, f NumberFunc) (decimal.Number, bool) {
	outer := m.size
	m.size = int64(size)
	n, ok := f(m, Node{})
	m.size = outer
	return n, ok
}

// Kept is a T on each machine that lasts as long as a value with some dependency stays the same.
// It may outlive blocks, so it must not keep nodes from one use to the next.
type Kept[T any] struct{ guard *guard }

func NewKept[T any](c *Compiler, uses ir.Dependency) Kept[T] { return Kept[T]{c.guard(uses)} }

// Open returns the machine's T, and whether what it holds is out of date. The machine must not be stopped.
func (k Kept[T]) Open(m *Machine, at Node) (state *T, isStale bool) {
	entry, isPlain := k.guard.open(m)
	if isStale = !isPlain && !k.guard.holds(m, entry, at); isStale {
		k.guard.close(m, entry)
	}
	return stateOf[T](entry), isStale
}

// Last returns the machine's T as it was left.
func (k Kept[T]) Last(m *Machine) *T { return stateOf[T](&m.memos[k.guard.slot]) }

func stateOf[T any](entry *memo) *T {
	state, ok := entry.state.(*T)
	if !ok {
		state = new(T)
		entry.state = state
	}
	return state
}

// Limit follows an evaluation whose result is stored in the T, and takes the machine's Assumptions from before it.
// If the result rests on one, the T lasts only for the block at hand.
func (k Kept[T]) Limit(m *Machine, assumptions uint64) {
	if entry := &m.memos[k.guard.slot]; assumptions != m.assumptions {
		entry.assumes = true
		entry.epoch = m.Epoch
		entry.plainFor = 0
	}
}

// Assumptions counts the uses of values that are not yet known to be the only ones.
func (m *Machine) Assumptions() uint64 { return m.assumptions }
