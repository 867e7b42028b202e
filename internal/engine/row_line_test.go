package engine

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/output/csv"
	"github.com/xmlrows/xmlrows/internal/sys/simd"
)

// countingRows counts the rows that its encoders do not write by a line.
type countingRows struct {
	output.Rows
	general int
}

type countingEncoder struct {
	output.Encoder
	output.LineEncoder
	rows *countingRows
}

func (r *countingRows) NewEncoder() output.Encoder {
	encoder := r.Rows.NewEncoder()
	return countingEncoder{encoder, encoder.(output.LineEncoder), r}
}

func (e countingEncoder) AppendRow(dst []byte, cells [][]byte) []byte {
	e.rows.general++
	return e.Encoder.AppendRow(dst, cells)
}

// transcribeCSV returns all that a run gives, and how many of its rows a line wrote.
func transcribeCSV(t *testing.T, r *Runner, document string, dialect csv.Options) (all string, byLine int) {
	t.Helper()
	var result transcript
	out := result.output(r.plan)
	texts, counts := make([]strings.Builder, len(out.Tables)), make([]countingRows, len(out.Tables))
	for i := range out.Tables {
		table, err := csv.New(&texts[i], make([]output.Column, 1), dialect)
		if err != nil {
			t.Fatal(err)
		}
		counts[i].Rows, out.Tables[i].Rows = table, &counts[i]
	}
	stats, err := r.Run(t.Context(), seekable(document), out)
	for i := range texts {
		all, byLine = all+texts[i].String(), byLine+int(stats.Loops[i].Rows)-counts[i].general
	}
	return fmt.Sprint(all, result.events, result.reasons, stats, err), byLine
}

var usualValues = map[xsd.Type][]string{
	xsd.String:   {"word", "a,b;c", "say &quot;hi&quot;", " padded&#xA;", "é", strings.Repeat("long ", 30), strings.Repeat("x", 70) + "&#34;", "-5", "&#9;"},
	xsd.Integer:  {"7", "1234567890123", "-12", "&#49;"},
	xsd.Decimal:  {"1.50", "-0.5"},
	xsd.Boolean:  {"true", "0"},
	xsd.Date:     {"2024-02-28", "2024-12-31"},
	xsd.DateTime: {"2024-01-31T23:59:59", "2024-10-01T00:00:00.123", "2024-10-01T00:00:00+01:00", "2024-10-01T00:00:00-05:00"},
}

func (g *generator) typedValue(of xsd.Type) string {
	switch value := g.pick(usualValues[of]...); g.IntN(60) {
	case 0:
		return g.pick("", " ", "=1+1", " @SUM(1)", "-"+strings.Repeat("1,", 50)+"|", "2023-02-29", "+1", strings.Repeat("1", 33), strings.Repeat(`&quot;`, 5000))
	case 1:
		return g.pick(" "+value, value+"&#13;", value+",")
	default:
		return value
	}
}

// plainRecords draws a table of mostly plain columns, and records of two forms for it.
func (g *generator) plainRecords(t *testing.T) (*Plan, string) {
	l, width := tableOf("/r/e"), []int{1, 3, 6, 10, 150}[g.IntN(5)]
	isSparse, types := g.oneIn(2), make([]xsd.Type, width)
	for i := range types {
		types[i] = xsd.Type(g.IntN(len(usualValues)) * g.IntN(2))
		if width > 10 && !isSparse {
			types[i] = xsd.Integer
		}
		value := strings.ReplaceAll(g.pick("@a?", "@a?", "@a?", "b?", "b?", "coalesce(@a?, b?)", "concat(b?, '')"), "?", fmt.Sprint(i))
		if types[i] == xsd.String && g.oneIn(5) {
			value = g.pick("../@k", "'x,y'", "''", "position()")
		}
		if width > 10 && isSparse && i%75 > 0 {
			value = "@absent"
		}
		l.Columns = append(l.Columns, Column{
			Name: fmt.Sprint("c", i), Value: Expr{Text: value}, Type: types[i],
			Default: usualValues[types[i]][0], HasDefault: g.oneIn(2 * width), Required: g.oneIn(3 * width),
		})
	}
	document := `<r k="a&quot;b">`
	for range 30 {
		attributes, children, lacking := "", "", g.IntN(2)
		for i, of := range types {
			if width > 10 && !g.oneIn(10) {
				attributes += fmt.Sprintf(` a%d="%s"`, i, g.pick(usualValues[of]...))
				children += fmt.Sprintf("<b%d>%s</b%[1]d>", i, usualValues[of][0])
			} else if i != lacking || width > 10 {
				attributes, children = attributes+fmt.Sprintf(` a%d="%s"`, i, g.typedValue(of)), children+fmt.Sprintf("<b%d>%s</b%[1]d>", i, g.typedValue(of))
			}
		}
		document += "<e" + attributes + ">" + children + "</e>"
	}
	spec := specOf(l)
	spec.KeepSpace = g.oneIn(4)
	plan, faults := Compile(spec)
	if faults != nil {
		t.Fatal(faults)
	}
	return plan, document + "</r>"
}

func TestLinesChangeNothing(t *testing.T) {
	dialects := []csv.Options{{}, {}, {}, {Delimiter: ';', CRLF: true}, {Delimiter: '|', Raw: true}, {Delimiter: '-'}, {Delimiter: '§'}, {QuoteAll: true}, {Null: "7"}}
	lines := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g := newGenerator(seed)
		plan, document := g.recordPlan(), g.recurringForms()
		if seed%2 == 0 {
			plan, document = g.plainRecords(t)
		}
		general, tailored := plan.NewRunner(Options{Rejects: true, Jobs: 1, TailorAfter: math.MaxInt32}), plan.NewRunner(Options{Rejects: true, Jobs: 1, TailorAfter: 1})
		for range 2 { // a runner keeps its forms from one output to the next
			dialect := dialects[g.IntN(len(dialects))]
			want, _ := transcribeCSV(t, general, document, dialect)
			got, byLine := transcribeCSV(t, tailored, document, dialect)
			if lines += byLine; got != want {
				t.Fatalf("seed %d, %+v\n%s%s\n(-general +tailored)\n%s", seed, dialect, describeLoop(&plan.spec.Document, ""), document, cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")))
			}
		}
	}
	if simd.NewFields(simd.FieldOptions{Delimiter: ','}).NewLine(nil, "\n") != nil && lines < int(*seeds) {
		t.Errorf("lines wrote only %d rows", lines)
	}
}
