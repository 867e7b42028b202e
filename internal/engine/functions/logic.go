package functions

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

func always(_ *eval.Compiler, e *ir.Expr) eval.BooleanFunc {
	return eval.ConstantTruth(!e.Function.Negates)
}

func is(want bool, holds eval.BooleanFunc) eval.BooleanFunc {
	if want {
		return holds
	}
	return func(m *eval.Machine, at eval.Node) bool { return !holds(m, at) }
}

func truth(c *eval.Compiler, e *ir.Expr) eval.BooleanFunc {
	return is(!e.Function.Negates, c.Boolean(e.Args[0]))
}

// presence implements exists() and empty(). A single value exists unless it is missing.
func presence(c *eval.Compiler, e *ir.Expr) eval.BooleanFunc {
	want := !e.Function.Negates
	if e.Args[0].Kind == ir.NodesKind {
		return is(want, c.Exists(e.Args[0]))
	}
	value := c.Cell(e.Args[0])
	return func(m *eval.Machine, at eval.Node) bool { return value(m, at) != nil == want }
}

// coalesceText returns the last argument even if it is empty, so an empty literal there means never missing.
func coalesceText(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	args := eval.CompileAll(e.Args, c.Cell)
	if len(args) == 1 {
		return args[0]
	}
	return func(m *eval.Machine, at eval.Node) (text []byte) {
		for _, arg := range args {
			if text = arg(m, at); len(text) > 0 {
				break
			}
		}
		return text
	}
}

func coalesceBoolean(c *eval.Compiler, e *ir.Expr) eval.BooleanFunc {
	texts, truths := eval.CompileAll(e.Args, c.Cell), eval.CompileAll(e.Args, c.Boolean)
	return func(m *eval.Machine, at eval.Node) bool {
		for i, text := range texts {
			if len(text(m, at)) > 0 {
				return truths[i](m, at)
			}
		}
		return false
	}
}
