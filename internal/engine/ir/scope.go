package ir

import (
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// Scope is a Loop, or the document, with its expressions resolved.
type Scope struct {
	Spec   *spec.Loop
	Parent *Scope
	Inner  []*Scope
	Depth  int // 0 for the document
	Number int // -1 for the document

	Node       *Expr // current()
	Each       *Expr
	eachSyntax xpath.Expr
	count      *Expr  // last(), once it is asked for
	Streamed   bool   // each only goes down, so it is matched as the stream passes
	FixedPath  Branch // if every node of each lies equally far below the parent's

	variables      map[string]*Expr
	Where          *Expr
	Asserts, Warns []*Expr
	Columns        []*Expr
	Unread         *UnreadCheck // the parts of the last assert, if the map refuses unread values
}

func (s *Scope) variable(name string) *Expr {
	for ; s != nil; s = s.Parent {
		if e := s.variables[name]; e != nil {
			return e
		}
	}
	return nil
}

// nearestNode returns the node of the innermost loop that does not run over computed values.
func (s *Scope) nearestNode() *Expr {
	for s.Node.Item != NodesKind {
		s = s.Parent
	}
	return s.Node
}

func (s *Scope) variableNames() (names []string) {
	for ; s != nil; s = s.Parent {
		names = append(names, slices.Sorted(maps.Keys(s.variables))...)
	}
	return names
}

// resolveDocument resolves every expression of the spec.
func (r *resolver) resolveDocument() {
	s := &Scope{Spec: &r.spec.Document, Number: -1, Streamed: true, variables: map[string]*Expr{}}
	s.Node = &Expr{
		Op: OpLoopNode, Scope: s, Uses: Dependency{Outside: true},
		Places: Places{{}}, Single: true, Climbs: true, Live: true,
	}
	r.document = s.Node
	for name, value := range r.spec.Params {
		s.variables[name] = TextExpr(value)
	}
	r.resolveBody(s)
	if s.Spec.RefusesUnread {
		r.refuseUnread(s)
	}
}

func (r *resolver) resolveLoop(loopSpec *spec.Loop, parent *Scope) *Scope {
	s := &Scope{Spec: loopSpec, Parent: parent, Depth: parent.Depth + 1, Number: r.loops, variables: map[string]*Expr{}}
	r.loops++
	r.resolveEach(s)
	s.Node = &Expr{
		Op: OpLoopNode, Scope: s, Uses: Dependency{Loop: s.Depth, Outside: true},
		Places: s.Each.Places, Single: true, Climbs: true, Live: s.Streamed, MayBeAbsent: loopSpec.Optional,
		Item: s.Each.Item, MayBeDate: s.Each.MayBeDate,
	}
	if loopSpec.Optional && s.FixedPath == nil && s.Each.Item == NodesKind {
		s.Node.Places = s.Node.Places.With(parent.nearestNode().Places.Below(AnyElement(), false)...)
	}
	r.resolveBody(s)
	return s
}

func (r *resolver) resolveEach(s *Scope) {
	s.eachSyntax = r.parse(s.Spec.Each)
	s.Each = r.invalid()
	if s.eachSyntax == nil {
		s.FixedPath = Branch{}
		return
	}
	faults := len(r.faults)
	s.Each = r.bounded(r.nodes(s.eachSyntax, context{
		scope: s.Parent, node: s.Parent.Node, streaming: true,
	}, "each"))
	if r.spec.OnlyInputNodes && (s.Each.Item != NodesKind || s.Each.Places.AnyEmbedded()) {
		r.fail(0, "this must select nodes of the input, not computed values or what parse-xml() reads")
	}
	goesDown := s.Each.Op == OpDown && s.Each.Args[0] == s.Parent.Node
	s.Streamed = s.Parent.Streamed && goesDown
	if goesDown && HasFixedDepth(s.Each.Branches) {
		s.FixedPath = s.Each.Branches[0]
	}
	if len(r.faults) > faults {
		s.FixedPath = Branch{} // no further faults follow
	} else if !s.Streamed {
		s.Each = r.selection(s)
	}
}

// selection is a loop's each as an ordinary expression.
func (r *resolver) selection(s *Scope) *Expr {
	return Present(r.resolve(s.eachSyntax, context{scope: s.Parent, node: s.Parent.Node}))
}

// HasFixedDepth reports whether all the branches end the same number of levels down.
func HasFixedDepth(branches []Branch) bool {
	for _, b := range branches {
		if len(b) != len(branches[0]) || slices.ContainsFunc(b, func(s DownStep) bool { return s.AnyDepth }) {
			return false
		}
	}
	return true
}

func (r *resolver) resolveBody(s *Scope) {
	for _, stash := range s.Spec.Stash {
		value := r.resolveStash(s, stash.Expr)
		if s.variable(stash.Name) != nil {
			r.fail(0, "the name $"+stash.Name+" is already in use here; give this stash another")
			continue
		}
		value.Shared = true
		s.variables[stash.Name] = value
	}
	if s.Spec.Where.Text != "" {
		s.Where = r.resolveIn(s, s.Spec.Where, purpose{tests: true})
	}
	for _, check := range s.Spec.Asserts {
		s.Asserts = append(s.Asserts, r.resolveIn(s, check.Expr, purpose{tests: true}))
	}
	for _, check := range s.Spec.Warns {
		s.Warns = append(s.Warns, r.resolveIn(s, check.Expr, purpose{tests: true}))
	}
	for _, column := range s.Spec.Columns {
		s.Columns = append(s.Columns, r.resolveIn(s, column.Value, purpose{}))
	}
	for i := range s.Spec.Loops {
		s.Inner = append(s.Inner, r.resolveLoop(&s.Spec.Loops[i], s))
	}
}
