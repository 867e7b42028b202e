package textfn

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestPatternsHaveTheDialectOfSchemas(t *testing.T) {
	for _, c := range []struct{ pattern, matches, differs string }{
		{`^a$`, "^a$", "a"},
		{`a|`, "", "aa"},
		{`[a-z-[aeiou]]+`, "xyz", "xaz"},
		{`\i\c*`, "é-1", "1a"},
		{`\p{IsGreek}{2}\P{IsGreek}`, "αβc", "αβγ"},
		{`\d\w`, "٣é", "3_"},
		{`.`, "é", "\n"},
		{`(ab){0}c`, "c", "abc"},
		{`[a-c]{3000,250000}`, strings.Repeat("a", 3000), strings.Repeat("a", 2999)},
		{`(\w{1,50} ?){1,100}`, strings.Repeat("a", 5000), strings.Repeat("a", 5001)},
	} {
		p, err := CompilePattern(c.pattern)
		if err != nil {
			t.Fatal(err)
		}
		if matches, _ := p.Match([]byte(c.matches)); !matches {
			t.Errorf("%s does not match %.20q", c.pattern, c.matches)
		}
		if matches, isKnown := p.Match([]byte(c.differs)); matches || !isKnown {
			t.Errorf("%s on %.20q gives %v, %v", c.pattern, c.differs, matches, isKnown)
		}
	}
}

func TestFaultyPatternsAreRefused(t *testing.T) {
	for _, pattern := range []string{`a**`, `a+?`, `(a`, `a)`, `a]`, `a{2,1}`, `a{,2}`, `(?:a)`, `\b`, `\p{IsElvish}`} {
		if _, err := CompilePattern(pattern); err == nil {
			t.Errorf("%s was taken", pattern)
		}
	}
}

func TestCountedPatternsAgreeWithUnrolledOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var draw func(depth int) string
	draw = func(depth int) string {
		atom := string(rune('a' + random.IntN(2)))
		if depth > 0 && random.IntN(4) > 0 {
			atom = "(" + draw(depth-1) + []string{"", "|"}[random.IntN(2)] + draw(depth-1) + ")"
		}
		least := random.IntN(3)
		counts := []string{
			"", "", "?", "*", fmt.Sprintf("{%d,}", least), fmt.Sprintf("{%d,%d}", least, least+random.IntN(3)),
		}
		return atom + counts[random.IntN(len(counts))]
	}
	for range 1000 {
		pattern := draw(3)
		want := regexp.MustCompile("^(?:" + pattern + ")$")
		p, err := CompilePattern(pattern)
		if err != nil {
			t.Fatal(err)
		}
		for range 30 {
			text := make([]byte, random.IntN(9))
			for i := range text {
				text[i] = "aab"[random.IntN(3)]
			}
			if got, isKnown := p.Match(text); got != want.Match(text) || !isKnown {
				t.Fatalf("%s on %q gives %v, %v", pattern, text, got, isKnown)
			}
		}
	}
}
