package engine

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// generator draws documents and maps over a few names, so that most paths match something.
type generator struct {
	*rand.Rand
	damages   bool
	blemishes bool
	salvages  bool // the file is cut off
	hasEntity bool
	nodes     []string // the visible stashes, by what they hold
	values    []string
	variables int
	loops     int
}

func newGenerator(seed uint64) *generator { return &generator{Rand: rand.New(rand.NewPCG(seed, 1))} }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }
func (g *generator) oneIn(n int) bool              { return g.IntN(n) == 0 }

// file draws one document, a few, or many small ones.
func (g *generator) file() string {
	var text strings.Builder
	count := []int{1, 1, 3, 12}[g.IntN(4)]
	for i := range count {
		if i > 0 {
			text.WriteString(g.pick("", "", "", "", "\uFEFF", "<h><a>1</a></h>"))
		}
		text.WriteString(g.oneDocument(150 / count))
	}
	if g.salvages {
		return text.String()[:text.Len()/2+g.IntN(text.Len()/2)]
	}
	if g.blemishes {
		text.WriteString(g.pick("", "\x1a", strings.Repeat("\x00", 50)))
	}
	return text.String()
}

func (g *generator) oneDocument(elements int) string {
	var text strings.Builder
	text.WriteString(g.pick("", "", `<?xml version="1.0"?>`+"\n", "<!--<a>-->"))
	if g.hasEntity = g.oneIn(2); g.hasEntity {
		text.WriteString(`<!DOCTYPE r [<!ENTITY e "<c k='1'>4</c><b>` + g.pick("5", "6") + `</b>">`)
		text.WriteString(g.pick("", "", "", `<!ATTLIST h k CDATA "2">`) + "]>")
	}
	text.WriteString(`<r xmlns:p="urn:one" k="` + g.pick("1", "2") + `">`)
	for budget := 1 + g.IntN(elements); budget > 0; {
		g.content(&text, 1, &budget)
	}
	return text.String() + "</r>" + g.pick("", "\n", "<!--end-->")
}

func (g *generator) content(text *strings.Builder, depth int, budget *int) {
	*budget--
	name := g.pick("a", "a", "b", "b", "c", "p:a", "h")
	if g.blemishes && g.oneIn(8) {
		name = g.pick("u:a", "one:a")
	}
	switch g.IntN(24) {
	case 0:
		text.WriteString(`<!-- <a k="9"><b>9</b></a> -->`)
	case 1:
		text.WriteString(`<t><![CDATA[</t><a><b>9</b></a>]]></t>`)
	case 3, 4:
		text.WriteString(g.embedded())
	case 2:
		text.WriteString(g.pick("\n", "\r\n  ", "<?pi <b>?>"))
		if g.hasEntity && g.oneIn(3) {
			text.WriteString("&e;")
		}
	}
	text.WriteString("<" + name + g.pick("", "", ` k="1"`, ` k="2"`, ` k='3' q="&lt;a>"`, ` xmlns:p="urn:two" k="1"`))
	if g.blemishes && g.oneIn(8) {
		text.WriteString(g.pick(` k="2"`, ` u:k="1"`, ` q="&&#1;"`))
	}
	switch {
	case g.oneIn(8):
		text.WriteString("/>")
		return
	case depth > 4 || g.oneIn(2):
		text.WriteString(">" + g.pick("1", "2", "3", " 2 ", "1.5", "&#49;"))
		if g.oneIn(40) {
			text.WriteString("x")
		}
		if g.damages && g.oneIn(25) {
			text.WriteString(g.pick("&#55357;", "\x00", "<u>"))
		}
		if g.blemishes && g.oneIn(6) {
			text.WriteString(g.pick(" & ", "&k=1", "\x01", "&#4;", "&#55357;&#56836;"))
		}
	default:
		text.WriteString(">")
		for n := g.IntN(1 + 14/depth); n > 0 && *budget > 0; n-- {
			g.content(text, depth+1, budget)
		}
	}
	text.WriteString("</" + name + ">")
}

func (g *generator) name() string { return g.pick("a", "a", "b", "b", "c", "h", "*", "one:a") }

