package suggest

import "testing"

func TestNearest(t *testing.T) {
	candidates := []string{"columns", "each", "integer", "in", "where", "größe", "Name", "Names"}
	for typed, want := range map[string]string{
		"colums": "columns", "COLUMNS": "columns", "eahc": "each", "integ": "integer", "grösse": "größe",
		"name": "Name", "names": "Names", "": "", "x": "", "filter": "",
	} {
		if got, ok := Nearest(typed, candidates); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v, want %q", typed, got, ok, want)
		}
	}
}

func TestHint(t *testing.T) {
	if got := Hint("wher", []string{"where"}); got != `; did you mean "where"?` {
		t.Errorf("got %q", got)
	}
	if got := Hint("wher", nil); got != "" {
		t.Errorf("got %q with no candidates", got)
	}
}
