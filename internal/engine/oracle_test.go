package engine_test

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"
	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

var (
	oracleSeeds     = flag.Uint64("oracle-seeds", 400, "how many random maps to compare with xmlquery")
	oracleFirstSeed = flag.Uint64("oracle-first-seed", 0, "the first of them")
)

// The oracle holds the whole document, and has antchfx/xpath evaluate each path
// and test. It adds what that library lacks: variables, loops and document order.
type wholeDocument struct {
	root     *xmlquery.Node
	order    map[*xmlquery.Node]int
	elements []*xmlquery.Node // after the root, in document order
}

// iteration is one turn of a loop. An absent node has a parent and no name.
type iteration struct {
	document       *wholeDocument
	node           *xmlquery.Node
	position, size int
	nodeStashes    map[string][]*xmlquery.Node
	valueStashes   map[string]string
}

// drawn is an expression, with the oracle's way to evaluate it.
type drawn[T string | bool | []*xmlquery.Node] struct {
	text string
	eval func(*iteration) T
}

type (
	drawnNodes = drawn[[]*xmlquery.Node]
	drawnValue = drawn[string]
	drawnTest  = drawn[bool]
)

func parseWhole(t *testing.T, text string) *wholeDocument {
	root, err := xmlquery.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	d := &wholeDocument{root: root, order: map[*xmlquery.Node]int{}}
	var number func(*xmlquery.Node)
	number = func(n *xmlquery.Node) {
		d.order[n] = len(d.order)
		if n == root || n.Type == xmlquery.ElementNode {
			d.elements = append(d.elements, n)
		}
		for child := n.FirstChild; child != nil; child = child.NextSibling {
			number(child)
		}
	}
	number(root)
	return d
}

func (d *wholeDocument) find(from *xmlquery.Node, path string) []*xmlquery.Node {
	if strings.HasPrefix(path, "/") {
		from = d.root
	}
	// A compiled expression is not safe to reuse.
	return d.inOrder(xmlquery.QuerySelectorAll(from, xpath.MustCompile(path)))
}

// inOrder takes no two attributes of one element.
func (d *wholeDocument) inOrder(nodes []*xmlquery.Node) []*xmlquery.Node {
	byPlace := map[int]*xmlquery.Node{}
	for _, n := range nodes {
		if n.Type == xmlquery.AttributeNode {
			byPlace[d.order[n.Parent]] = n
		} else {
			byPlace[d.order[n]] = n
		}
	}
	var ordered []*xmlquery.Node
	for _, place := range slices.Sorted(maps.Keys(byPlace)) {
		ordered = append(ordered, byPlace[place])
	}
	return ordered
}

func textsOf(nodes []*xmlquery.Node) (texts []string) {
	for _, n := range nodes {
		texts = append(texts, strings.TrimSpace(n.InnerText()))
	}
	return texts
}

func firstOr(texts []string) string { return append(texts, missing)[0] }

// dice draws documents and maps over one vocabulary: groups g and h, which may nest,
// hold items i and numbers n. Any of them has at most one name.
type dice struct {
	*rand.Rand
	serial int
}

func (d *dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }
func (d *dice) oneIn(n int) bool              { return d.IntN(n) == 0 }

func (d *dice) fresh(prefix string) string {
	d.serial++
	return prefix + strconv.Itoa(d.serial)
}

