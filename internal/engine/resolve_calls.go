package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

func (r *resolver) call(call *xpath.Call, in context) *expr {
	f := r.functions[call.Name]
	if f == nil || f.hidden {
		return r.fail(call.At, "unknown function "+call.Name+"()"+suggest.Hint(call.Name, r.functionNames()))
	}
	if len(call.Args) < f.least || len(call.Args) > f.most {
		return r.fail(call.At, fmt.Sprintf("%s() takes %s, not %d", call.Name, f.arity(), len(call.Args)))
	}
	args := make([]*expr, len(call.Args))
	in.optional = in.optional || f.rule == coalesceRule
	for i, arg := range call.Args {
		in.takesText = i > 0
		switch {
		case i == 0 && f.takes == takesNodes:
			args[i] = r.realNodes(arg, in, call.Name+"()")
		case i == 0 && f.takes == takesSequence:
			args[i] = r.nodes(arg, in, call.Name+"()")
		default:
			args[i] = r.resolve(arg, in)
		}
	}
	if len(args) == 0 && f.most > 0 {
		if args = append(args, in.node); f.takes == takesNodes {
			args[0] = r.requireReal(in.node, call.At, call.Name+"()")
		}
	}
	if f.rewrite != nil {
		return f.rewrite(r, args, in)
	}
	e := callOf(f, args...)
	if f.check != nil {
		if at, err := f.check(e); err != nil {
			return r.fail(call.Args[at].Pos(), err.Error())
		}
	}
	return e
}

func (r *resolver) functionNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.functions)), func(name string) bool { return r.functions[name].hidden })
}

func (r *resolver) apply(name string, args ...*expr) *expr { return callOf(r.functions[name], args...) }

func callOf(f *signature, args ...*expr) *expr {
	e := newExpr(opCall, f.result, args...)
	e.mayBeDate = f.mayBeDate
	if e.function = f; e.kind == nodesKind {
		e.item = textKind
	}
	return e
}

// positionOf resolves position().
func positionOf(r *resolver, _ []*expr, in context) *expr { return r.position(in) }

// lastOf resolves last().
func lastOf(r *resolver, _ []*expr, in context) *expr { return r.size(in) }

// currentOf resolves current().
func currentOf(_ *resolver, _ []*expr, in context) *expr { return in.scope.node }

// coalesceOf gives coalesce() the type that its arguments share, or else text.
func coalesceOf(r *resolver, args []*expr, _ context) *expr {
	e := r.apply("coalesce", args...)
	if args[0].kind != nodesKind && !slices.ContainsFunc(args, func(arg *expr) bool { return arg.kind != args[0].kind }) {
		e.kind, e.mayBeDate = args[0].kind, slices.ContainsFunc(args, func(arg *expr) bool { return arg.mayBeDate })
	} else {
		e.kind = textKind
	}
	return e
}

// langOf spells lang(name) with the nearest xml:lang.
func langOf(r *resolver, args []*expr, in context) *expr {
	test, err := r.symbols.test(xpath.Attribute, xpath.NodeTest{Prefix: "xml", Local: "lang"})
	if err != nil {
		return r.fail(0, err.Error())
	}
	all := children(upward(r.requireReal(in.node, 0, "lang()"), xpath.AncestorOrSelf, anyElement()), test)
	nearest := filter(all, binary(xpath.Equal, r.position(in.on(all)), r.size(in.on(all))), false)
	padded := func(e *expr) *expr { return r.apply("concat", r.apply("lower-case", e), textExpr("-")) }
	return binary(xpath.And, nearest, r.apply("starts-with", padded(nearest), padded(args[0])))
}

// idOf spells id(names) as a join on the attributes that are IDs.
func idOf(r *resolver, args []*expr, _ context) *expr {
	names := args[0]
	if names.kind == nodesKind {
		names = r.apply("string-join", names, textExpr(" "))
	}
	attributes := descendants(r.document, anyAttribute())
	ids := filter(attributes, r.apply("is-id", focusOn(attributes)), false)
	found := r.apply("with-value-in", ids, r.apply("tokenize", names))
	found.item, found.places = nodesKind, ids.places
	return upward(found, xpath.Parent, anyNode())
}