func (g *generator) predicates(depth int) (text string) {
	for depth > 0 && g.oneIn(3) {
		switch g.IntN(6) {
		case 0:
			text += g.pick("[1]", "[1]", "[2]", "[last()]", "[position() > 1]", "[position() < last()]")
		case 1:
			text += g.pick("[@k]", "[@k = 1]", "[b]", "[not(c)]", "[. = '2']", "[@k = current()/@k]", "[b > 1]",
				"[@k = current()/@k or b = current()/b]", "[*[@k = current()/@k]]", "[@k <= current()/@k]",
				"[@k != current()/@k]", "[position() <= current()/@k]")
		default:
			text += "[" + g.test(depth-1) + "]"
		}
		depth--
	}
	return text
}

func (g *generator) downward(depth int) string {
	if g.oneIn(6) {
		return "./" + g.pick("a[1]/b", "a/b[1]", "b[1]/a[1]/c", "a[1]", "b[@k = '1' or @k = '3']", "a[b = '1' or b = '2']",
			"a[@k = '1'][2]/b", "b[@k = '2'][1]", "a[b/c = '2'][c]", "(a/b | a//c | a)", "(a[@k = '3']/b | a[c]/h | a[1]/c)")
	}
	path := g.pick("", "", "", "", ".//", "descendant::") + g.name() + g.predicates(depth)
	for g.oneIn(3) {
		path += g.pick("/", "/", "//") + g.name() + g.predicates(depth)
	}
	return path
}

func (g *generator) path(depth int) string {
	var path string
	switch g.IntN(15) {
	case 14:
		path = g.embeddedPath(depth)
	case 0, 1:
		path = g.pick("../", "../../", "ancestor::a/", "ancestor::*[1]/", "ancestor-or-self::b/",
			"parent::a/../", "parent::b/parent::a/", "../parent::a/ancestor::*/") + g.downward(depth)
	case 2:
		path = g.pick("/r/", "/r/", "/*/", "//*/", "current()/") + g.downward(depth)
	case 3, 4:
		path = g.pick("", "", "../", "b/") + g.pick("preceding-sibling::", "following-sibling::") + g.name() + g.pick("[1]", "", "[2]", "/b") + g.predicates(depth)
	case 5:
		path = g.pick("preceding::a[1]", "following::b[1]", "following::c", "preceding::h", ".", "..", "descendant-or-self::a")
		if !strings.HasPrefix(path, ".") {
			path += g.predicates(depth)
		}
	case 6:
		if depth > 0 {
			path = "(" + g.path(depth-1) + " | " + g.path(depth-1) + ")" + g.predicates(depth)
			break
		}
		fallthrough
	case 7:
		if len(g.nodes) > 0 {
			path = g.pick(g.nodes...) + g.predicates(depth)
			break
		}
		fallthrough
	default:
		path = g.downward(depth)
	}
	return path + g.pick("", "", "", "", "", "", "/@k", "/@k", "/..", "/text()", "/(b|c)", "/node()")
}

func (g *generator) test(depth int) string {
	switch g.IntN(7) {
	case 0:
		return "not(" + g.path(depth) + ")"
	case 1:
		return g.path(depth) + g.pick(" = ", " != ") + g.pick("'1'", "'2'", "@k", g.path(0))
	case 2:
		return "count(" + g.path(depth) + ")" + g.pick(" > ", " = ") + g.pick("1", "2")
	case 3:
		return g.path(0) + g.pick(" and ", " or ") + g.path(depth)
	case 4:
		return g.path(depth) + "/@k" + g.pick(" > 1", " < @k", " = position()")
	}
	return g.path(depth)
}

func (g *generator) value() string {
	path := g.path(2)
	switch g.IntN(14) {
	case 0:
		return path
	case 1:
		return g.pick("position()", "last()", "@k", "../@k", "source-line()", "name()", "generate-id()", "/r/@k")
	case 2:
		return g.pick("sum(", "max(", "avg(") + path + g.pick("/@k)", "/@k)", "/(@k * 2))", ")", "/count(b))")
	case 3, 4:
		return "count(" + path + ")"
	case 5:
		return "string-join(" + path + "/" + g.pick("generate-id()", "source-line()", "name(..)", "position()") + ", ' ')"
	case 6:
		return "(" + path + ")" + g.pick("[1]", "[last()]", "[2]")
	case 7:
		return "if (" + g.test(1) + ") then 'y' else count(" + path + ")"
	case 8:
		return "serialize((" + path + ")[1])"
	case 9:
		if len(g.values) > 0 {
			return g.pick(g.values...)
		}
	case 10:
		return "string-join(distinct-values(" + path + "), ' ')"
	}
	if g.oneIn(6) {
		return "string-join(" + g.sequence() + ", ' ')"
	}
	return "string-join(" + path + ", ' ')"
}

