package ir

import (
	"math"
	"slices"
)

// An embedded document is one that parse-xml() reads from a value. All of them share
// one tree of places, apart from that of the input.

// IsEmbedded reports whether the place is in an embedded document.
func (p *Place) IsEmbedded() bool { return p.root().isEmbeddedRoot }

// AnyEmbedded reports whether some place is in an embedded document.
func (ps Places) AnyEmbedded() bool { return slices.ContainsFunc(ps, (*Place).IsEmbedded) }

// InInput returns the places that are not in an embedded document.
func (ps Places) InInput() Places {
	if !ps.AnyEmbedded() {
		return ps
	}
	return slices.DeleteFunc(slices.Clone(ps), (*Place).IsEmbedded)
}

func (ps Places) roots() (roots Places) {
	for _, p := range ps {
		roots = roots.With(p.root())
	}
	return roots
}

// Sources returns the places in the input of e's nodes, or of those from which it makes documents or values.
func (e *Expr) Sources() Places {
	found := e.Places.InInput()
	if len(found) == len(e.Places) && len(found) > 0 {
		return found
	}
	for _, arg := range e.Args {
		found = found.With(arg.Sources()...)
	}
	return found
}

// RewriteParseXML resolves parse-xml(). The call's Text is its source, which tells its documents from others.
func RewriteParseXML(r *resolver, args []*Expr, in context) *Expr {
	if r.embedded == nil {
		r.embedded = &Place{isEmbeddedRoot: true}
	}
	e := r.apply("embedded-documents", args...)
	e.Item, e.Places = NodesKind, Places{r.embedded}
	e.Text = in.call.String()
	return e
}

// RewriteSHA256 has sha256(base64-decode(x)) take the decoded bytes, which need not be text.
func RewriteSHA256(r *resolver, args []*Expr, _ context) *Expr {
	if of := args[0]; of.Op == OpCall && of.Function.Name == "base64-decode" && len(of.Args) == 1 {
		return r.apply("sha256-of-base64", of.Args[0])
	}
	return r.apply("sha256", args...)
}

// rootIn resolves "/". Where the context is a computed value, it is that of the nearest loop over nodes.
func (r *resolver) rootIn(in context) *Expr {
	if in.node.Item != NodesKind {
		return r.rootOf(in.scope.nearestNode())
	}
	return r.rootOf(in.node)
}

// rootOf returns the document that holds a loop's node or the focus.
func (r *resolver) rootOf(node *Expr) *Expr {
	places := node.Places
	if node.Op == OpLoopNode && node.Scope.Each != nil {
		places = node.Scope.Each.Places // not those of an absent node
	}
	if !places.AnyEmbedded() {
		return r.document
	}
	e := r.apply("root-of", node)
	e.Item, e.Places = NodesKind, places.roots()
	e.Single = true
	e.Uses.Outside = true
	// It depends only on the top of the node's ancestors.
	if node.Op == OpLoopNode {
		e.Uses.LoopUp = math.MaxInt32
	} else {
		e.Uses.FocusUp = math.MaxInt32
	}
	return e
}
