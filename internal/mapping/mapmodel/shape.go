package mapmodel

import "slices"

// Path names a key by the keys that lead to it, as in {"loops", "items", "columns", "Price"}.
type Path []string

func (p Path) with(names ...string) Path { return slices.Concat(p, names) }
func (p Path) parent() Path              { return p[:len(p)-1] }
func (p Path) name() string              { return p[len(p)-1] }

func (p Path) startsWith(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// is compares the path with a pattern, in which "*" stands for any name.
func (p Path) is(pattern ...string) bool {
	return slices.EqualFunc(p, pattern, func(name, want string) bool { return want == "*" || name == want })
}

func (p Path) isLoop() bool    { return p.is("loops", "*") }
func (p Path) isColumns() bool { return p.is("loops", "*", "columns") }
func (p Path) isColumn() bool  { return p.is("loops", "*", "columns", "*") }

// isOrdered reports whether p is a table of tables whose order shows in the output.
func (p Path) isOrdered() bool { return p.is("loops") || p.isColumns() }

// A layout is one of TOML's ways to write a table.
type layout uint8

const (
	underHeader layout = iota // [a.b]
	dotted                    // a.b = 1
	inline                    // a = { b = 1 }
)

// layout gives the way in which a new table at p is written.
func (p Path) layout() layout {
	switch {
	case len(p) <= 2, p.isColumns(), p.is("lookups", "*", "values"):
		return underHeader
	case len(p) == 3:
		return dotted
	}
	return inline
}
