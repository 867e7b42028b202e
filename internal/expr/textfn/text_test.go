package textfn

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
)

func number(text string) decimal.Number {
	if dividend, ok := strings.CutSuffix(text, "/0"); ok {
		return number(dividend).Div(decimal.Number{})
	}
	n, ok := decimal.Parse([]byte(text))
	if !ok {
		panic("not a number: " + text)
	}
	return n
}

// checkOutcome takes a want that starts with "error: " for part of an error's text.
func checkOutcome(t *testing.T, inputs []string, got string, err error, want string) {
	t.Helper()
	part, wantsError := strings.CutPrefix(want, "error: ")
	if wantsError && (err == nil || !strings.Contains(err.Error(), part)) || !wantsError && (err != nil || got != want) {
		t.Errorf("%.80q: got %q, %v; want %q", inputs, got, err, want)
	}
}

// earlier returns a buffer whose content the Append functions must leave alone.
func earlier() []byte { return []byte("x ") }

func added(t *testing.T, buffer []byte) string {
	t.Helper()
	text, ok := strings.CutPrefix(string(buffer), string(earlier()))
	if !ok {
		t.Errorf("earlier content is lost from %q", buffer)
	}
	return text
}

func TestLength(t *testing.T) {
	if got := Length([]byte("aë東😀")); got != 4 {
		t.Errorf("got %d", got)
	}
}

