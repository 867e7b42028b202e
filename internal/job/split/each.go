package split

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

// Each is a compiled expression that selects the records. As far as it goes
// down by local names, the scan follows it alone; the engine is asked only
// about what names cannot settle.
type Each struct {
	document *eachStep
	// general is set if the expression does more than go down. The steps then
	// lead to every element.
	general bool
	// The engine's loops: the records, and the ancestors that the expression names.
	plan          *engine.Plan
	needsEngine   bool
	asksAncestors bool
}

// eachStep is one downward step of the expression.
type eachStep struct {
	local    string // or "*"
	anyDepth bool
	path     string // selects the nodes that this step reaches
	named    bool   // by a name or a predicate, unlike a bare *
	unsure   bool   // local names do not settle what it reaches
	isLast   bool
	next     []*eachStep
}

// ParseEach compiles an XPath expression, with the namespaces of its prefixes.
func ParseEach(text string, namespaces map[string]string) (*Each, error) {
	if _, err := compileLoops(namespaces, text); err != nil {
		return nil, err
	}
	expr, err := xpath.Parse(text)
	if err != nil {
		return nil, err
	}
	expr = owningElements(expr)

	_, pinned := namespaces[""]
	e := &Each{document: &eachStep{unsure: pinned}}
	last, ok := e.follow(expr, e.document)
	if !ok {
		last = []*eachStep{{local: "*", anyDepth: true, unsure: true}}
		e.general, e.document.next = true, last
	}
	if slices.Contains(last, e.document) {
		return nil, errors.New("it selects the document, which cannot be a record; name the elements that repeat")
	}
	for _, s := range last {
		s.isLast, e.needsEngine = true, e.needsEngine || s.unsure
	}
	loops := []string{expr.String()}
	if ancestors := e.document.unsureAncestors(); len(ancestors) > 0 {
		loops, e.asksAncestors = append(loops, strings.Join(ancestors, " | ")), true
	}
	e.plan, err = compileLoops(namespaces, loops...)
	return e, err
}

// compileLoops plans a table of offsets for each expression.
func compileLoops(namespaces map[string]string, expressions ...string) (*engine.Plan, error) {
	mapSpec := spec.Spec{Namespaces: namespaces, OnlyInputNodes: true}
	for i, text := range expressions {
		mapSpec.Document.Loops = append(mapSpec.Document.Loops, spec.Loop{
			Name: "each", Each: spec.Expr{Text: text, ID: i + 1},
			Columns: []spec.Column{{Name: "offset", Value: spec.Expr{Text: "source-offset()"}}},
		})
	}
	plan, faults := engine.Compile(&mapSpec)
	if len(faults) == 0 {
		return plan, nil
	}
	if first := faults[0]; first.ID > 0 {
		var err error = first
		if prefix := first.UndeclaredPrefix; prefix != "" {
			err = fault.Errorf("the prefix %q is not declared with %s%s",
				prefix, fault.Namespaces.Name(), suggest.Hint(prefix, slices.Sorted(maps.Keys(namespaces))))
		}
		text := expressions[first.ID-1]
		return nil, fmt.Errorf("%w\n  %s\n  %*s^", err, text, len([]rune(text[:first.Offset])), "")
	}
	return nil, faults[0]
}

// owningElements makes a path to attributes or text select their elements,
// which are the smallest things that a part can hold.
func owningElements(expr xpath.Expr) xpath.Expr {
	switch e := expr.(type) {
	case *xpath.Binary:
		if e.Op == xpath.Union {
			return &xpath.Binary{Op: xpath.Union, Left: owningElements(e.Left), Right: owningElements(e.Right)}
		}
	case *xpath.Path:
		n := len(e.Steps) - 1
		if last := e.Steps[n]; last.Axis == xpath.Attribute || last.Axis == xpath.Child && last.Test.Kind >= xpath.TextNode {
			owner := xpath.Step{Axis: xpath.Self, Test: xpath.NodeTest{Local: "*"}, Predicates: []xpath.Expr{&xpath.Path{Steps: []xpath.Step{last}}}}
			return &xpath.Path{Start: e.Start, Steps: append(slices.Clip(e.Steps[:n]), owner)}
		}
	}
	return expr
}

