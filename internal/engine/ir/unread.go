package ir

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A map that refuses unread values gets one more assert for the document and for each streamed loop, so
// the check streams, resumes and rejects as any other does. A value belongs to the nearest record around
// it. Its path mostly tells whether it is read (unread_paths.go); the rest are compared with the nodes
// that the record's expressions select.

// UnreadCheck is the parts of that assert.
type UnreadCheck struct {
	Unread   *Expr    // values that are unread by their paths
	LeftOut  []*Expr  // the same in the records that the predicates of inner loops leave out
	Doubtful *Expr    // values for which a predicate decides; nil if there can be none
	Selected []*Expr  // those of them that are read
	Ignored  []Branch // the paths of ignore that have predicates
	Tested   *Expr    // texts that a predicate reads, one of which may name a doubtful value

	*readPlaces
	scope *Scope
}

// The functions that the assert calls. Each call has the Scope.
const (
	ReadsAll   = "reads-all"
	IsUnread   = "is-unread"
	IsDoubtful = "is-doubtful"
	IsTested   = "is-tested"
)

func (r *resolver) refuseUnread(document *Scope) {
	places := &readPlaces{symbols: r.symbols, root: document.Node.Places[0]}
	tested := r.tested
	for _, path := range document.Spec.Ignore {
		faults := len(r.faults)
		e := r.resolveIn(document, path, purpose{})
		if len(r.faults) == faults && !places.ignore(e, r.document) {
			r.fail(0, `ignore takes paths that only go down, such as "//Note" or "/a/b[@type = 'c']", `+
				"with predicates that look only inside their node")
		}
	}
	r.tested = tested // what is ignored need not occur
	if r.faults != nil {
		return
	}
	places.reads = findReads(document)
	places.addRecords(document)
	for _, s := range places.records {
		withCheck := *s.Spec
		withCheck.Asserts = append(slices.Clip(withCheck.Asserts), spec.Named{Name: "unread"})
		s.Spec, s.Unread = &withCheck, places.checkOf(s)
		s.Unread.LeftOut = r.unreadInLeftOut(s, places.records)
		s.Asserts = append(s.Asserts, checkCall(ReadsAll, s, Present(s.Node)))
	}
}

// ignore reports whether e is a path that can be ignored.
func (p *readPlaces) ignore(e, document *Expr) bool {
	if e.Op == OpUnion {
		return p.ignore(e.Args[0], document) && p.ignore(e.Args[1], document)
	}
	if e.Op != OpDown || e.Args[0] != document {
		return false
	}
	p.ignored = append(p.ignored, e.Branches...)
	return true
}

func (p *readPlaces) addRecords(s *Scope) {
	if s.Streamed {
		p.records = append(p.records, s)
		for _, inner := range s.Inner {
			p.addRecords(inner)
		}
	}
}

func checkCall(name string, s *Scope, arg *Expr) *Expr {
	e := CallOf(&Signature{Name: name, Hidden: true, Result: BooleanKind}, arg)
	e.Scope = s
	return e
}

func textTest() NodeTest { return kindTest(xmlscan.Text, "text()") }

func inside(nodes *Expr, test NodeTest) *Expr {
	step := StepBelow(nodes.Places, test, true)
	step.SkipsDamage = true // an ill-formed record is rejected on its own
	return down(nodes, Branch{step})
}

func valuesInside(nodes *Expr) *Expr {
	return union(inside(nodes, textTest()), inside(nodes, AnyAttribute()))
}

// judged keeps the nodes that pass one of the tests of the scope's check.
func (s *Scope) judged(name string, nodes *Expr) *Expr {
	return Filter(nodes, checkCall(name, s, FocusOn(nodes)), false)
}

func (p *readPlaces) checkOf(s *Scope) *UnreadCheck {
	check := &UnreadCheck{readPlaces: p, scope: s}
	only, all := s.judged, valuesInside(s.Node)
	check.Unread = only(IsUnread, all)
	if !s.mayNest() {
		check.Unread = first(check.Unread)
	}

	for _, r := range p.reads {
		if r.scope != s {
			continue
		}
		if slices.ContainsFunc(r.places, mayBeValue) {
			check.Selected = append(check.Selected, only(IsDoubtful, r.nodes))
		}
		check.Selected = append(check.Selected, only(IsDoubtful, inside(r.nodes, textTest())))
		if r.withAttributes {
			check.Selected = append(check.Selected, only(IsDoubtful, inside(r.nodes, AnyAttribute())))
		}
	}
	check.Ignored = slices.DeleteFunc(slices.Clone(p.ignored), func(b Branch) bool { return !b.hasPredicates() })
	if len(check.Selected)+len(check.Ignored) > 0 {
		check.Doubtful = only(IsDoubtful, all)
		check.Tested = only(IsTested, inside(s.Node, textTest()))
	}
	return check
}

func mayBeValue(p *Place) bool {
	return p.Test.Admits(xmlscan.Text) || p.Test.Admits(xmlscan.Attribute)
}

func first(nodes *Expr) *Expr {
	position := &Expr{Op: OpPosition, Kind: NumberKind, Uses: Dependency{Position: true}}
	return Filter(nodes, Binary(xpath.Equal, position, NumberExpr(decimal.FromInt(1))), false)
}

// mayNest reports whether one of the scope's nodes may lie inside another.
func (s *Scope) mayNest() bool { return s.Parent != nil && (s.FixedPath == nil || s.Parent.mayNest()) }

func (b Branch) hasPredicates() bool {
	return slices.ContainsFunc(b, func(s DownStep) bool { return len(s.Predicates) > 0 })
}

// AmongSiblings returns the nodes that a step selects from the focus, which is their parent.
func (s *DownStep) AmongSiblings() *Expr {
	parent := FocusOn(&Expr{Places: s.Places.Parents()})
	step := StepBelow(parent.Places, s.Test, false)
	step.Predicates = s.Predicates
	return down(parent, Branch{step})
}
