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
	if f == nil {
		return r.fail(call.At, "unknown function "+call.Name+"()"+suggest.Hint(call.Name, slices.Sorted(maps.Keys(r.functions))))
	}
	if len(call.Args) < f.least || len(call.Args) > f.most {
		return r.fail(call.At, fmt.Sprintf("%s() takes %s, not %d", call.Name, f.arity(), len(call.Args)))
	}
	args := make([]*expr, len(call.Args))
	in.optional = in.optional || call.Name == "coalesce"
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
		if at, err := f.check(r, e); err != nil {
			return r.fail(call.Args[at].Pos(), err.Error())
		}
	}
	return e
}

func (r *resolver) apply(name string, args ...*expr) *expr { return callOf(r.functions[name], args...) }

func callOf(f *function, args ...*expr) *expr {
	e := newExpr(opCall, f.kind(), args...)
	e.mayBeDate = f.number != nil && f.text != nil
	if e.function = f; e.kind == nodesKind {
		e.item = textKind
	}
	return e
}

func coalesceOf(_ *resolver, args []*expr, _ context) *expr {
	e := callOf(&function{name: "coalesce", text: coalesceText, boolean: coalesceBoolean}, args...)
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
	ids := filter(attributes, callOf(&function{boolean: isID}, focusOn(attributes)), false)
	found := callOf(&function{nodes: withValueIn}, ids, r.apply("tokenize", names))
	found.item, found.places = nodesKind, ids.places
	return upward(found, xpath.Parent, anyNode())
}
