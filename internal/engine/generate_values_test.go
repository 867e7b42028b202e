package engine

import (
	"html"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// embedded draws an element whose value is a document, which now and then is ill-formed.
func (g *generator) embedded() string {
	inner := g.pick(`<r k="1"><a k="2"><b>1</b></a><a><b>2</b><c/></a></r>`, "<a k='1'>\n<b>3</b><b>1</b></a>", "")
	if g.oneIn(12) {
		inner = "<a><b></a>"
	}
	return "<v>" + g.pick("<![CDATA["+inner+"]]>", html.EscapeString(inner)) + "</v>"
}

func (g *generator) embeddedPath(depth int) string {
	return g.pick("parse-xml(v[1])", "parse-xml(../v[1])", "v/parse-xml(.)", ".//v/parse-xml(string())",
		"parse-xml(concat('<a>', count(*), '</a>'))") + "//" + g.name() + g.predicates(depth)
}

func (g *generator) sequence() string {
	return g.pick("distinct-values("+g.path(1)+")", "tokenize(string-join("+g.path(1)+"/@k, ' '))",
		"(1 to count("+g.path(0)+"))", "(@k to 3)")
}

// overValues makes a loop run over computed values.
func (g *generator) overValues(l spec.Loop) spec.Loop {
	l.Each.Text = g.sequence()
	l.Stash = []spec.Named{{Name: l.Name, Expr: spec.Expr{Text: "position()"}}}
	l.Where.Text = g.pick("", "", ". != '2'", "position() < last()")
	other := g.pick(". + 1", "last()", "(/r/*/@k)[$"+l.Name+"]", "count(//a[@k = current()])")
	for _, value := range []string{".", other} {
		l.Columns = append(l.Columns, spec.Column{Name: "c", Value: spec.Expr{Text: value}})
	}
	if g.oneIn(3) {
		l.Loops = []spec.Loop{tableOf(g.pick("/r/*[@k = current()]", "tokenize(., '\\.')"), "$"+l.Name, "position()")}
	}
	return l
}
