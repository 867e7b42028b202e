package csv

import (
	"bytes"
	"cmp"
	stdcsv "encoding/csv"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/output"
)

// missing stands for a nil cell.
const missing = "<missing>"

func cellsOf(values ...string) [][]byte {
	cells := make([][]byte, len(values))
	for i, v := range values {
		if v != missing {
			cells[i] = []byte(v)
		}
	}
	return cells
}

func columnsOf(names ...string) []output.Column {
	columns := make([]output.Column, len(names))
	for i, name := range names {
		columns[i].Name = name
	}
	return columns
}

func newEncoder(tb testing.TB, o Options) output.Encoder {
	tb.Helper()
	table, err := New(new(bytes.Buffer), columnsOf("a"), o)
	if err != nil {
		tb.Fatal(err)
	}
	return table.NewEncoder()
}

// encode returns one line and its count of guarded cells. It tries a full
// buffer and a roomy one, which take different paths.
func encode(t *testing.T, o Options, values ...string) (line string, guarded int64) {
	t.Helper()
	const earlier = "earlier\n"
	tight, roomy := newEncoder(t, o), newEncoder(t, o)
	a := tight.AppendRow(slices.Clip([]byte(earlier)), cellsOf(values...))
	b := roomy.AppendRow(append(make([]byte, 0, 1<<13), earlier...), cellsOf(values...))
	line, kept := strings.CutPrefix(string(a), earlier)
	if !kept || !bytes.Equal(a, b) || tight.Guarded() != roomy.Guarded() {
		t.Fatalf("%+v, %q: a full buffer gives %q (%d guarded), a roomy one %q (%d)", o, values, a, tight.Guarded(), b, roomy.Guarded())
	}
	return line, tight.Guarded()
}

