package ir

import (
	"fmt"
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

func (r *resolver) call(call *xpath.Call, in context) *Expr {
	f := r.functions[call.Name]
	if f == nil || f.Hidden {
		return r.fail(call.At, "unknown function "+call.Name+"()"+suggest.Hint(call.Name, r.functionNames()))
	}
	if len(call.Args) < f.Least || len(call.Args) > f.Most {
		return r.fail(call.At, fmt.Sprintf("%s() takes %s, not %d", call.Name, f.arity(), len(call.Args)))
	}
	args := make([]*Expr, len(call.Args))
	in.optional = in.optional || f.Rule == CoalesceRule
	for i, arg := range call.Args {
		in.takesText = i > 0
		switch {
		case i == 0 && f.Takes == TakesNodes:
			args[i] = r.realNodes(arg, in, call.Name+"()")
		case i == 0 && f.Takes == TakesSequence:
			args[i] = r.nodes(arg, in, call.Name+"()")
		default:
			args[i] = r.resolve(arg, in)
		}
	}
	if len(args) == 0 && f.Most > 0 {
		args = append(args, in.node)
		if f.Takes == TakesNodes {
			args[0] = r.requireReal(in.node, call.At, call.Name+"()")
		}
	}
	if f.Rewrite != nil {
		in.call = call
		return f.Rewrite(r, args, in)
	}
	e := CallOf(f, args...)
	if f.Check != nil {
		if at, err := f.Check(e); err != nil {
			return r.fail(call.Args[at].Pos(), err.Error())
		}
	}
	return e
}

func (r *resolver) functionNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.functions)), func(name string) bool {
		return r.functions[name].Hidden
	})
}

func (r *resolver) apply(name string, args ...*Expr) *Expr { return CallOf(r.functions[name], args...) }

// CallOf returns a call of f, without checking its arguments.
func CallOf(f *Signature, args ...*Expr) *Expr {
	e := NewExpr(OpCall, f.Result, args...)
	e.MayBeDate = f.MayBeDate
	e.Function = f
	if e.Kind == NodesKind {
		e.Item = TextKind
	}
	return e
}

// RewritePosition resolves position().
func RewritePosition(r *resolver, _ []*Expr, in context) *Expr { return r.position(in) }

// RewriteLast resolves last().
func RewriteLast(r *resolver, _ []*Expr, in context) *Expr { return r.size(in) }

// RewriteCurrent resolves current().
func RewriteCurrent(_ *resolver, _ []*Expr, in context) *Expr { return in.scope.Node }

// RewriteCoalesce gives coalesce() the type that its arguments share, or else text.
func RewriteCoalesce(r *resolver, args []*Expr, _ context) *Expr {
	e := r.apply("coalesce", args...)
	if args[0].Kind != NodesKind &&
		!slices.ContainsFunc(args, func(arg *Expr) bool { return arg.Kind != args[0].Kind }) {
		e.Kind, e.MayBeDate = args[0].Kind, slices.ContainsFunc(args, func(arg *Expr) bool { return arg.MayBeDate })
	} else {
		e.Kind = TextKind
	}
	return e
}

// RewriteLang spells lang(name) with the nearest xml:lang.
func RewriteLang(r *resolver, args []*Expr, in context) *Expr {
	test, err := r.symbols.test(xpath.Attribute, xpath.NodeTest{Prefix: "xml", Local: "lang"})
	if err != nil {
		return r.fail(0, err.Error())
	}
	all := children(Upward(r.requireReal(in.node, 0, "lang()"), xpath.AncestorOrSelf, AnyElement()), test)
	nearest := Filter(all, Binary(xpath.Equal, r.position(in.on(all)), r.size(in.on(all))), false)
	padded := func(e *Expr) *Expr { return r.apply("concat", r.apply("lower-case", e), TextExpr("-")) }
	return Binary(xpath.And, nearest, r.apply("starts-with", padded(nearest), padded(args[0])))
}

// RewriteID spells id(names) as a join on the attributes that are IDs.
func RewriteID(r *resolver, args []*Expr, in context) *Expr {
	names := args[0]
	if names.Kind == NodesKind {
		names = r.apply("string-join", names, TextExpr(" "))
	}
	attributes := descendants(r.rootIn(in), AnyAttribute())
	ids := Filter(attributes, r.apply("is-id", FocusOn(attributes)), false)
	found := r.apply("with-value-in", ids, r.apply("tokenize", names))
	found.Item, found.Places = NodesKind, ids.Places
	return Upward(found, xpath.Parent, AnyNode())
}
