package engine

import (
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// scope is a Loop, or the document, with its expressions resolved.
type scope struct {
	spec   *Loop
	parent *scope
	inner  []*scope
	depth  int // 0 for the document
	number int // -1 for the document

	node       *expr // current()
	each       *expr
	eachSyntax xpath.Expr
	count      *expr  // last(), once it is asked for
	streamed   bool   // each only goes down, so it is matched as the stream passes
	fixedPath  branch // if every node of each lies equally far below the parent's

	variables      map[string]*expr
	where          *expr
	asserts, warns []*expr
	columns        []*expr
}

func (s *scope) variable(name string) *expr {
	for ; s != nil; s = s.parent {
		if e := s.variables[name]; e != nil {
			return e
		}
	}
	return nil
}

func (s *scope) variableNames() (names []string) {
	for ; s != nil; s = s.parent {
		names = append(names, slices.Sorted(maps.Keys(s.variables))...)
	}
	return names
}

// resolveDocument resolves every expression of the spec.
func (r *resolver) resolveDocument() {
	s := &scope{spec: &r.spec.Document, number: -1, streamed: true, variables: map[string]*expr{}}
	s.node = &expr{
		op: opLoopNode, scope: s, uses: dependency{outside: true},
		places: places{{}}, single: true, climbs: true, live: true,
	}
	r.document = s.node
	for name, value := range r.spec.Params {
		s.variables[name] = textExpr(value)
	}
	r.resolveBody(s)
}

func (r *resolver) resolveLoop(spec *Loop, parent *scope) *scope {
	s := &scope{spec: spec, parent: parent, depth: parent.depth + 1, number: r.loops, variables: map[string]*expr{}}
	r.loops++
	r.resolveEach(s)
	s.node = &expr{
		op: opLoopNode, scope: s, uses: dependency{loop: s.depth, outside: true},
		places: s.each.places, single: true, climbs: true, live: s.streamed, mayBeAbsent: spec.Optional,
	}
	if spec.Optional && s.fixedPath == nil {
		s.node.places = s.node.places.with(parent.node.places.below(anyElement(), false)...)
	}
	r.resolveBody(s)
	return s
}

func (r *resolver) resolveEach(s *scope) {
	s.eachSyntax = r.parse(s.spec.Each)
	s.each = r.invalid()
	if s.eachSyntax == nil {
		s.fixedPath = branch{}
		return
	}
	faults := len(r.faults)
	s.each = r.bounded(r.realNodes(s.eachSyntax, context{scope: s.parent, node: s.parent.node, streaming: true}, "each"))
	goesDown := s.each.op == opDown && s.each.args[0] == s.parent.node
	if s.streamed = s.parent.streamed && goesDown; goesDown && hasFixedDepth(s.each.branches) {
		s.fixedPath = s.each.branches[0]
	}
	if len(r.faults) > faults {
		s.fixedPath = branch{} // no further faults follow
	} else if !s.streamed {
		s.each = r.selection(s)
	}
}

// selection is a loop's each as an ordinary expression.
func (r *resolver) selection(s *scope) *expr {
	return present(r.resolve(s.eachSyntax, context{scope: s.parent, node: s.parent.node}))
}

func hasFixedDepth(branches []branch) bool {
	for _, b := range branches {
		if len(b) != len(branches[0]) || slices.ContainsFunc(b, func(s downStep) bool { return s.anyDepth }) {
			return false
		}
	}
	return true
}

func (r *resolver) resolveBody(s *scope) {
	for _, stash := range s.spec.Stash {
		value := r.resolveStash(s, stash.Expr)
		if s.variable(stash.Name) != nil {
			r.fail(0, "the name $"+stash.Name+" is already in use here; give this stash another")
			continue
		}
		value.shared = true
		s.variables[stash.Name] = value
	}
	if s.spec.Where.Text != "" {
		s.where = r.resolveIn(s, s.spec.Where, purpose{tests: true})
	}
	for _, check := range s.spec.Asserts {
		s.asserts = append(s.asserts, r.resolveIn(s, check.Expr, purpose{tests: true}))
	}
	for _, check := range s.spec.Warns {
		s.warns = append(s.warns, r.resolveIn(s, check.Expr, purpose{tests: true}))
	}
	for _, column := range s.spec.Columns {
		s.columns = append(s.columns, r.resolveIn(s, column.Value, purpose{}))
	}
	for i := range s.spec.Loops {
		s.inner = append(s.inner, r.resolveLoop(&s.spec.Loops[i], s))
	}
}