func (d *dice) element(name string, depth int) string {
	tag := fmt.Sprintf(`<%s id="%s"%s`, name, d.fresh(name), d.pick("", ` k="a"`, ` k='a'`, ` k="b"`, ` k="&#99;"`))
	var children []string
	for range d.IntN(6-depth) + 2/(depth+1) {
		switch roll := d.IntN(10); {
		case name != "i" && depth < 3 && (roll < 2 || name == "r" && roll < 8):
			children = append(children, d.element(d.pick("g", "g", "h"), depth+1))
		case name != "i" && roll < 7:
			children = append(children, d.element("i", depth+1))
		case roll < 9:
			children = append(children, fmt.Sprintf("<n>%d</n>", d.IntN(9)))
		default:
			children = append(children, d.pick("<!-- <i> -->", "<x><![CDATA[<g>]]></x>", "<x/>"))
		}
	}
	if !d.oneIn(4) {
		text := fmt.Sprintf(d.pick("%s", "%s", " %s\r\n", "%s &amp; é", "<![CDATA[<%s]]>", "a<!---->%s", "%.0s"), d.fresh("N"))
		at := []int{0, len(children), d.IntN(len(children) + 1)}[d.IntN(3)]
		children = slices.Insert(children, at, "<name>"+text+"</name>")
	}
	if len(children) == 0 {
		return tag + "/>"
	}
	return tag + ">" + strings.Join(children, d.pick("", "", "\n ")) + "</" + name + ">"
}

// visible is what an expression may use at one place in the map.
type visible struct {
	inLoop                    bool
	mayBeAbsent, underAbsent  bool
	nodeStashes, valueStashes []string
}

func (v visible) allowsAnyPath() bool { return v.inLoop && !v.mayBeAbsent && !v.underAbsent }

func (d *dice) predicate() string {
	if d.oneIn(2) {
		return ""
	}
	return "[" + d.pick("@k='a'", "@k!='a'", "not(@k)", "name", "not(name)", "n>3", "n=2", "count(n)>1", "sum(n)<6", "i", "i/n>5",
		"../@k='a'", "../name", "../n>4", "@k='b' or n>6", "1", "2", "last()", "position()>1", "position()<last()") + "]"
}

func (d *dice) downward(fromElement bool) string {
	step := func(name string) string { return name + d.predicate() }
	switch {
	case d.oneIn(4) && fromElement: // nodes whose parents differ in name
		return d.pick("*/"+step("n"), "*/"+step("*"), ".//"+step("n"), step("*"))
	case d.oneIn(4) && !fromElement:
		return d.pick("//"+step("n"), "/r/*/"+step("*"), "/r/*/"+step("i"), "//"+step("*"))
	case !fromElement:
		return d.pick("/r/"+step("g"), "/r/"+step("g"), "r/"+step("g")+"/"+step("i"), "//"+step("g"), "//"+step("i"), "/r")
	case d.oneIn(3):
		return d.pick(step("g")+"/"+step("i"), ".//"+step("i"), "descendant::g", step("g"))
	}
	return step("i")
}

func selecting(path string) drawnNodes {
	return drawnNodes{path, func(it *iteration) []*xmlquery.Node { return it.document.find(it.node, path) }}
}

func below(from drawnNodes, path string) drawnNodes {
	return drawnNodes{from.text + "/" + path, func(it *iteration) (found []*xmlquery.Node) {
		for _, n := range from.eval(it) {
			found = append(found, it.document.find(n, path)...)
		}
		return it.document.inOrder(found)
	}}
}

// elements draws groups and items.
func (d *dice) elements(v visible) drawnNodes {
	switch roll := d.IntN(18); {
	case roll >= 12 && v.allowsAnyPath():
		return d.anyPath()
	case roll < 2 && len(v.nodeStashes) > 0:
		name := d.pick(v.nodeStashes...)
		return drawnNodes{"$" + name, func(it *iteration) []*xmlquery.Node { return it.nodeStashes[name] }}
	case roll == 2:
		a, b := d.elements(v), d.elements(v)
		return drawnNodes{"(" + a.text + " | " + b.text + ")", func(it *iteration) []*xmlquery.Node {
			return it.document.inOrder(slices.Concat(a.eval(it), b.eval(it)))
		}}
	case roll == 3 && v.inLoop:
		all := d.elements(v)
		return drawnNodes{"(" + all.text + ")[@k = current()/@k]", func(it *iteration) []*xmlquery.Node {
			key := it.node.SelectAttr("k")
			return slices.DeleteFunc(slices.Clone(all.eval(it)), func(n *xmlquery.Node) bool { return key == "" || n.SelectAttr("k") != key })
		}}
	case roll == 4 || !v.inLoop:
		return selecting(d.downward(false))
	case roll == 5 && !v.mayBeAbsent:
		return selecting(d.pick("preceding-sibling::", "following-sibling::") + d.pick("i", "g") + d.pick("", "[1]", "[@k='a']", "[n>3]"))
	case roll == 6 && !v.underAbsent: // whether an absent ancestor has a name is left open
		return selecting(d.pick("ancestor::g", "ancestor::g[1]", "ancestor::g[@k='a']", "parent::g", "ancestor::r"))
	case roll < 9:
		return below(selecting(".."), d.downward(true))
	}
	return selecting(d.downward(v.inLoop))
}

