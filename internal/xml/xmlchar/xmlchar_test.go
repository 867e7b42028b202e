package xmlchar

import "testing"

func TestNameLength(t *testing.T) {
	for text, want := range map[string]int{
		"": 0, "a": 1, "a:b-c.9_ d": 8, ":x>": 2, "_/": 1, "AZaz09[": 6, "9a": 0, "-a": 0, ".a": 0, "@": 0, "`": 0, "a;": 1,
		"é=": 2, "a·b": 4, "·a": 0, "a×": 1, "名前 ": 6, "a\xff": 1, "\xff": 0, "a\xc3": 1, "\uFFFD": 3, "\U000F0000": 0,
	} {
		if got := NameLength([]byte(text)); got != want {
			t.Errorf("NameLength(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestCharRef(t *testing.T) {
	for text, want := range map[string]rune{"&#65;": 'A', "&#x4a;": 'J', "&#x0000004A;": 'J', "&#9;": '\t', "&#x10FFFF;": 0x10FFFF} {
		if r, n := CharRef([]byte(text + "x;")); r != want || n != len(text) {
			t.Errorf("CharRef(%q) = %q, %d", text, r, n)
		}
	}
	for _, text := range []string{"&#", "&#;", "&#x;", "&#65", "&#X41;", "&#4a;", "&#0;", "&#11;", "&#xD800;", "&#xFFFE;", "&#x110000;", "&#4294967361;"} {
		if _, n := CharRef([]byte(text)); n != 0 {
			t.Errorf("CharRef(%q) accepted", text)
		}
	}
}

func TestTrim(t *testing.T) {
	for text, want := range map[string]string{" \t\r\n": "", "\n a b\t": "a b", "\u00a0a\v": "\u00a0a\v"} {
		if got := Trim([]byte(text)); got == nil || string(got) != want {
			t.Errorf("Trim(%q) = %#v, want %q", text, got, want)
		}
	}
}