func TestRows(t *testing.T) {
	for _, c := range []struct {
		name    string
		options Options
		row     []string
		want    string
	}{
		{"plain", Options{}, []string{"a", " b ", "00420", "it's", "é\t;"}, "a, b ,00420,it's,é\t;\n"},
		{"quoted", Options{}, []string{"a,b", `say "hi"`, "x\ny", "x\ry"}, "\"a,b\",\"say \"\"hi\"\"\",\"x\ny\",\"x\ry\"\n"},
		{"empty and missing", Options{}, []string{"", missing, ""}, ",,\n"},
		{"only cell empty", Options{}, []string{""}, "\"\"\n"},
		{"only cell missing", Options{}, []string{missing}, "\"\"\n"},
		{"tab", Options{Delimiter: '\t'}, []string{"a,b", "c\td"}, "a,b\t\"c\td\"\n"},
		{"wide delimiter", Options{Delimiter: '§'}, []string{"a§b", "©", ""}, "\"a§b\"§©§\n"},
		{"CRLF", Options{CRLF: true}, []string{"a\nb", "c"}, "\"a\nb\",c\r\n"},
		{"quote all", Options{QuoteAll: true}, []string{"a", "", missing, `"`}, `"a","","",""""` + "\n"},
		{"null", Options{Null: "NULL"}, []string{missing, "", "NULL", "NULLS", missing}, "NULL,,\"NULL\",NULLS,NULL\n"},
		{"null alone", Options{Null: `\N`}, []string{missing}, "\\N\n"},
		{"empty alone with null", Options{Null: `\N`}, []string{""}, "\"\"\n"},
		{"null with quote all", Options{Null: "NA", QuoteAll: true}, []string{missing, "a"}, "NA,\"a\"\n"},
		{"guard inside quotes", Options{}, []string{"=A1,B1", "x"}, "\"'=A1,B1\",x\n"},
		{"guard with quote all", Options{QuoteAll: true}, []string{"=1"}, "\"'=1\"\n"},
		{"guard is the delimiter", Options{Delimiter: '\''}, []string{"=1", "x"}, "\"'=1\"'x\n"},
		{"guard makes the null text", Options{Null: "'=1"}, []string{"=1", missing}, "\"'=1\",'=1\n"},
		{"raw", Options{Raw: true}, []string{"=1+1", "@SUM(A1)"}, "=1+1,@SUM(A1)\n"},
	} {
		if got, _ := encode(t, c.options, c.row...); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFormulaGuard(t *testing.T) {
	long := strings.Repeat("1+", 100)
	for _, cell := range []string{
		"=", "=1+1", " \t=1", "\u00A0=1", "\u3000=1", "\uFEFF=1", "+SUM(A1)", "-2+LOG10(5)", "@_xlfn.CONCAT(A1)",
		"+СУММ(A1)", "-a|b", "  @f(", "+" + long + "f(1)", strings.Repeat(" ", 100) + "=1",
		"+A1", "-a1", "@A1", " +A1", "\u3000@A1", "+ A1", "+$A$1", "-A1*2", "+1+A1", "-(A1)", "+A1:B2", "+A:A", "+$1:$1",
		"+A1 B1", "+A1&TRUE", "+1e+3*A1", "+R1C1", "+" + long + "A1", "+Sheet2!A1", "+Лист2!Имя", "+'My sheet'!A1",
		"+[a.xlsx]S!A1", "+Sheet2.A1", "+$S.a1", "+'file:///a.ods'#$S.A1", "+x+Sheet2!A1 and more",
		"+1+SUM (A1)", "+sum (a1)", "- SUM (A1:A9)", "@SUM (1+1)", "-NOW ()", "+CHAR (65)", "+1+sum (1)", "+СУММ (1;2)",
		"+SUM\t(x+A1)", "+SUM\u00A0(A1)",
	} {
		if got, n := encode(t, Options{}, "x", cell); got != "x,'"+cell+"\n" || n != 1 {
			t.Errorf("%q became %q with %d guarded, want it guarded once", cell, got, n)
		}
	}
	for _, cell := range []string{
		"-5", "-1.5e3", "+31 (0)6 123", "+31(0)6", "@kim", "@kim (home)", "-", " ", "a=b", "f(x)", "a|b", "'=1",
		"-(5)", "- a = b", "あ(い)", "+" + long + "(1)",
		"@kim99", "@john.doe1", "--verbose", "-foo", "+/-", "-20C", "-5 m2", "-2x4", "+05:30", "-$5.00", "-INF", "-file.mp3",
		"+1 555 1234 x45", "+1 800 FLOWERS", "- A4 paper", "- v2: fix a bug", "- x86/arm", "- VAT (21%)", "- Apples (3)",
		"- Smith (1990-1995)", "- Paper (A4 size)", "- see figure (A1)", "- Hello!", "-'tis so", "- Q1 (draft)",
	} {
		if got, n := encode(t, Options{}, "x", cell); got != "x,"+cell+"\n" || n != 0 {
			t.Errorf("%q became %q with %d guarded, want it untouched", cell, got, n)
		}
	}
}

func TestFormulaGuardReadsQuotedText(t *testing.T) {
	for cell, want := range map[string]bool{
		`+hyperlink ("http://a.example")`: true, `+"a ""b"" c"&A1`: true, `- "A1"`: false, `- he said ("no")`: false, `-"`: false,
	} {
		if _, n := encode(t, Options{}, "x", cell); (n == 1) != want {
			t.Errorf("%q: %d guarded", cell, n)
		}
	}
}

func TestExcelGuardsAllButNumbers(t *testing.T) {
	for want, cells := range [][]string{
		{"-5", "+5", "-1.5e3", "-.5", " -5 ", "-1,50", "-1,234.50", "-1.234,50", "a-b", "1-2", "a@b", "", " "},
		{"=1", "-", "+", "@", "@kim", "@5", "-1-2", "+31 6 123", "- item", "--5", "-1.2.3", "-5%", "\t-x", "\u3000@x", "-INF"},
	} {
		for _, cell := range cells {
			if got, n := encode(t, Options{Excel: true}, "x", cell); n != int64(want) || !strings.HasSuffix(got, "\r\n") {
				t.Errorf("%q became %q with %d guarded", cell, got, n)
			}
			if _, n := encode(t, Options{Excel: true, Raw: true}, "x", cell); n != 0 {
				t.Errorf("%q is guarded though raw", cell)
			}
		}
	}
}

func TestEveryBlankReachesTheGuard(t *testing.T) {
	for r := range utf8.MaxRune + 1 {
		if isBlank(r) && strings.IndexByte(blankStarts, string(r)[0]) < 0 {
			t.Errorf("blankStarts lacks the first byte of %U", r)
		}
	}
}

// checkRow compares a line with the rules, then reads it back.
func checkRow(t *testing.T, o Options, values []string) {
	t.Helper()
	delimiter := cmp.Or(o.Delimiter, ',')
	var texts, fields []string
	var wantGuarded int64
	_, needsGuard := o.guard() // which the kernels must never pass over
	for _, v := range values {
		isNull := v == missing && o.Null != ""
		if v == missing {
			v = o.Null
		} else if needsGuard([]byte(v)) {
			v = "'" + v
			wantGuarded++
		}
		texts = append(texts, strings.ReplaceAll(v, "\r\n", "\n")) // as encoding/csv does
		if !isNull && (o.QuoteAll || strings.ContainsAny(v, "\"\r\n"+string(delimiter)) ||
			v == "" && len(values) == 1 || v != "" && v == o.Null) {
			v = `"` + strings.ReplaceAll(v, `"`, `""`) + `"`
		}
		fields = append(fields, v)
	}
	want := strings.Join(fields, string(delimiter))
	if o.CRLF || o.Excel {
		want += "\r"
	}
	want += "\n"

	got, guarded := encode(t, o, values...)
	if got != want || guarded != wantGuarded {
		t.Fatalf("%+v, %q:\n got %q, %d guarded\nwant %q, %d guarded", o, values, got, guarded, want, wantGuarded)
	}
	r := stdcsv.NewReader(strings.NewReader(got))
	r.Comma = delimiter
	if rows, err := r.ReadAll(); err != nil || len(rows) != 1 || !slices.Equal(rows[0], texts) {
		t.Fatalf("%+v: %q reads back as %q, %v; want %q", o, got, rows, err, texts)
	}
}

// dialect picks options by the bits of n.
func dialect(n uint8) Options {
	return Options{
		CRLF: n&1 != 0, QuoteAll: n&2 != 0, Raw: n&4 != 0, Excel: n>>3&3 == 1,
		Null:      []string{"", "", "a", `\N`}[n>>3&3],
		Delimiter: []rune{0, ',', '\t', ';', '|', ' ', '\'', '、'}[n>>5],
	}
}

func TestRandomRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "12", " ", "+", "(", "=", "-", "@", `"`, ",", "\n", "\r", "\t", ";", "|", "、", "あ", "\u3000", ".", `\N`, "!", "$", ":", "я"}
	for range 5000 {
		values := make([]string, 1+rng.IntN(12))
		for i := range values {
			kinds := 1 + rng.IntN(len(pieces))
			for range rng.IntN(1 << rng.IntN(8)) {
				values[i] += pieces[rng.IntN(kinds)]
			}
			if rng.IntN(8) == 0 {
				values[i] = missing
			}
		}
		checkRow(t, dialect(uint8(rng.Uint32())), values)
	}
}