func reduced(format string, of drawnNodes, reduce func(texts []string) string) drawnValue {
	return drawnValue{fmt.Sprintf(format, of.text), func(it *iteration) string { return reduce(textsOf(of.eval(it))) }}
}

func (d *dice) number(v visible) drawnValue {
	switch roll := d.IntN(7); {
	case roll == 0 && !v.mayBeAbsent:
		return drawnValue{"position()", func(it *iteration) string { return strconv.Itoa(it.position) }}
	case roll == 1 && !v.mayBeAbsent:
		return drawnValue{"last()", func(it *iteration) string { return strconv.Itoa(it.size) }}
	case roll < 4:
		return reduced("count(%s)", d.elements(v), func(texts []string) string { return strconv.Itoa(len(texts)) })
	case roll == 4:
		return reduced("max(%s)", below(d.elements(v), "n"), func(digits []string) string {
			if len(digits) == 0 {
				return missing
			}
			return slices.Max(digits)
		})
	}
	return reduced("sum(%s)", below(d.elements(v), "n"), func(digits []string) string {
		sum := 0
		for _, digit := range digits {
			sum += int(digit[0] - '0')
		}
		return strconv.Itoa(sum)
	})
}

func (d *dice) value(v visible) drawnValue {
	field := d.pick("name", "name", "@id", "@k")
	switch roll := d.IntN(18); {
	case roll >= 14 && v.allowsAnyPath():
		return reduced("string-join(%s, ';')", below(d.anyPath(), "@id"), func(ids []string) string { return strings.Join(ids, ";") })
	case roll < 2 && len(v.valueStashes) > 0:
		name := d.pick(v.valueStashes...)
		return drawnValue{"$" + name, func(it *iteration) string { return it.valueStashes[name] }}
	case roll < 7:
		return reduced("%s", selecting(d.pick("", "", "../", "../", "../../", "/r/")+field), firstOr)
	case roll == 7:
		return reduced("(%s)[1]", below(d.elements(v), field), firstOr)
	case roll == 8:
		return reduced("(%s)[last()]", below(d.elements(v), field), func(texts []string) string { return firstOr(texts[max(0, len(texts)-1):]) })
	case roll == 9:
		return reduced("string-join(%s, ';')", below(d.elements(v), field), func(texts []string) string { return strings.Join(texts, ";") })
	case roll == 10:
		a, b := d.value(v), d.value(v)
		return drawnValue{fmt.Sprintf("concat(%s, '-', %s)", a.text, b.text), func(it *iteration) string {
			return strings.ReplaceAll(a.eval(it)+"-"+b.eval(it), missing, "")
		}}
	case roll == 11:
		test, a, b := d.test(v), d.value(v), d.value(v)
		return drawnValue{fmt.Sprintf("(if (%s) then %s else %s)", test.text, a.text, b.text), func(it *iteration) string {
			if test.eval(it) {
				return a.eval(it)
			}
			return b.eval(it)
		}}
	}
	return d.number(v)
}