func TestSubstring(t *testing.T) {
	for _, c := range [][3]string{
		{"2", "3", "ë東😀"}, {"1.5", "2.6", "ë東😀"}, {"0", "3", "aë"}, {"-1", "", "aë東😀z"}, {"5", "", "z"}, {"6", "", ""},
		{"2", "-1", ""}, {"-0.5", "2", "a"}, {"0/0", "3", ""}, {"0/0", "", ""}, {"1", "0/0", ""}, {"-42", "1/0", "aë東😀z"},
		{"-1/0", "1/0", ""}, {"-1/0", "", "aë東😀z"}, {"1e30", "", ""}, {"-1e30", "1000000000000000000000000000002", "a"},
	} {
		var length decimal.Number
		if c[1] != "" {
			length = number(c[1])
		}
		got := Substring([]byte("aë東😀z"), number(c[0]), length, c[1] != "")
		if got == nil || string(got) != c[2] {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

func TestRewriting(t *testing.T) {
	translate := func(from, to string) func(dst, s []byte) []byte {
		return NewTranslator([]byte(from), []byte(to)).Append
	}
	for _, c := range []struct {
		rewrite    func(dst, s []byte) []byte
		text, want string
	}{
		{AppendNormalized, " a \t\r\nb\nc\u00a0 ", "a b c\u00a0"},
		{AppendNormalized, " \n", ""},
		{AppendUpper, "`az{@AZ[", "`AZ{@AZ["},
		{AppendLower, "`az{@AZ[", "`az{@az["},
		{AppendUpper, "straße ﬁ", "STRASSE FI"},
		{AppendUpper, strings.Repeat("ΐ", 500), strings.Repeat("Ι\u0308\u0301", 500)},
		{AppendLower, "AÉ ΟΔΟΣ İ", "aé οδος i\u0307"},
		{translate("aab", "xyz"), "aabc", "xxzc"},
		{translate(".,", ",."), "1,234.5", "1.234,5"},
		{translate("ëo😀-", "eö"), "Zoë-😀東", "Zöe東"},
	} {
		checkOutcome(t, []string{c.text}, added(t, c.rewrite(earlier(), []byte(c.text))), nil, c.want)
	}
}

func TestPicture(t *testing.T) {
	for _, c := range [][3]string{
		{"0.00", "1.005", "1.01"}, {"0.00", "-1.005", "-1.01"}, {"0.00", "-0.001", "0.00"}, {"0", "2.5", "3"},
		{"#,##0.00", "999999.995", "1,000,000.00"}, {"#,###", "123", "123"}, {"#,###", "1e21", "1,000,000,000,000,000,000,000"},
		{"#,##,##0", "1234567", "12,34,567"}, {"0,000", "5", "0,005"}, {"0.000,0", "0.12345", "0.123,5"},
		{"000", "7", "007"}, {"#", "0", "0"}, {"#.##", "0.5", "0.5"}, {"#.##", "3", "3"}, {"#.00", "0.5", ".50"}, {"0.0##", "1.23", "1.23"},
		{"0.0%", "0.1234", "12.3%"}, {"0‰", "0.1234", "123‰"}, {"€ 0.00", "-3", "-€ 3.00"},
		{"0.00;(0.00)", "-3", "(3.00)"}, {"0.00;(0.00)", "3", "3.00"}, {"0.00;(0.00)", "-0.001", "0.00"},
		{"$0", "0/0", "NaN"}, {"$0", "-1/0", "-$Infinity"},
		{"", "1", "error: expected a 0 or #"}, {"0;", "1", "error: expected a 0 or #"}, {"0;0;0", "1", `error: one ";"`},
		{"#.##0,00", "1", "error: decimal comma"}, {"0#", "1", "error: expected the form"}, {"0,.0", "1", "error: expected the form"},
		{"0.0.0", "1", `error: one "."`}, {"0%%", "1", "error: one %"}, {"0.0E0", "1", `error: found "E"`},
	} {
		got := ""
		picture, err := CompilePicture(c[0])
		if err == nil {
			got = added(t, picture.Append(earlier(), number(c[1])))
		}
		checkOutcome(t, c[:2], got, err, c[2])
	}
}

func TestParseNumber(t *testing.T) {
	parse := func(text, decimalMark, groupMark, want string) {
		t.Helper()
		n, err := ParseNumber([]byte(text), []byte(decimalMark), []byte(groupMark))
		checkOutcome(t, []string{text, decimalMark, groupMark}, n.String(), err, want)
	}
	for _, c := range [][4]string{
		{"1.234.567,89", ",", ".", "1234567.89"}, {" 1234,50- ", ",", ".", "-1234.5"}, {"−,5", ",", ".", "-0.5"}, {"+7", "", "", "7"},
		{"12,34,567.5", ".", ",", "1234567.5"}, {"1\u00a0234\u202f567,5 -", ",", " ", "-1234567.5"}, {"1’234.5", ".", "'", "1234.5"},
		{"1,5E-3", ",", "", "0.0015"}, {"1.234", "", ".", "1234"}, {"1.5", ",", "", "error: like 1234567,89"},
		{"1", ",", ",", "error: a different group mark"}, {"1", "0", "", "error: no digit"}, {"1", ",.", "", "error: one character"},
	} {
		parse(c[0], c[1], c[2], c[3])
	}
	for text := range strings.SplitSeq("|-|,|12.50|1.2345|1234.567|0.125|.123|1.|1..234|1,234.56|1,2,3|123.45.678|1.234.56.789|-1-|--1|+1-|1 234|€1|1e|e1|1e9999|(1)", "|") {
		parse(text, ",", ".", "error: like 1.234.567,89, found "+quoted(text))
	}
}

func TestLongTextIsCutInMessages(t *testing.T) {
	if got, want := quoted(strings.Repeat("é", 1000)), `"`+strings.Repeat("é", 60)+`"...`; got != want {
		t.Errorf("got %s", got)
	}
}

// commonCalls lists calls that maps make on every row.
func commonCalls() map[string]func() {
	name, amount, date := []byte("Anna  de Vries, 2024-03"), []byte("1.234,56"), []byte("2024-03-01T10:20:30+02:00")
	comma, point, swapped := []byte(","), []byte("."), []byte("$2/$1")
	out, tokens, n, two := make([]byte, 0, 256), make([][]byte, 0, 8), number("1234.567"), number("2")
	translator := NewTranslator(comma, point)
	picture, _ := CompilePicture("#,##0.00")
	conversion, _ := CompileDateConversion("%FT%T%z", "%d.%m.%Y %H:%M")
	separator, _ := CompileRegexp(`\s*,\s*`, "")
	month, _ := CompileRegexp(`(\d{4})-(\d\d)`, "")
	return map[string]func(){
		"substring":     func() { Substring(name, two, two, true) },
		"normalize":     func() { AppendNormalized(out, name) },
		"upper-case":    func() { AppendUpper(out, name) },
		"translate":     func() { translator.Append(out, name) },
		"matches":       func() { month.Match(name) },
		"replace":       func() { _, _ = month.AppendReplaced(out, name, swapped) },
		"tokenize":      func() { _, _ = separator.AppendTokens(tokens, name) },
		"format-number": func() { picture.Append(out, n) },
		"parse-number":  func() { _, _ = ParseNumber(amount, comma, point) },
		"convert-date":  func() { _, _ = conversion.Append(out, date) },
	}
}

func TestCommonCallsDoNotAllocate(t *testing.T) {
	for name, call := range commonCalls() {
		if n := testing.AllocsPerRun(10, call); n > 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

func BenchmarkCommonCalls(b *testing.B) {
	for name, call := range commonCalls() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				call()
			}
		})
	}
}

func TestTextFunctionsAgreeWithRunes(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	random := func(most int) []rune {
		characters, runes := []rune("abc,.  \n\të東😀"), make([]rune, r.IntN(most))
		characters = characters[:1+r.IntN(len(characters))]
		for i := range runes {
			runes[i] = characters[r.IntN(len(characters))]
		}
		return runes
	}
	for range 5000 {
		runes, from, to, first, count := random(40), random(5), random(5), r.IntN(40), r.IntN(40)
		text := []byte(string(runes))
		check := func(name string, got []byte, want string) {
			if string(got) != want {
				t.Fatalf("%s of %q (%q, %q, %d, %d): got %q, want %q", name, text, from, to, first, count, got, want)
			}
		}
		if Length(text) != len(runes) {
			t.Fatalf("length of %q: got %d", text, Length(text))
		}
		check("substring", Substring(text, decimal.FromInt(int64(first+1)), decimal.FromInt(int64(count)), true),
			string(runes[min(first, len(runes)):min(first+count, len(runes))]))
		check("normalize-space", AppendNormalized(nil, text), strings.Join(strings.Fields(string(text)), " "))
		translator := NewTranslator([]byte(string(from)), []byte(string(to)))
		check("translate", translator.Append(earlier(), text), string(translator.appendCharacters(earlier(), text)))
	}
}
