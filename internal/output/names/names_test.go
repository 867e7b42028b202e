package names

import "testing"

func TestClaimIgnoresCaseAndComposition(t *testing.T) {
	set := Set{Suffix: "_%d", Fit: func(base, suffix string) string { return base[:min(len(base), 6-len(suffix))] }}
	for _, c := range [][2]string{
		{"a", "a"}, {"A", "A_2"}, {"a_2", "a_2_2"}, {"a", "a_3"},
		{"\u00e9", "\u00e9"}, {"e\u0301", "e\u0301_2"},
		{"longer1", "longer"}, {"longer2", "long_2"},
	} {
		if got := set.Claim(c[0]); got != c[1] {
			t.Errorf("Claim(%q) = %q, want %q", c[0], got, c[1])
		}
	}
}