func (d *dice) test(v visible) drawnTest {
	switch d.IntN(6) {
	case 0:
		a, b := d.test(v), d.test(v)
		return drawnTest{"(" + a.text + " or " + b.text + ")", func(it *iteration) bool { return a.eval(it) || b.eval(it) }}
	case 1:
		a := d.test(v)
		return drawnTest{"not(" + a.text + ")", func(it *iteration) bool { return !a.eval(it) }}
	case 2:
		nodes := d.elements(v)
		return drawnTest{nodes.text, func(it *iteration) bool { return len(nodes.eval(it)) > 0 }}
	case 3:
		number := d.number(v)
		return drawnTest{number.text + " > 1", func(it *iteration) bool {
			n, err := strconv.Atoi(number.eval(it))
			return err == nil && n > 1
		}}
	}
	text := d.pick("", "../", "../../") + d.pick("@k = 'a'", "@k != 'b'", "n > 2", "i/n < 4", "name")
	return drawnTest{text, func(it *iteration) bool {
		return xpath.MustCompile("boolean("+text+")").Evaluate(xmlquery.CreateXPathNavigator(it.node)) == true
	}}
}

// drawnLoop is a loop, or the document's scope.
type drawnLoop struct {
	spec    spec.Loop
	each    drawnNodes
	where   drawnTest
	stashes []func(*iteration)
	columns []drawnValue
	inner   []*drawnLoop
	rows    [][]string
	nests   bool // one of its nodes was inside another
}

func (d *dice) loop(v visible, depth int) *drawnLoop {
	l := &drawnLoop{spec: spec.Loop{Name: d.fresh("loop")}}
	switch {
	case depth == 0:
	case depth > 1 && d.oneIn(3):
		l.each, l.spec.Optional = selecting(d.pick("i", "i", "g")+d.predicate()), true
	case d.oneIn(6):
		l.each = d.elements(v)
	default:
		l.each = selecting(d.downward(v.inLoop))
	}
	if depth > 0 {
		l.spec.Each, v.inLoop = expression(l.each.text), true
		v.mayBeAbsent, v.underAbsent = l.spec.Optional, v.mayBeAbsent
	}
	for range d.IntN(3) {
		name := d.fresh("v")
		if d.oneIn(2) {
			nodes := d.elements(v)
			l.spec.Stash = append(l.spec.Stash, spec.Named{Name: name, Expr: expression(nodes.text)})
			l.stashes = append(l.stashes, func(it *iteration) { it.nodeStashes[name] = nodes.eval(it) })
			v.nodeStashes = append(slices.Clip(v.nodeStashes), name)
		} else {
			value := d.value(v)
			l.spec.Stash = append(l.spec.Stash, spec.Named{Name: name, Expr: expression(value.text)})
			l.stashes = append(l.stashes, func(it *iteration) { it.valueStashes[name] = value.eval(it) })
			v.valueStashes = append(slices.Clip(v.valueStashes), name)
		}
	}
	if depth > 0 && d.oneIn(3) {
		l.where = d.test(v)
		l.spec.Where = expression(l.where.text)
	}
	for depth < 3 && len(l.inner) < 2 && (depth+len(l.inner) == 0 || d.oneIn(2+2*len(l.inner))) {
		inner := d.loop(v, depth+1)
		l.inner, l.spec.Loops = append(l.inner, inner), append(l.spec.Loops, inner.spec)
	}
	if d.oneIn(5) {
		inner := d.valueLoop(l, v)
		l.inner, l.spec.Loops = append(l.inner, inner), append(l.spec.Loops, inner.spec)
	}
	if depth > 0 && (len(l.inner) == 0 || d.oneIn(2)) {
		for range 1 + d.IntN(4) {
			value := d.value(v)
			l.columns = append(l.columns, value)
			l.spec.Columns = append(l.spec.Columns, spec.Column{Name: d.fresh("c"), Value: expression(value.text)})
		}
	}
	return l
}

