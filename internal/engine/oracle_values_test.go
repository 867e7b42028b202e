package engine_test

import (
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/antchfx/xmlquery"
	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// This file draws loops over computed values, and runs drawn maps on embedded documents.

// values draws a sequence. The oracle holds each value as a text node.
func (d *dice) values(v visible) drawnNodes {
	of := d.elements(v)
	format, list := "1 to count(%s)", func(texts []string) (numbers []string) {
		for i := range texts {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
		return numbers
	}
	switch d.IntN(3) {
	case 0:
		of, format, list = below(of, "@id"), "tokenize(string-join(%s, ' '))", slices.Clone
	case 1:
		of, format = below(of, "@k"), "distinct-values(%s)"
		list = func(texts []string) (distinct []string) {
			for _, text := range texts {
				if !slices.Contains(distinct, text) {
					distinct = append(distinct, text)
				}
			}
			return distinct
		}
	}
	return drawnNodes{fmt.Sprintf(format, of.text), func(it *iteration) (nodes []*xmlquery.Node) {
		for _, text := range list(textsOf(of.eval(it))) {
			nodes = append(nodes, &xmlquery.Node{Type: xmlquery.TextNode, Data: text})
		}
		return nodes
	}}
}

// valueLoop draws a loop over values inside a parent, which gets a stash of another list to pair it with.
func (d *dice) valueLoop(parent *drawnLoop, v visible) *drawnLoop {
	paired, name, index := d.values(v), d.fresh("list"), d.fresh("i")
	parent.spec.Stash = append(parent.spec.Stash, spec.Named{Name: name, Expr: expression(paired.text)})
	parent.stashes = append(parent.stashes, func(it *iteration) { it.nodeStashes[name] = paired.eval(it) })

	l := &drawnLoop{each: d.values(v)}
	l.spec = spec.Loop{Name: d.fresh("loop"), Each: expression(l.each.text), Optional: d.oneIn(3)}
	l.spec.Stash = []spec.Named{{Name: index, Expr: expression("position()")}}
	if d.oneIn(3) {
		l.where = drawnTest{"position() != 2", func(it *iteration) bool { return it.position != 2 }}
		l.spec.Where = expression(l.where.text)
	}
	ifPresent := func(text string, eval func(*iteration) string) drawnValue {
		return drawnValue{text, func(it *iteration) string {
			if it.position == 0 {
				return missing
			}
			return eval(it)
		}}
	}
	l.columns = []drawnValue{
		ifPresent(".", func(it *iteration) string { return it.node.Data }),
		ifPresent("position()", func(it *iteration) string { return strconv.Itoa(it.position) }),
		ifPresent("last() - position()", func(it *iteration) string { return strconv.Itoa(it.size - it.position) }),
		ifPresent("$"+name+"[$"+index+"]", func(it *iteration) string {
			list := it.nodeStashes[name]
			return firstOr(textsOf(list[min(it.position-1, len(list)):]))
		}),
		{"count(//i[@k = string(current())])", func(it *iteration) string {
			return strconv.Itoa(len(it.document.find(nil, "//i[@k = '"+it.node.Data+"']")))
		}},
	}
	for _, column := range l.columns {
		l.spec.Columns = append(l.spec.Columns, spec.Column{Name: d.fresh("c"), Value: expression(column.text)})
	}
	return l
}

// A map gives the same rows for a document in a value as for that document in a file.
func TestEmbeddedRowsAgreeWithXMLQuery(t *testing.T) {
	rows := 0
	for seed := *oracleFirstSeed; seed < *oracleFirstSeed+*oracleSeeds/2; seed++ {
		d := &dice{Rand: rand.New(rand.NewPCG(seed, 3))}
		oracle, envelope := d.loop(visible{}, 0), "<r>"
		for range 1 + d.IntN(3) {
			document := d.element("r", 0)
			envelope += "<g><v>" + html.EscapeString(document) + "</v><i k='a'/></g>"
			oracle.visit(firstIteration(t, document))
		}
		want, interleaved := oracle.tables(false)
		rows += len(slices.Concat(want...))

		inner := oracle.spec
		inner.Each = expression(d.pick("parse-xml(v)", "v/parse-xml(.)", "parse-xml(concat(' ', v))"))
		outer := spec.Loop{Name: "outer", Each: expression(d.pick("/r/g", "//v/..")), Loops: []spec.Loop{inner}}
		mapSpec := withLoop(spec.Spec{}, outer)
		plan, faults := engine.Compile(mapSpec)
		if faults != nil {
			t.Fatalf("seed %d: %v\n%+v", seed, faults, outer)
		}
		for _, size := range []int{0, 8 + d.IntN(2000)} {
			options := engine.Options{BlockSize: size, Jobs: 1 + d.IntN(3), Rejects: d.oneIn(2)}
			got, err := tablesOf(plan, mapSpec, inputOf(envelope+"</r>"), options)
			diff := cmp.Diff(sortInterleaved(want, interleaved), sortInterleaved(got[2:], interleaved))
			if diff != "" || err != nil {
				t.Fatalf("seed %d, %+v: %v\n%+v\n%s\n(-xmlquery +engine)\n%s",
					seed, options, err, outer, html.UnescapeString(envelope), diff)
			}
		}
	}
	if uint64(rows) < *oracleSeeds {
		t.Errorf("only %d rows were compared", rows)
	}
}
