package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

func TestCompileErrors(t *testing.T) {
	// The fault is at the "^".
	for _, c := range []struct{ expr, want string }{
		{"a ^b", "expected an operator"},
		{"a[^", "expected a value"},
		{"concat(a, ^'é)", "never closed"},
		{"'é' = ^$rte", `did you mean "rate"`},
		{"1 + ^cont(a)", `did you mean "count"`},
		{"a/^q:b", `"q" is not declared`},
		{"^namespace::*", "not supported"},
		{"a[^concat(b)]", "at least 2 arguments, not 1"},
		{"^true(1)", "0 arguments, not 1"},
		{"^not()", "1 argument, not 0"},
		{"^substring(a)", "2 to 3 arguments"},
		{"count(^'a')", "needs nodes, but this is text"},
		{"a | ^1", "needs nodes, but this is a number"},
		{"^true()[1]", "a predicate needs nodes"},
		{"^$rate/a", "a step needs nodes"},
		{"name(^tokenize(a))", "computed values"},
		{"tokenize(a)[^name()]", "computed values"},
		{"tokenize(a)[^b]", "computed values"},
		{"1 + ^" + strings.Repeat("9", 1001), "at most 1000 digits"},
		{"matches(a, ^'(')", "regular expression"},
		{"matches(a, ^'(?=b)')", "look-ahead"},
		{"matches(a, ^'b', 'g')", "unknown flag"},
		{"replace(a, ^'b*', '')", "matches empty text"},
		{"replace(a, 'b', ^'$')", "group number"},
		{"tokenize(a, ^'|')", "matches empty text"},
		{"format-number(a, ^'0.0.0')", "number picture"},
		{"convert-date(a, ^'YYYY', '%F')", "strftime"},
		{"convert-date(a, ^'%Y-%M-%d', '%F')", "the month"},
		{"parse-number(a, ^',', ',')", "different group mark"},
		{"lookup(^'contry', a)", `did you mean "country"`},
	} {
		at, text := strings.Index(c.expr, "^"), strings.Replace(c.expr, "^", "", 1)
		plan, faults := engine.Compile(withLoop(shopSettings(), loopOver("/r", text)))
		if plan != nil || len(faults) != 1 {
			t.Errorf("%.50s: got the faults %v, want one", text, faults)
		} else if f := faults[0]; f.Offset != at || !strings.Contains(f.Message, c.want) {
			t.Errorf("%.50s: got %q at %d, want %q at %d", text, f.Message, f.Offset, c.want, at)
		}
	}
}

func withID(id int, text string) spec.Expr { return spec.Expr{Text: text, ID: id} }

func TestEveryFaultOfAMapIsReportedOnce(t *testing.T) {
	stash := func(name string, id int, text string) spec.Named {
		return spec.Named{Name: name, Expr: withID(id, text)}
	}
	column := func(id int, text string) []spec.Column {
		return []spec.Column{{Name: "c", Value: withID(id, text)}}
	}
	mapSpec := shopSettings()
	mapSpec.Document = spec.Loop{
		Stash: []spec.Named{stash("early", 1, "$late"), stash("late", 2, "a["), stash("rate", 3, "1")},
		Loops: []spec.Loop{
			{Each: withID(4, "count(a)"), Stash: []spec.Named{stash("own", 5, "$late/a")}, Columns: column(6, "$own + last()")},
			{Each: withID(7, "/r"), Where: withID(8, "$own"), Asserts: []spec.Named{stash("x", 9, "f()")}, Warns: []spec.Named{stash("x", 10, "(")}},
			{Each: withID(11, "//a"), Optional: true, Columns: column(12, "../b")},
			{Each: withID(13, "a[$mine]"), Stash: []spec.Named{stash("mine", 14, "b")}, Columns: column(15, "last()")},
			{Each: withID(16, "tokenize(a)"), Columns: column(17, "b")},
		},
	}
	_, faults := engine.Compile(&mapSpec)
	var ids []int
	for _, fault := range faults {
		ids = append(ids, fault.ID)
	}
	if want := []int{1, 2, 3, 4, 8, 9, 10, 12, 13, 17}; !slices.Equal(ids, want) {
		t.Errorf("got faults in %v, want %v: %v", ids, want, faults)
	}
}

