package xpath

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var ignorePositions = cmp.FilterPath(func(p cmp.Path) bool { return p.Last().String() == ".At" }, cmp.Ignore())

var printCases = [][2]string{
	{"child::a / attribute :: b", "a/@b"},
	{"self::node()/parent::node()", "./.."},
	{"/", "/"},
	{"//a//b", "//a//b"},
	{"a/descendant-or-self::node()/b", "a//b"},
	{"ancestor-or-self::*[2][@id]", "ancestor-or-self::*[2][@id]"},
	{"p:a/*:b/p:*/@*:c/@*", "p:a/*:b/p:*/@*:c/@*"},
	{`text ( ) | comment() | processing-instruction("go")`, "text() | comment() | processing-instruction('go')"},
	{"text/node/if/then", "text/node/if/then"},
	{"div div mod", "div div mod"},
	{"and and and or or", "and and and or or"},
	{"***", "* * *"},
	{"a-b - -1", "a-b - -1"},
	{"größe*2", "größe * 2"},
	{"1-2-3", "1 - 2 - 3"},
	{"(1-2)-(3-4)", "1 - 2 - (3 - 4)"},
	{"1+(2*3)=((4+5)*6)", "1 + 2 * 3 = (4 + 5) * 6"},
	{"a or (b and (c != (d <= e)))", "a or b and c != d <= e"},
	{"-(a|b)*(-c)", "-a | b * -c"},
	{"(-a)|b", "(-a) | b"},
	{".5+5.+1e3+1.5E-3", ".5 + 5. + 1e3 + 1.5E-3"},
	{`'it''s'`, `"it's"`},
	{`"it's ""so"""`, `'it''s "so"'`},
	{"''", "''"},
	{"'=='", "'=='"},
	{"$a-b[1]//c", "$a-b[1]//c"},
	{"(a/b)[1]/c", "(a/b)[1]/c"},
	{"starts-with(/,'a')", "starts-with(/, 'a')"},
	{"(/) and a", "(/) and a"},
	{"current()/@ref", "current()/@ref"},
	{"if(a)then 1 else if(b)then 2 else 3+4", "if (a) then 1 else if (b) then 2 else 3 + 4"},
	{"1+(if (a) then b else c)", "1 + (if (a) then b else c)"},
	{"sum(Item/(Qty*Price))", "sum(Item/(Qty * Price))"},
	{"a/f(.)[1]", "(a/f(.))[1]"},
	{"a/(b|c)/d", "a/(b | c)/d"},
	{"/(a|b)", "/(a | b)"},
	{"a//name()", "a/descendant-or-self::node()/name()"},
	{"a\r\n\t[ . = 'x' ]", "a[. = 'x']"},
}

func mustParse(t *testing.T, text string) Expr {
	t.Helper()
	e, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return e
}

func TestParseThenPrint(t *testing.T) {
	for _, c := range printCases {
		if got := mustParse(t, c[0]).String(); got != c[1] {
			t.Errorf("%s prints as %s, want %s", c[0], got, c[1])
		}
	}
}

func TestTreeAndPositions(t *testing.T) {
	name := func(at int, local string) []Step { return []Step{{At: at, Test: NodeTest{Local: local}}} }
	want := &Binary{
		Op:   Multiply,
		Left: &Negate{Operand: &Variable{At: 1, Name: "x"}},
		Right: &Path{At: 6, Steps: name(17, "b"), Start: &Filter{
			At:         6,
			Predicates: []Expr{&Number{At: 14, Text: "1"}},
			Base: &ForEach{
				At:    6,
				Nodes: &Path{At: 6, Start: &Root{At: 6}, Steps: name(7, "a")},
				Value: &Call{At: 9, Name: "fn"},
			},
		}},
	}
	if diff := cmp.Diff(want, mustParse(t, "-$x * /a/fn()[1]/b")); diff != "" {
		t.Error(diff)
	}
}

// A ^ marks the place of the error.
var errorCases = [][2]string{
	{"^ ", "is empty"},
	{"a ^== 1", `write "="`},
	{"a ^<> 1", `write "!="`},
	{"a ^&& b", `write "and"`},
	{"a ^|| b", "concat"},
	{"a ^&lt; b", `write "<"`},
	{"a ^AND b", `write "and"`},
	{"a[b ^eq 1]", `write "="`},
	{"^!a", "not(...)"},
	{"not ^a", "not(...)"},
	{"a = ^“x”", "straight"},
	{"a^\u00a0= 1", "no-break space"},
	{"a /^2", `"div"`},
	{"a- ^1", "space before the minus"},
	{"First ^Name", "no spaces"},
	{"a^, b", "concat"},
	{"a^]", "no opening bracket"},
	{"a[1^)", `expected "]"`},
	{"a^[b = 1", `add "]"`},
	{"f^(g(1)", `add ")"`},
	{"f(1,^)", `expected a value after ","`},
	{"a[^]", "expected a value"},
	{"a/^", "expected a name"},
	{"a +^", "found the end"},
	{"a | ^-b", "expected a value"},
	{"a = ^'it''s", "never closed"},
	{"^'\xff'", "UTF-8"},
	{"^$ x", "name right after"},
	{"a^: b", `unexpected ":"`},
	{"^namespace::*", "not supported"},
	{"^ancester::a", `did you mean "ancestor"`},
	{"text(^a)", "a/text()"},
	{"if (a) ^1 else 2", `"then"`},
	{"if (a) then 1^", `"else"`},
	{"if ^a then 1 else 2", "needs brackets"},
	{"1 + ^if (a) then 1 else 2", "needs brackets"},
	{"for ^$x in a return $x", "not supported"},
}

func TestErrorsPointAtTheFix(t *testing.T) {
	for _, c := range errorCases {
		before, after, _ := strings.Cut(c[0], "^")
		e, err := Parse(before + after)
		got, ok := errors.AsType[*SyntaxError](err)
		if !ok || e != nil || got.Offset != len(before) || !strings.Contains(got.Message, c[1]) {
			t.Errorf("%s: got %#v, want a message with %s", c[0], got, c[1])
		}
	}
}

func TestSizeLimit(t *testing.T) {
	mustParse(t, strings.Repeat("@code = 'x' or ", 1900)+"a")
	mustParse(t, strings.Repeat("(", 4000)+"a"+strings.Repeat(")", 4000))
	for _, unit := range []string{"(", "-", "1+", "a[", "a/f()/", "if (a) then 1 else "} {
		if _, err := Parse(strings.Repeat(unit, 100_000) + "1"); err == nil || !strings.Contains(err.Error(), "more than") {
			t.Errorf("many of %q: got %v", unit, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range append(printCases, errorCases...) {
		f.Add(strings.Replace(c[0], "^", "", 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := Parse(text)
		if err != nil {
			if e, ok := errors.AsType[*SyntaxError](err); !ok || e.Offset < 0 || e.Offset > len(text) {
				t.Fatalf("bad error %#v", err)
			}
			return
		}
		if len(text) > maxTokens/8 { // Printing adds brackets, which could pass the limit.
			return
		}
		if again := mustParse(t, tree.String()); !cmp.Equal(tree, again, ignorePositions) {
			t.Fatalf("%q prints as %q, which is another tree", text, tree)
		}
	})
}
