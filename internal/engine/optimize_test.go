package engine

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// ledger draws long runs of siblings with few keys. Values are spelt in several ways, missing, repeated or wrong.
func (g *generator) ledger() string {
	dirt, isSorted := []int{1000, 1000, 60, 12}[g.IntN(4)], g.oneIn(2)
	value := func(usual ...string) string {
		if g.oneIn(dirt) {
			return g.pick("x", "", "2020-01-01", "10:00:00", "2020-01-02T00:00:00Z")
		}
		return g.pick(usual...)
	}
	var text strings.Builder
	text.WriteString(`<r k="1">`)
	for group := range 1 + g.IntN(2) {
		fmt.Fprintf(&text, `<g k="%d">`, group+1)
		for i := range 5 + g.IntN(60) {
			name, day := g.pick("a", "a", "a", "a", "a", "b", "h"), 10+g.IntN(15)
			if isSorted {
				day = 10 + i/4
			}
			fmt.Fprintf(&text, `<%s i="%d" d="%s"`, name, i, value(fmt.Sprint("2020-01-", day)))
			for _, attribute := range []string{"k", "j"} {
				if !g.oneIn(10) {
					fmt.Fprintf(&text, ` %s="%s"`, attribute, value("1", "1", "1", "1", " 1", "1.0", "2", "2"))
				}
			}
			text.WriteString(">")
			for more := !g.oneIn(10); more; more = g.oneIn(dirt) {
				text.WriteString("<n>" + value("1", "2", "3", "4.5", "-7", " 2 ") + "</n>")
			}
			for g.oneIn(2) {
				fmt.Fprintf(&text, `<%s k="%s" j="%s"/>`, g.pick("c", "c", "c", "a"), value("1", "2", "3"), value("1", "2"))
			}
			if g.damages && g.oneIn(25) {
				text.WriteString(" & ")
			}
			text.WriteString("</" + name + ">")
		}
		text.WriteString("</g>")
	}
	return text.String() + "</r>"
}

func (g *generator) joinTest(depth int) string {
	switch roll := g.IntN(12); {
	case roll < 2 && depth > 0:
		return "(" + g.joinTest(depth-1) + g.pick(" and ", " or ") + g.joinTest(depth-1) + ")"
	case roll < 6:
		return g.pick("@k = current()/@k", "@k = current()/@k", "current()/@j = @j", "@k = $k", "@k = number(current()/@j)",
			"@i = $i - 1", "c/@k = current()/@k", "@k = current()/c/@k", "string(n) = current()/n", "@k = current()/../@k",
			"preceding-sibling::h[1]/@i = current()/@i", "concat(@k, @j) = concat($k, current()/@j)", "n + 0 = current()/n")
	case roll < 7:
		return g.pick("c[@k = current()/@k]", "c[@k = $k and @j = current()/@j]", "c[@k = $k][@j = current()/@j]",
			"c[@k = $k]/@j > 1", "count(c[@k = $k]) > 0", "count(c[@k = $k]) < 1", "exists(c[@k = $k or @j = $k])",
			"not(c[@k = $k])", "c[@k + 0 = $k]", "c[@k = $k][1]", "c[@k > $k]", "c[$k = 1]")
	case roll < 10:
		return g.pick("@d <= current()/@d", "current()/@d < @d", "@d >= current()/@d", "n > current()/n", "@i < $i",
			"@i >= $i - 9", "n < current()/n + 1", "@d = max(current()/@d)", "n >= current()/c/@k")
	}
	return g.pick("n > 1", "@j = '1'", "../@k = 1", "@i != current()/@i", "current()/@i != @i", "c/@k != current()/c/@j",
		"n != current()/n", "contains(@k, $k)", "abs(n - current()/n) < 2",
		"$k = 1", "round(n, $k) > 1", "not(@j = $k)", "(@k = $k) = true()", "n != $i div 0", "../h[1]/n")
}

func (g *generator) joined() string {
	path := g.pick("../a", "../a", "/r/g/a", "//a", "$all", "preceding-sibling::a", "preceding-sibling::a", "$before",
		"following-sibling::a", "preceding::a", "preceding::*", "following::a", "../*[1]/following-sibling::*", "(../a | ../b)")
	for more := !g.oneIn(6); more; more = g.oneIn(3) {
		path += "[" + g.joinTest(2) + "]"
	}
	if g.oneIn(4) {
		path += g.pick("[1]", "[1]", "[2]", "[last()]", "[$i]", "[position() <= 3]", "[last() - 1]",
			"[position() <= $i]", "[position() > 1]", "[position() = current()/n]",
			"[position() >= $i - 2 and position() < $i]", "[2.5 < position()]", "[position() < $i div current()/@i]")
	}
	return path
}