func FuzzRow(f *testing.F) {
	f.Add(`a/b,c/say "hi"//=1/ +f(x)/`+missing, uint8(0))
	f.Fuzz(func(t *testing.T, row string, options uint8) {
		checkRow(t, dialect(options), strings.Split(strings.ToValidUTF8(row, "?"), "/"))
	})
}

func TestHead(t *testing.T) {
	const header = "id,\"a,b\",'=c\n"
	for _, c := range []struct {
		options Options
		rows    []string
		want    string
	}{
		{Options{}, nil, header},
		{Options{}, []string{"", "1,2,3\n", "4,5,6\n"}, header + "1,2,3\n4,5,6\n"},
		{Options{NoHeader: true}, nil, ""},
		{Options{NoHeader: true, BOM: true}, []string{"1,2,3\n"}, "\uFEFF1,2,3\n"},
		{Options{BOM: true, CRLF: true}, nil, "\uFEFFid,\"a,b\",'=c\r\n"},
	} {
		var w bytes.Buffer
		table, err := New(&w, columnsOf("id", "a,b", "=c"), c.options)
		if err != nil || w.Len() > 0 {
			t.Fatalf("%+v: New wrote %q and returned %v", c.options, &w, err)
		}
		for _, rows := range c.rows {
			err = errors.Join(err, table.Write([]byte(rows)))
		}
		if err = errors.Join(err, table.Close()); err != nil || w.String() != c.want {
			t.Errorf("%+v: got %q, %v; want %q", c.options, &w, err, c.want)
		}
	}
}

