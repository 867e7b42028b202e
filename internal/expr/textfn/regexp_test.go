package textfn

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct{ pattern, flags, yes, no string }{
		{`^\d+$`, "", "12٣", "12\n"},
		{`^\w+$`, "", "Zoë9€", "a_b"},
		{`^[\W\d]+$`, "", "_ 1", "a"},
		{`\s`, "", "\r", "\f\u00a0"},
		{`^\i\c*$`, "", "é-1.:𐀀", "1a"},
		{`^[\I]\C$`, "", "1 ", "1a"},
		{`a.b`, "", "a😀b", "a\rb a\nb"},
		{`a.b`, "s", "a\nb", "ab"},
		{`^b$`, "m", "a\nb\nc", "ab"},
		{`^é[a-k]$`, "i", "ÉK", "éz"},
		{`^[^q]$`, "i", "a", "Q"},
		{`\p{Lu}`, "i", "A", "a"},
		{`^[a-z-[aeiou]]+$`, "", "xyz", "xez"},
		{`^[^a-z-[0-9]]$`, "", "A", "1"},
		{`[a-[a]]|b`, "", "b", "a"},
		{`^[-a][a-][\w-.][\^\]]$`, "", "---]", "---a"},
		{`\P{IsBasicLatin}`, "", "é", "e"},
		{`^\p{Greek}\p{IsLatin-1Supplement}$`, "", "λé", "aé"},
		{"a b\n[ ] \\d {2}", "x", "ab 12", "a b 12"},
		{`a.B(`, "qi", "A.b(", "axB("},
		{`^(?:ab){02,}\/\$\t$`, "", "abab/$\t", "ab/$\t"},
	} {
		re, err := CompileRegexp(c.pattern, c.flags)
		if err != nil || !re.Match([]byte(c.yes)) || re.Match([]byte(c.no)) {
			t.Errorf("%q: %v", c, err)
		}
	}
}

func TestPatternErrors(t *testing.T) {
	for pattern, want := range map[string]string{
		`(a)\1`: "back-references", `a(?=b)`: "look-ahead", `(?<!a)b`: "look-behind", `(?i)a`: "flags", `\bcat`: "edge of a word",
		`\u00e9`: `no \u`, `a\`: "ends in a backslash", `[a`: "never closed", `[a-[b]c]`: "never closed", `[]`: "empty", `[[:alpha:]]`: `\p{L}`,
		`[z-a]`: "range", `[a-\d]`: "range", `a{,3}`: "count", `a{2`: "count", `a{1001}`: "at most 1000", `(a`: "missing closing )",
		`*a`: "nothing to repeat", `a*+`: "repetition", `\pL`: "braces", `\p{IsElvish}`: "a script", strings.Repeat("a", 5000): "longer than",
	} {
		_, err := CompileRegexp(pattern, "i")
		checkOutcome(t, []string{pattern}, "", err, "error: "+want)
	}
	_, err := CompileRegexp("a", "igs")
	checkOutcome(t, nil, "", err, `error: unknown flag "g"`)
}

func TestReplace(t *testing.T) {
	for _, c := range [][5]string{
		{"a1b22", `\d+`, "", "<$0>", "a<1>b<22>"},
		{"2024-03", `(\d+)-(\d+)`, "", "$2/$1", "03/2024"},
		{"ab", `(a)|(b)`, "", "[$1|$2|$3]", "[a||][|b|]"},
		{"a", `(a)`, "", `$10$01\$\\`, `a0a$\`},
		{"abcdefghij", `(a)(b)(c)(d)(e)(f)(g)(h)(i)(j)`, "", "$10$11", "ja1"},
		{"aaa", `^a`, "", "b", "baa"},
		{"aaa", `a+?`, "", "b", "bbb"},
		{"a.b", `.`, "q", `$\`, `a$\b`},
		{"", `a`, "", "b", ""},
		{"a", `a*`, "", "", "error: matches empty text"},
		{"a", `b`, "", "$x", "error: group number"},
		{"a", `(a)`, "", `\1`, "error: for a group write $1"},
	} {
		re, err := CompileRegexp(c[1], c[2])
		if err != nil {
			t.Fatal(err)
		}
		got, err := re.AppendReplaced(earlier(), []byte(c[0]), []byte(c[3]))
		checkOutcome(t, c[:4], added(t, got), err, c[4])
	}
}

func TestTokenize(t *testing.T) {
	for _, c := range [][3]string{
		{"a , b,", `\s*,\s*`, "[a][b][]"}, {" a", `\s+`, "[][a]"}, {"a", `,`, "[a]"}, {"", `,`, ""},
		{"a or b and c", ` (or|and) `, "[a][b][c]"}, {"a|b", `|`, "error: matches empty text"},
	} {
		re, err := CompileRegexp(c[1], "")
		if err != nil {
			t.Fatal(err)
		}
		tokens, err := re.AppendTokens(nil, []byte(c[0]))
		var got strings.Builder
		for _, token := range tokens {
			if token != nil {
				got.WriteString("[" + string(token) + "]")
			}
		}
		checkOutcome(t, c[:2], got.String(), err, c[2])
	}
}

func TestSimplePatternsAgreeWithGeneral(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	compared := 0
	for range 5000 {
		pattern := pick("", "", "^")
		for range 1 + r.IntN(4) {
			piece := pick("a", "b", "é", "ab", "[ab]", "[^a]", `\s`, ".", "1", "a", "b", "$", "^") + pick("", "", "", "?", "*", "+", "{2}", "{0,2}", "{0}", "+?")
			pattern += pick(piece, piece, "("+piece+")", "(("+piece+")1?)")
		}
		pattern += pick("", "", "$")
		flags := pick("", "", "i", "s", "m")
		fast, err := CompileRegexp(pattern, flags)
		if err != nil || fast.simple == nil {
			continue
		}
		compared++
		general := *fast
		general.simple = nil
		for range 30 {
			var text []byte
			for range r.IntN(8) {
				text = append(text, pick("a", "a", "b", "é", "É", "A", " ", "\n", "1")...)
			}
			replacement := []byte("<$0|$1|$2|$3>")
			got, _ := fast.AppendReplaced(nil, text, replacement)
			want, _ := general.AppendReplaced(nil, text, replacement)
			if fast.Match(text) != general.Match(text) || !bytes.Equal(got, want) {
				t.Fatalf("%q with flags %q on %q: got %q, want %q", pattern, flags, text, got, want)
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d patterns were simple", compared)
	}
}

func TestLongTextIsNeverRescanned(t *testing.T) {
	long := make([]byte, maxRescanned+1)
	for pattern, want := range map[string]bool{`\s+`: true, `,\s*`: true, `^\d+x`: true, `\d+x`: false, `\s+$`: false, `a[ab]*c?d`: false} {
		if re, err := CompileRegexp(pattern, ""); err != nil || re.simple.suits(long) != want {
			t.Errorf("%s: want %v (%v)", pattern, want, err)
		}
	}
}