// follow adds an expression's steps below from, and returns the last ones. It
// fails if the expression does anything but go down.
func (e *Each) follow(expr xpath.Expr, from *eachStep) (last []*eachStep, ok bool) {
	switch expr := expr.(type) {
	case nil:
		return []*eachStep{from}, true
	case *xpath.Root:
		return []*eachStep{from}, from == e.document
	case *xpath.Binary:
		left, leftOK := e.follow(expr.Left, from)
		right, rightOK := e.follow(expr.Right, from)
		return slices.Concat(left, right), expr.Op == xpath.Union && leftOK && rightOK
	case *xpath.Filter:
		last, ok = e.follow(expr.Base, from)
		for _, s := range last {
			s.narrow(expr.String())
		}
		return last, ok && from == e.document && !slices.Contains(last, from)
	case *xpath.ForEach:
		return e.followOn(expr.Nodes, from, func(s *eachStep) ([]*eachStep, bool) { return e.follow(expr.Value, s) })
	case *xpath.Path:
		return e.followOn(expr.Start, from, func(s *eachStep) ([]*eachStep, bool) { return s.descend(expr.Steps) })
	}
	return nil, false
}

// followOn follows an expression, and goes on from each of its last steps.
func (e *Each) followOn(
	expr xpath.Expr, from *eachStep, then func(*eachStep) ([]*eachStep, bool),
) (last []*eachStep, ok bool) {
	starts, ok := e.follow(expr, from)
	for _, start := range starts {
		ends, endsOK := then(start)
		last, ok = append(last, ends...), ok && endsOK
	}
	return last, ok
}

func (s *eachStep) descend(steps []xpath.Step) ([]*eachStep, bool) {
	at, path, anyDepth := s, s.path, false
	for _, written := range steps {
		path += "/" + written.String()
		isBare := written.Test.Kind == xpath.AnyNode && len(written.Predicates) == 0
		switch axis := written.Axis; {
		case axis == xpath.Self && isBare:
		case axis == xpath.DescendantOrSelf && isBare:
			anyDepth = true
		case written.Test.Kind != xpath.NameTest:
			return nil, false
		case axis == xpath.Self && at != s && !anyDepth:
			at.narrow(path)
		case axis == xpath.Child || axis == xpath.Descendant:
			narrowed := len(written.Predicates) > 0 || written.Test.Prefix != "" && written.Test.Prefix != "*"
			next := &eachStep{
				local: written.Test.Local, anyDepth: anyDepth || axis == xpath.Descendant, path: path,
				named: narrowed || written.Test.Local != "*", unsure: narrowed || at.unsure,
			}
			at.next = append(at.next, next)
			at, anyDepth = next, false
		default:
			return nil, false
		}
	}
	return []*eachStep{at}, !anyDepth
}

// narrow notes that the step reaches only what path selects.
func (s *eachStep) narrow(path string) { s.path, s.named, s.unsure = path, true, true }

// unsureAncestors lists the paths of the named ancestors below s that only the engine can tell.
func (s *eachStep) unsureAncestors() (paths []string) {
	for _, next := range s.next {
		if next.named && next.unsure && len(next.next) > 0 {
			paths = append(paths, next.path)
		}
		paths = append(paths, next.unsureAncestors()...)
	}
	return paths
}

// hint names what a document has that is most like what the expression wants.
func (e *Each) hint(seen []string) string {
	nearest := convert.NearestPaths(e.plan.Wanted(1), seen)
	if len(nearest) == 0 {
		return ""
	}
	return "; the nearest in it: " + strings.Join(nearest, ", ")
}
