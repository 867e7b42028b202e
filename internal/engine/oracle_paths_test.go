package engine_test

import (
	"slices"
	"strings"

	"github.com/antchfx/xmlquery"
)

// This file draws paths with any axis, name and predicate on every step. The oracle
// takes these steps itself, since antchfx/xpath miscounts positions on reverse axes.

type oracleNode = *xmlquery.Node

// drawnSteps is a relative path. from is its focus, and it.node is current().
type drawnSteps struct {
	text string
	eval func(it *iteration, from oracleNode) []oracleNode
}

type drawnPredicate struct {
	text  string
	holds func(it *iteration, n oracleNode, position, size int) bool
}

func isInside(n, outer oracleNode) bool {
	return n.Parent != nil && (n.Parent == outer || isInside(n.Parent, outer))
}

// isOnAxis is the definition of each axis, for elements and the document.
func (d *wholeDocument) isOnAxis(axis string, from, n oracleNode) bool {
	isLater, isEarlier := d.order[n] > d.order[from], d.order[n] < d.order[from]
	switch axis {
	case "self":
		return n == from
	case "child":
		return n.Parent == from
	case "parent":
		return n == from.Parent
	case "descendant":
		return isInside(n, from)
	case "descendant-or-self":
		return n == from || isInside(n, from)
	case "ancestor":
		return isInside(from, n)
	case "ancestor-or-self":
		return n == from || isInside(from, n)
	case "following-sibling":
		return isLater && n.Parent == from.Parent
	case "preceding-sibling":
		return isEarlier && n.Parent == from.Parent
	case "following":
		return isLater && !isInside(n, from)
	}
	return isEarlier && !isInside(from, n)
}

// step returns the nodes in the order in which predicates count them.
func (d *wholeDocument) step(from oracleNode, axis, test string) (found []oracleNode) {
	for _, n := range d.elements {
		isNamed := test == "node()" || n.Type == xmlquery.ElementNode && (test == "*" || test == n.Data)
		if isNamed && d.isOnAxis(axis, from, n) {
			found = append(found, n)
		}
	}
	if strings.HasPrefix(axis, "ancestor") || strings.HasPrefix(axis, "preceding") {
		slices.Reverse(found)
	}
	return found
}

// step draws half of its steps on the parent axis, whose results the engine shares between rows.
func (d *dice) step(depth int) drawnSteps {
	axis := d.pick("parent", d.pick("child", "child", "child", "self", "ancestor", "ancestor-or-self", "descendant",
		"descendant-or-self", "following-sibling", "preceding-sibling", "preceding-sibling", "following", "preceding"))
	test := d.pick("g", "g", "i", "i", "*", "*", "r", "n")
	goesUp := axis == "parent" || strings.HasPrefix(axis, "ancestor")
	if goesUp {
		test = d.pick("g", "g", "h", "i", "r", "*", "node()", "node()")
	}
	text := axis + "::" + test
	var predicates []drawnPredicate
	if goesUp && axis != "ancestor-or-self" && d.oneIn(8) {
		return d.stepFromAttribute(axis, test)
	}
	for d.oneIn(4) {
		predicates = append(predicates, d.stepPredicate(depth))
		text += "[" + predicates[len(predicates)-1].text + "]"
	}
	return drawnSteps{text, func(it *iteration, from oracleNode) []oracleNode {
		nodes := it.document.step(from, axis, test)
		for _, predicate := range predicates {
			var kept []oracleNode
			for i, n := range nodes {
				if predicate.holds(it, n, i+1, len(nodes)) {
					kept = append(kept, n)
				}
			}
			nodes = kept
		}
		return nodes
	}}
}

func (d *dice) stepFromAttribute(axis, test string) drawnSteps {
	fromOwner := map[string]string{"parent": "self", "ancestor": "ancestor-or-self"}[axis]
	return drawnSteps{"@k/" + axis + "::" + test, func(it *iteration, from oracleNode) []oracleNode {
		if from.SelectAttr("k") == "" {
			return nil
		}
		return it.document.step(from, fromOwner, test)
	}}
}