func (g *generator) stash(l *spec.Loop) {
	for g.oneIn(2) {
		g.variables++
		name := fmt.Sprint("v", g.variables)
		if g.oneIn(2) {
			l.Stash, g.nodes = append(l.Stash, spec.Named{Name: name, Expr: spec.Expr{Text: g.path(1)}}), append(g.nodes, "$"+name)
		} else {
			l.Stash, g.values = append(l.Stash, spec.Named{Name: name, Expr: spec.Expr{Text: g.value()}}), append(g.values, "$"+name)
		}
	}
}

func (g *generator) loop(depth int) spec.Loop {
	defer func(nodes, values []string) { g.nodes, g.values = nodes, values }(g.nodes, g.values)
	g.loops++
	l := spec.Loop{Name: fmt.Sprint("l", g.loops), Optional: g.oneIn(5)}
	switch {
	case g.oneIn(12):
		return g.overValues(l)
	case g.oneIn(12):
		l.Each.Text = g.embeddedPath(1)
	case g.oneIn(10):
		l.Each.Text = g.path(1)
	case depth == 1:
		l.Each.Text = g.pick("/r/", "/r/", "/r//") + g.downward(1)
		if g.oneIn(6) {
			l.Each.Text = g.pick("/r", "/r", "/*", "//a", "/")
		}
	case g.oneIn(6):
		l.Each.Text = g.downward(1) + " | " + g.downward(1)
	default:
		l.Each.Text = g.downward(2)
	}
	g.stash(&l)
	if g.oneIn(4) {
		l.Where.Text = g.test(1)
	}
	if g.oneIn(8) {
		l.Asserts = []spec.Named{{Name: "assert", Expr: spec.Expr{Text: g.test(1)}}}
	}
	if g.oneIn(8) {
		l.Warns = []spec.Named{{Name: "warn", Expr: spec.Expr{Text: g.test(1)}}}
	}
	for depth < 3 && len(l.Loops) < 2 && g.oneIn(1+depth) {
		l.Loops = append(l.Loops, g.loop(depth+1))
	}
	if len(l.Loops) == 0 || g.oneIn(2) {
		l.Columns = []spec.Column{{Name: "id", Value: spec.Expr{Text: "generate-id()"}}}
		for range 1 + g.IntN(2) {
			l.Columns = append(l.Columns, spec.Column{Name: "c", Value: spec.Expr{Text: g.value()}})
		}
	}
	return l
}

// plan draws maps until one compiles.
func (g *generator) plan() *Plan {
	for {
		g.nodes, g.values = nil, nil
		mapSpec := &spec.Spec{Namespaces: map[string]string{"one": "urn:one"}}
		g.stash(&mapSpec.Document)
		if g.oneIn(6) {
			mapSpec.Document.Warns = []spec.Named{{Name: "warn", Expr: spec.Expr{Text: g.test(1)}}}
		}
		for len(mapSpec.Document.Loops) == 0 || g.oneIn(6) {
			mapSpec.Document.Loops = append(mapSpec.Document.Loops, g.loop(1))
		}
		if plan, faults := Compile(mapSpec); faults == nil {
			return plan
		}
	}
}

func describeLoop(l *spec.Loop, indent string) string {
	text := fmt.Sprintf("%s%s each=%q where=%q optional=%v stash=%v assert=%v warn=%v\n",
		indent, l.Name, l.Each.Text, l.Where.Text, l.Optional, l.Stash, l.Asserts, l.Warns)
	for _, c := range l.Columns {
		text += indent + "  - " + c.Value.Text + "\n"
	}
	for i := range l.Loops {
		text += describeLoop(&l.Loops[i], indent+"    ")
	}
	return text
}