func TestAnOptionalLoopOfFixedDepthMayClimbUnderAnyParent(t *testing.T) {
	outer, inner := loopOver("/r/a/../g"), loopOver("i[../@k = 'a']", "../@k", ".")
	inner.Optional = true
	outer.Name, outer.Loops = "outer", []spec.Loop{inner}
	rows, err := lastTable(t, withLoop(spec.Spec{}, outer), `<r><a/><g k="a"><i>1</i></g><g k="b"><i>2</i></g></r>`)
	if want := "[[a 1] [b (missing)]]"; err != nil || fmt.Sprint(rows) != want {
		t.Errorf("got %v %v, want %s", rows, err, want)
	}
}

func TestAnExpressionPastALimitIsRefused(t *testing.T) {
	tower := spec.Spec{Params: map[string]string{"v0": "1"}}
	for i := range 20 {
		tower.Document.Stash = append(tower.Document.Stash, spec.Named{Name: fmt.Sprint("v", i+1), Expr: expression(fmt.Sprintf("$v%d + $v%[1]d", i))})
	}
	for want, mapSpec := range map[string]*spec.Spec{
		"too complex": withLoop(tower, loopOver("/r", "$v20")),
		"10000":       withLoop(spec.Spec{}, loopOver("/r", strings.Repeat("(", 100_000))),
		"4096 bytes":  withLoop(spec.Spec{}, loopOver("/r", "matches(a, '"+strings.Repeat("a", 4097)+"')")),
	} {
		if _, faults := engine.Compile(mapSpec); len(faults) == 0 || !strings.Contains(faults[0].Message, want) {
			t.Errorf("got %.200v, want a fault with %q", faults, want)
		}
	}
}

// planFor compiles one column, whose ID is 2, in a loop over /r/g/i.
func planFor(t *testing.T, column string) *engine.Plan {
	t.Helper()
	loop := loopOver("/r/g/i")
	loop.Columns = []spec.Column{{Name: "c", Value: withID(2, column)}}
	loop.Stash = []spec.Named{{Name: "total", Expr: withID(3, "sum(../i/p)")}}
	plan, faults := engine.Compile(withLoop(spec.Spec{}, loop))
	if faults != nil {
		t.Fatal(faults)
	}
	return plan
}

func TestExplain(t *testing.T) {
	for _, c := range []struct{ column, waits, holds string }{
		{"concat(a, @b, count(.//c))", "", ""},
		{"../@id", "", ""},
		{"position()", "", ""},
		{"preceding-sibling::h[1]", "", ""},
		{"../name", "/r/g/name if it comes late, or the end of /r/g if there is none", ""},
		{"last()", "the end of the document", ""},
		{"../(a | b | c | d)", "/r/g/a or /r/g/b or one of 2 more if it comes late, or the end of /r/g if there is none", ""},
		{"p div $total", "the end of /r/g", ""},
		{"string-join(../tag, ',')", "the end of /r/g", "every /r/g/tag until the end of /r/g"},
		{"/r/p[@id = current()/@ref]", "the end of the document", "every /r/p until the end of the document"},
	} {
		all := planFor(t, c.column).Explain()
		at := slices.IndexFunc(all, func(e spec.Explanation) bool { return e.ID == 2 })
		if at < 0 || strings.Join(all[at].Waits, "; ") != c.waits || strings.Join(all[at].Holds, "; ") != c.holds {
			t.Errorf("%s: got %+v, want waits %q and holds %q", c.column, all, c.waits, c.holds)
		}
	}
}