func (d *dice) steps(depth int) drawnSteps {
	first := d.step(depth)
	if d.oneIn(5) {
		return drawnSteps{first.text, func(it *iteration, from oracleNode) []oracleNode {
			return it.document.inOrder(first.eval(it, from))
		}}
	}
	rest := d.step(depth)
	if d.oneIn(3) {
		rest = d.steps(depth)
	}
	return drawnSteps{first.text + "/" + rest.text, func(it *iteration, from oracleNode) (found []oracleNode) {
		for _, n := range first.eval(it, from) {
			found = append(found, rest.eval(it, n)...)
		}
		return it.document.inOrder(found)
	}}
}

func haveSameKey(a, b oracleNode) bool {
	return a.SelectAttr("k") != "" && a.SelectAttr("k") == b.SelectAttr("k")
}

func (d *dice) stepPredicate(depth int) drawnPredicate {
	if depth > 0 && d.oneIn(2) {
		return d.pathPredicate(d.steps(depth - 1))
	}
	simple := []drawnPredicate{
		{"1", func(_ *iteration, _ oracleNode, position, _ int) bool { return position == 1 }},
		{"2", func(_ *iteration, _ oracleNode, position, _ int) bool { return position == 2 }},
		{"last()", func(_ *iteration, _ oracleNode, position, size int) bool { return position == size }},
		{"position() > 1", func(_ *iteration, _ oracleNode, position, _ int) bool { return position > 1 }},
		{"@k = 'a'", func(_ *iteration, n oracleNode, _, _ int) bool { return n.SelectAttr("k") == "a" }},
		{"@k = current()/@k", func(it *iteration, n oracleNode, _, _ int) bool { return haveSameKey(n, it.node) }},
		{"position() <= 2", func(_ *iteration, _ oracleNode, position, _ int) bool { return position <= 2 }},
		{"last() - 1", func(_ *iteration, _ oracleNode, position, size int) bool { return position == size-1 }},
		{"@k = current()/@k or @k = 'b'", func(it *iteration, n oracleNode, _, _ int) bool {
			return haveSameKey(n, it.node) || n.SelectAttr("k") == "b"
		}},
		{"@id != current()/@id and current()/@k = @k", func(it *iteration, n oracleNode, _, _ int) bool {
			return haveSameKey(n, it.node) && n != it.node
		}},
		{"i[@k = current()/@k]", func(it *iteration, n oracleNode, _, _ int) bool {
			return slices.ContainsFunc(it.document.step(n, "child", "i"), func(i oracleNode) bool {
				return haveSameKey(i, it.node)
			})
		}},
		{"count(n) < count(current()/n)", func(it *iteration, n oracleNode, _, _ int) bool {
			return len(it.document.step(n, "child", "n")) < len(it.document.step(it.node, "child", "n"))
		}},
	}
	return simple[d.IntN(len(simple))]
}

func (d *dice) pathPredicate(path drawnSteps) drawnPredicate {
	forms := []struct {
		text  string
		holds func(found []oracleNode, n, current oracleNode) bool
	}{
		{path.text, func(found []oracleNode, _, _ oracleNode) bool { return len(found) > 0 }},
		{"count(" + path.text + ") > 1", func(found []oracleNode, _, _ oracleNode) bool { return len(found) > 1 }},
		{path.text + "/@k = @k", func(found []oracleNode, n, _ oracleNode) bool {
			return slices.ContainsFunc(found, func(other oracleNode) bool { return haveSameKey(other, n) })
		}},
		{"(" + path.text + ")[@k = current()/@k]/@id", func(found []oracleNode, _, current oracleNode) bool {
			return slices.ContainsFunc(found, func(other oracleNode) bool { return haveSameKey(other, current) })
		}},
	}
	form := forms[d.IntN(len(forms))]
	return drawnPredicate{form.text, func(it *iteration, n oracleNode, _, _ int) bool {
		return form.holds(path.eval(it, n), n, it.node)
	}}
}

// anyPath draws a path from the loop's node. It ends at elements, which every other drawn expression takes.
func (d *dice) anyPath() drawnNodes {
	path := d.steps(1)
	nodes := drawnNodes{path.text, func(it *iteration) []oracleNode { return path.eval(it, it.node) }}
	if !strings.Contains(path.text, "node()") {
		return nodes
	}
	return drawnNodes{path.text + "/self::*", func(it *iteration) []oracleNode {
		return slices.DeleteFunc(nodes.eval(it), func(n oracleNode) bool { return n.Type != xmlquery.ElementNode })
	}}
}