func TestRefusedOptions(t *testing.T) {
	for _, c := range []struct {
		options Options
		want    string
	}{
		{Options{Delimiter: '"'}, "cannot be the delimiter"},
		{Options{Delimiter: '\r'}, "cannot be the delimiter"},
		{Options{Delimiter: '\n'}, "cannot be the delimiter"},
		{Options{Delimiter: '\uFEFF'}, "cannot be the delimiter"},
		{Options{Delimiter: 0xD800}, "not a valid character"},
		{Options{Null: "\xFF"}, "not valid UTF-8"},
		{Options{Null: "a,b"}, "cannot hold the delimiter"},
		{Options{Null: `""`}, "cannot hold the delimiter"},
		{Options{Null: "=NA()"}, "as a formula"},
	} {
		if _, err := New(new(bytes.Buffer), columnsOf("a"), c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.options, err, c.want)
		}
	}
	if _, err := New(new(bytes.Buffer), nil, Options{}); err == nil {
		t.Error("a table without columns was accepted")
	}
}

var errFull = errors.New("disk full")

// failsOnce refuses its first write and takes the others.
type failsOnce struct {
	failed bool
	taken  []byte
}

func (w *failsOnce) Write(p []byte) (int, error) {
	if !w.failed {
		w.failed = true
		return 0, errFull
	}
	w.taken = append(w.taken, p...)
	return len(p), nil
}

func TestNothingFollowsAFailedWrite(t *testing.T) {
	var w failsOnce
	table, err := New(&w, columnsOf("a"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, err := range []error{table.Write([]byte("1\n")), table.Write([]byte("2\n")), table.Close()} {
		if !errors.Is(err, errFull) {
			t.Errorf("call %d returned %v", i, err)
		}
	}
	if len(w.taken) > 0 {
		t.Errorf("wrote %q after the failure", w.taken)
	}
}

func TestAppendRowDoesNotAllocate(t *testing.T) {
	e, dst := newEncoder(t, Options{Null: "NULL"}), make([]byte, 0, 1024)
	cells := cellsOf("a", `"b"`, missing, "=1", "+31 (0)6", "NULL")
	if n := testing.AllocsPerRun(10, func() { e.AppendRow(dst, cells) }); n != 0 {
		t.Errorf("%v allocations per row", n)
	}
}

func BenchmarkAppendRow(b *testing.B) {
	short := []string{"MSG-0001", "Acme Ltd", "10442", "Utrecht", "123456789", "J.P.", "Jansen", "1984-03-12", "NL", "", "3250.00"}
	with := func(cell string) []string { return append(slices.Clone(short[:10]), cell) }
	html := strings.Repeat("<p>See <a href=\"/q/1\" rel=\"nofollow\">this</a>, then \"that\".</p>\n", 16)
	for _, c := range []struct {
		name    string
		options Options
		row     []string
	}{
		{"short", Options{}, short},
		{"comma", Options{}, with("Jansen, J.P.")},
		{"phone", Options{}, with("+31 (0)6 12345678")},
		{"formula", Options{}, with("=1+1")},
		{"null", Options{Null: "NULL"}, with(missing)},
		{"quoteall", Options{QuoteAll: true}, short},
		{"widedelimiter", Options{Delimiter: '§'}, short},
		{"prose", Options{}, with(strings.Repeat("plain words ", 85))},
		{"html", Options{}, with(html)},
		{"indentedhtml", Options{}, with("\n  " + html)},
		{"list", Options{}, with("- " + html)},
		{"quotes", Options{}, with(strings.Repeat(`"`, 1024))},
	} {
		b.Run(c.name, func(b *testing.B) {
			e, cells, dst := newEncoder(b, c.options), cellsOf(c.row...), make([]byte, 0, 128<<10)
			b.SetBytes(int64(len(e.AppendRow(dst, cells))))
			for b.Loop() {
				if dst = e.AppendRow(dst, cells); len(dst) > 64<<10 {
					dst = dst[:0]
				}
			}
		})
	}
}