func TestWanted(t *testing.T) {
	for column, want := range map[string]string{
		"a/@b":                "/r/g/i/a/@b",
		"concat(a, ../name)":  "/r/g/i/a /r/g/name",
		"*/b":                 "/r/g/i/*/b",
		"count(.//c)":         "/r/g/i//c",
		"$total":              "/r/g/i/p",
		"ancestor::r/head/@v": "/r/head/@v",
		"'text'":              "",
	} {
		if got := strings.Join(slices.Sorted(slices.Values(planFor(t, column).Wanted(2))), " "); got != want {
			t.Errorf("%s: got %q, want %q", column, got, want)
		}
	}
}

func TestReads(t *testing.T) {
	for _, c := range []struct{ column, read, unread string }{
		{"a", "r/g/i/a r/g/i/a/inner", "r/g/i/b r/g/i/a/@x r/g/a r/g/i r/g/i/p"},
		{"a/@x", "r/g/i/a/@x", "r/g/i/a r/g/i/a/@y r/g/i/a/x"},
		{"a/text()", "r/g/i/a", "r/g/i/a/inner"},
		{"count(a)", "", "r/g/i/a"},
		{"a[@k = 1]/b", "r/g/i/a/@k r/g/i/a/b", "r/g/i/a/c"},
		{"string-join(.//c | @*)", "r/g/i/c r/g/i/x/y/c r/g/i/@z", "r/g/c r/g/i/x r/g/i/x/@z"},
		{"$total", "r/g/i/p", "r/g/p"},
		{"serialize(a)", "r/g/i/a r/g/i/a/@x r/g/i/a/b/@x", "r/g/i/b"},
	} {
		plan := planFor(t, c.column)
		for path := range strings.FieldsSeq(c.read + " " + c.unread) {
			if got, want := plan.Reads(strings.Split(path, "/")), slices.Contains(strings.Fields(c.read), path); got != want {
				t.Errorf("%s reads %s: got %v, want %v", c.column, path, got, want)
			}
		}
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range [][3]string{
		{"//item", "sum(../item/(qty * price))", "qty div $s"},
		{"/shop/order/*[last()]", "preceding-sibling::*", "string-join($s[2]/@code | following::text(), name())"},
		{"//@* | //comment()", "ancestor::*[@id][1]", "concat(generate-id($s), serialize(.), position(), last())"},
		{"/*/*[item/qty > 5]/item", "tokenize(../@n:ref)", "if (@code = $s) then id($s[1])/day else lang('de')"},
		{"//order//text()", "max(//day)", "replace(convert-date($s, '%F', '%s'), '0+', .)"},
	} {
		f.Add(seed[0], seed[1], seed[2], false)
		f.Add(seed[0], seed[1], seed[2], true)
	}
	f.Fuzz(func(t *testing.T, each, stash, column string, optional bool) {
		loop := spec.Loop{
			Name: "rows", Each: withID(0, each), Optional: optional,
			Stash:   []spec.Named{{Name: "s", Expr: withID(1, stash)}},
			Columns: []spec.Column{{Name: "c", Value: withID(2, column)}},
		}
		mapSpec := withLoop(shopSettings(), loop)
		plan, faults := engine.Compile(mapSpec)
		for _, fault := range faults {
			if fault.Offset < 0 || fault.Offset > len([]string{each, stash, column}[fault.ID]) || fault.Message == "" {
				t.Errorf("the fault %+v points outside its expression or says nothing", *fault)
			}
		}
		if faults != nil {
			return
		}
		plan.Explain()
		whole, err := tablesOf(plan, mapSpec, inputOf(shop), engine.Options{Rejects: true})
		cut, cutErr := tablesOf(plan, mapSpec, inputOf(shop), engine.Options{Rejects: true, BlockSize: 16, Jobs: 1})
		if a, b := fmt.Sprintf("%q %v", whole, err), fmt.Sprintf("%q %v", cut, cutErr); a != b {
			t.Errorf("one block gives %s, but blocks of 16 bytes give %s", a, b)
		}
	})
}