func (g *generator) joinedValue() string {
	nodes := g.joined()
	switch g.IntN(10) {
	case 0:
		nodes = "$same"
	case 1:
		nodes = "(" + nodes + " | " + g.pick(".", ".", "c", "following-sibling::a", "../b[@k = $k]", g.joined()) + ")"
		nodes += g.pick("", "", "[@k = $k]", "[n > 1]")
	}
	return fmt.Sprintf(g.pick("count(%s)", "count(%s)", "sum(%s/n)", "sum(%s/n)", "sum(%s/n | n)", "avg(%s/(n * 2))",
		"min(%s/n)", "max(%s/@d)", "max(%s/n[. > 1])", "exists(%s)", "not(%s/c)", "%s/@i", "(%s)[1]/@i", "(%s)[last()]/@i",
		"(%s/n)[last()]", "(%s/c/@k)[2]", "string-join(%s/@i, ' ')", "count(distinct-values(%s/n))", "%s/n != n", "%s/n = n",
		"%s/n > n", "sum(%s/(n * $i))", "string-join(distinct-values(%s/(n + 1)), ' ')", "count(%s//@k)"), nodes)
}

// joinSpec draws a table of joins and look-backs over a ledger.
func (g *generator) joinSpec() *spec.Spec {
	l := tableOf(g.pick("/r/g/a", "/r/g/a", "/r/g/*", "/r/g/a/c", "/r/g/a[1]/following-sibling::a"), g.joinedValue())
	for _, stash := range [][2]string{
		{"i", "position()"}, {"k", "@k"}, {"all", "/r/g/*"}, {"before", "preceding-sibling::*"}, {"same", g.joined()},
	} {
		l.Stash = append(l.Stash, spec.Named{Name: stash[0], Expr: spec.Expr{Text: stash[1]}})
	}
	if g.oneIn(4) {
		l.Columns = append(l.Columns, spec.Column{Name: "other", Value: spec.Expr{Text: g.joinedValue()}})
	}
	return specOf(l)
}

func TestJoinsGiveTheRowsAndFaultsOfThePlainEvaluation(t *testing.T) {
	rows, rejects := 0, 0
	for seed := *firstSeed; seed < *firstSeed+*seeds/2; seed++ {
		g := newGenerator(seed)
		g.damages = g.oneIn(8)
		s, document := g.joinSpec(), g.ledger()
		plan, faults := Compile(s)
		if faults != nil {
			t.Fatalf("seed %d: %v\n%s", seed, faults, describeLoop(&s.Document, ""))
		}
		plain, _ := Compile(s)
		plain.optimize = nil
		compare := func(how string, want, got *transcript) {
			if diff := cmp.Diff(want.String(), got.String()) + cmp.Diff(want.reasons, got.reasons); diff != "" {
				t.Fatalf("seed %d, %s\n%s%q\n%s", seed, how, describeLoop(&s.Document, ""), document, diff)
			}
		}
		whole := transcribe(plain.NewRunner(Options{Rejects: true}), seekable(document))
		compare("in one block", whole, transcribe(plan.NewRunner(Options{Rejects: true}), seekable(document)))
		rows, rejects = rows+len(whole.tables[0].rows), rejects+len(whole.reasons)

		options := Options{Rejects: !g.oneIn(4), Jobs: 1 + g.IntN(3), BlockSize: 30 + g.IntN(400)}
		if g.oneIn(8) {
			document = document[:len(document)*3/4]
		}
		want := transcribe(plain.NewRunner(options), seekable(document))
		compare(fmt.Sprintf("%+v", options), want, transcribe(plan.NewRunner(options), seekable(document)))
		if want.err == nil && g.oneIn(4) {
			got, _ := readChunks(func() *Runner { return plan.NewRunner(options) },
				func() Input { return seekable(document) }, 15)
			compare(fmt.Sprintf("in chunks, %+v", options), want, got)
		}
	}
	if rows < int(*seeds) || rejects == 0 {
		t.Errorf("only %d rows and %d rejects were compared", rows, rejects)
	}
}