// visit runs one iteration, and reports whether it was kept.
func (l *drawnLoop) visit(it iteration) bool {
	for _, stash := range l.stashes {
		stash(&it)
	}
	if isAbsent := it.position == 0; l.where.eval != nil && !isAbsent && !l.where.eval(&it) {
		return false
	}
	if l.columns != nil {
		var row []string
		for _, column := range l.columns {
			row = append(row, column.eval(&it))
		}
		l.rows = append(l.rows, row)
	}
	for _, inner := range l.inner {
		nodes, next, kept := inner.each.eval(&it), it, false
		for i, n := range nodes {
			for above := n.Parent; above != nil; above = above.Parent {
				inner.nests = inner.nests || slices.Contains(nodes, above)
			}
			next.node, next.position, next.size = n, i+1, len(nodes)
			kept = inner.visit(next) || kept
		}
		if inner.spec.Optional && !kept {
			next.node, next.position = &xmlquery.Node{Type: xmlquery.ElementNode, Parent: it.node}, 0
			inner.visit(next)
		}
	}
	return true
}

// tables lists the rows by loop number. Under a loop whose nodes nest, document
// order interleaves the iterations that the oracle takes in turn.
func (l *drawnLoop) tables(underNesting bool) (tables [][][]string, interleaved []bool) {
	for _, inner := range l.inner {
		below, marks := inner.tables(underNesting || inner.nests)
		tables, interleaved = append(append(tables, inner.rows), below...), append(append(interleaved, underNesting), marks...)
	}
	return tables, interleaved
}

func sortInterleaved(tables [][][]string, interleaved []bool) [][][]string {
	for i, table := range tables {
		if interleaved[i] {
			slices.SortFunc(table, slices.Compare)
		}
	}
	return tables
}

// unevenReader cuts reads at random places.
type unevenReader struct {
	io.Reader
	cuts *rand.Rand
}

func (r unevenReader) Read(p []byte) (int, error) {
	return r.Reader.Read(p[:1+r.cuts.IntN(min(len(p), 64))])
}

// firstIteration is the one with which the oracle starts on a document.
func firstIteration(t *testing.T, document string) iteration {
	t.Helper()
	whole := parseWhole(t, document)
	return iteration{
		document: whole, node: whole.root, position: 1, size: 1,
		nodeStashes: map[string][]*xmlquery.Node{}, valueStashes: map[string]string{},
	}
}

func TestRowsAgreeWithXMLQuery(t *testing.T) {
	rows := 0
	for seed := *oracleFirstSeed; seed < *oracleFirstSeed+*oracleSeeds; seed++ {
		d := &dice{Rand: rand.New(rand.NewPCG(seed, 1))}
		document, oracle := d.element("r", 0), d.loop(visible{}, 0)
		mapSpec := &spec.Spec{Document: oracle.spec}
		plan, faults := engine.Compile(mapSpec)
		if faults != nil {
			t.Errorf("seed %d: %v\n%+v", seed, faults, mapSpec.Document)
			continue
		}
		oracle.visit(firstIteration(t, document))
		want, interleaved := oracle.tables(false)
		rows += len(slices.Concat(want...))
		for _, size := range []int{0, 8 + d.IntN(24), 32 + d.IntN(200)} {
			in, options := inputOf(document), engine.Options{BlockSize: size, Jobs: 1 + d.IntN(3), Rejects: d.oneIn(2), SpecializeAfter: int32(d.IntN(2))}
			if in.Reader = (unevenReader{in.Reader, rand.New(rand.NewPCG(seed, 2))}); d.oneIn(4) {
				in.Reread = nil
			}
			got, err := tablesOf(plan, mapSpec, in, options)
			if diff := cmp.Diff(sortInterleaved(want, interleaved), sortInterleaved(got, interleaved)); diff != "" || err != nil {
				t.Errorf("seed %d, %+v: %v\n%+v\n%s\n(-xmlquery +engine)\n%s", seed, options, err, mapSpec.Document, document, diff)
				break
			}
		}
	}
	if uint64(rows) < *oracleSeeds {
		t.Errorf("only %d rows were compared", rows)
	}
}
