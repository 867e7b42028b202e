package eval

import "github.com/xmlrows/xmlrows/internal/engine/ir"

// Implementation compiles the calls of one function.
// Most functions set one field, and the compiler converts its result.
type Implementation struct {
	Nodes   func(c *Compiler, call *ir.Expr) NodesFunc
	Number  func(c *Compiler, call *ir.Expr) NumberFunc
	Text    func(c *Compiler, call *ir.Expr) TextFunc
	Boolean func(c *Compiler, call *ir.Expr) BooleanFunc
	// Cell is a quicker way to the text of a number for output. It returns nil for a call that has none.
	Cell func(c *Compiler, call *ir.Expr) TextFunc
}

// Kind returns the type of the function's result.
func (f *Implementation) Kind() ir.Kind {
	switch {
	case f.Nodes != nil:
		return ir.NodesKind
	case f.Number != nil:
		return ir.NumberKind
	case f.Text != nil:
		return ir.TextKind
	}
	return ir.BooleanKind
}

func (c *Compiler) implementationOf(call *ir.Expr) *Implementation {
	if call.Scope != nil {
		return unreadFunction()
	}
	return c.implementations[call.Function.Name]
}
