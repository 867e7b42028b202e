package conform

import (
	"slices"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/schema/shape"
)

// A value is what an expression may give for one context node. With no places it is empty, unless it is unknown.
type value struct {
	places    []*place
	isUnknown bool // it may be something that the schema does not describe, such as a computed value
	// many, unless it is nil, gives the reason why there may be several nodes, or "". It can be slow.
	many func() string
}

var unknown = value{isUnknown: true}

func (v value) one() value { return value{places: v.places, isUnknown: v.isUnknown} }

func (v value) whyMany() string {
	if v.many == nil {
		return ""
	}
	return v.many()
}

// or gives a value that is one of the two.
func (v value) or(other value) value {
	return value{
		places:    distinct(slices.Concat(v.places, other.places)),
		isUnknown: v.isUnknown || other.isUnknown,
		many:      firstReason(v.many, other.many),
	}
}

func (c *checker) evaluate(e xpath.Expr, focus value, stashes scope) value {
	switch e := e.(type) {
	case *xpath.Root:
		if len(focus.places) == 0 { // it may be the root of an embedded document
			return focus
		}
		return value{places: []*place{c.document}}
	case *xpath.Variable:
		if v, isStash := stashes[e.Name]; isStash {
			return v
		}
	case *xpath.Path:
		return c.path(e, focus, stashes)
	case *xpath.Filter:
		return c.filter(c.evaluate(e.Base, focus, stashes), e.Predicates, stashes)
	case *xpath.ForEach:
		nodes := c.evaluate(e.Nodes, focus, stashes)
		each := c.evaluate(e.Value, nodes.one(), stashes)
		each.many = firstReason(nodes.many, each.many)
		return each
	case *xpath.If:
		c.evaluate(e.Condition, focus, stashes)
		return c.evaluate(e.Then, focus, stashes).or(c.evaluate(e.Else, focus, stashes))
	case *xpath.Negate:
		c.needOne(c.evaluate(e.Operand, focus, stashes), e.Operand.Pos(), `"-"`)
	case *xpath.Binary:
		left, right := c.evaluate(e.Left, focus, stashes), c.evaluate(e.Right, focus, stashes)
		switch e.Op {
		case xpath.Union:
			return union(left, right)
		case xpath.Add, xpath.Subtract, xpath.Multiply, xpath.Divide, xpath.Modulo, xpath.Range:
			c.needOne(left, e.Left.Pos(), `"`+e.Op.String()+`"`)
			c.needOne(right, e.Right.Pos(), `"`+e.Op.String()+`"`)
		}
	case *xpath.Call:
		if e.Name == "current" {
			return c.current
		}
		for i, arg := range e.Args {
			if v := c.evaluate(arg, focus, stashes); i > 0 || !takesMany(e.Name) {
				c.needOne(v, arg.Pos(), e.Name+"()")
			}
		}
	}
	return unknown
}

// takesMany reports whether a function's first argument may be several nodes.
func takesMany(function string) bool {
	switch function {
	case "count", "sum", "avg", "min", "max", "string-join", "distinct-values",
		"boolean", "not", "exists", "empty", "id", "serialize":
		return true
	}
	return false
}

func (c *checker) path(e *xpath.Path, focus value, stashes scope) value {
	v := focus
	if e.Start != nil {
		v = c.evaluate(e.Start, focus, stashes)
	}
	for i := 0; i < len(e.Steps); i++ {
		step := e.Steps[i]
		isSlashes := step.Axis == xpath.DescendantOrSelf && step.Test.Kind == xpath.AnyNode && step.Predicates == nil
		// A position after // counts among siblings, so it does not make the result one node.
		isJoined := isSlashes && i+1 < len(e.Steps) && e.Steps[i+1].Axis == xpath.Child
		if isJoined {
			i++
			step = e.Steps[i]
			step.Axis = xpath.Descendant
		}
		found := c.step(v, step)
		next := c.filter(found, step.Predicates, stashes)
		if isJoined && next.many == nil {
			next.many = found.many
		}
		// Several nodes may have one parent.
		if step.Axis != xpath.Parent && step.Axis != xpath.Ancestor {
			next.many = firstReason(v.many, next.many)
		}
		if v = next; len(v.places) == 0 && !v.isUnknown {
			return value{}
		}
	}
	return v
}

func (c *checker) filter(v value, predicates []xpath.Expr, stashes scope) value {
	for _, predicate := range predicates {
		c.evaluate(predicate, v.one(), stashes)
	}
	switch all := v; {
	case slices.ContainsFunc(predicates, isPosition):
		v.many = nil
	case len(predicates) > 0 && v.many != nil:
		v.many = func() string {
			const doubt = ", and more than one may pass the test"
			if why := strings.TrimSuffix(all.whyMany(), doubt); why != "" {
				return why + doubt
			}
			return ""
		}
	}
	return v
}

// isPosition reports whether a predicate keeps at most one node.
func isPosition(e xpath.Expr) bool {
	switch e := e.(type) {
	case *xpath.Number:
		return true
	case *xpath.Call:
		return e.Name == "last" || e.Name == "count" || e.Name == "number"
	case *xpath.Binary:
		call, isCall := e.Left.(*xpath.Call)
		return e.Op >= xpath.Add && e.Op <= xpath.Modulo ||
			e.Op == xpath.Equal && isCall && call.Name == "position" && isPosition(e.Right)
	}
	return false
}

// firstReason remembers its answer, since stashes of stashes may ask for it many times.
func firstReason(a, b func() string) func() string {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	return sync.OnceValue(func() string {
		if why := a(); why != "" {
			return why
		}
		return b()
	})
}

func union(left, right value) value {
	v := left.or(right)
	v.many = firstReason(v.many, func() string {
		for _, a := range left.places {
			for _, b := range right.places {
				if mayCoexist(a, b) {
					return a.String() + " and " + b.String() + " may both be there"
				}
			}
		}
		return ""
	})
	return v
}

// mayCoexist reports whether two places are known to differ and to be no alternatives of one choice.
func mayCoexist(a, b *place) bool {
	if a == b {
		return false
	}
	for x := a; x.parent != nil; x = x.parent {
		for y := b; y.parent != nil; y = y.parent {
			if x == y || x.parent != y.parent {
				continue
			}
			if x.child == nil || y.child == nil {
				return true
			}
			both := x.parent.shape.Most(func(c *shape.Child) int { return count(c == x.child || c == y.child) })
			return both > 1
		}
	}
	return a.liesIn(b) || b.liesIn(a)
}

func count(isTrue bool) int {
	if isTrue {
		return 1
	}
	return 0
}
