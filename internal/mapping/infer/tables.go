package infer

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/output/names"
)

const parentKey = "parent_key"

// A section is a loop as it is written.
type section struct {
	*loop
	name     string
	in       *section
	optional bool
	stash    []*column
	columns  []*column // none for a loop that only hands its values down
}

// A column is a field and its names.
type column struct {
	field
	shown   int // of its words
	depth   int // for a table's own field, how many words lie below its row
	name    string
	stashed string // the variable that holds it, if there is one
}

// arrange decides which loops are tables, and names everything.
func arrange(document *loop) []*section {
	var a arranger
	a.list(document.loops)
	named := make([]*column, len(a.sections))
	for i, s := range a.sections {
		named[i] = &column{shown: max(s.tableWords, 1)}
		for _, word := range s.words {
			named[i].words = append(named[i].words, identifier(word))
		}
	}
	nameApart(named)
	for i, s := range a.sections {
		s.name = named[i].name
	}
	a.variables = newNames()
	for _, l := range a.tops {
		a.place(l, nil, nil)
	}
	return a.sections
}

type arranger struct {
	tops      []*loop
	sections  []*section
	of        map[*loop]*section
	variables *names.Set
}

func (a *arranger) list(roots []*loop) {
	for _, root := range roots {
		if len(root.fields) > 0 || root.varies || len(root.loops) == 0 {
			a.tops = append(a.tops, root)
			continue
		}
		// A root without values of its own needs no loop.
		for _, l := range root.loops {
			l.each, a.tops = down(root.each, l.each), append(a.tops, l)
		}
	}
	a.of = map[*loop]*section{}
	var visit func([]*loop)
	visit = func(loops []*loop) {
		for _, l := range loops {
			a.of[l] = &section{loop: l}
			a.sections = append(a.sections, a.of[l])
			visit(l.loops)
		}
	}
	visit(a.tops)
}

// handsDown reports whether a loop's values can go in the rows of the one list
// inside it. A row for a parent without any needs a fixed depth.
func (l *loop) handsDown() bool {
	if len(l.loops) != 1 || l.holds {
		return false
	}
	list := l.loops[0]
	return list.exact || !list.varies || !list.mayLack
}

func (a *arranger) place(l *loop, in *section, inherited []*column) {
	s := a.of[l]
	s.in = in
	keyName := s.name + "_key"
	hasOwnKey := slices.ContainsFunc(l.fields, func(f field) bool { return strings.EqualFold(f.words[len(f.words)-1], "key") })
	if hasOwnKey || strings.EqualFold(keyName, parentKey) {
		keyName = s.name + "_row_key"
	}
	key := &column{field: field{words: []string{keyName}, value: "generate-id()"}, shown: 1}
	var own []*column
	// Without a value or a key, nothing would tell one parent's rows from the next one's.
	if l.holds || len(l.fields) == 0 || len(l.loops) > 0 && !l.handsDown() {
		own = append(own, key)
	}
	if l.parentKey != "" {
		own = append(own, &column{field: field{words: []string{parentKey}, value: l.parentKey}, shown: 1})
	}
	for _, f := range minorLast(l.fields) {
		depth := len(f.words) - len(l.words)
		if f.nameWords > 0 {
			own = append(own, &column{field: f, shown: f.nameWords, depth: f.nameWords})
		} else if l.handsDown() {
			own = append(own, &column{field: f, shown: min(depth+1, 2)})
		} else {
			own = append(own, &column{field: f, shown: min(max(depth, 1), 2), depth: depth})
		}
	}

	if l.handsDown() {
		list := l.loops[0]
		// The next file may well have an order without lines, but hardly a root without records.
		a.of[list].optional = !list.exact && !list.varies && (list.mayLack || len(l.words) > 1)
		s.stash = own
		a.place(list, s, slices.Concat(inherited, own))
		return
	}
	s.columns = slices.Concat(inherited, own)
	nameApart(s.columns)
	if len(l.loops) > 0 {
		s.stash, inherited = []*column{key}, append(slices.Clip(inherited), key)
	}
	for _, c := range inherited {
		if c.stashed == "" {
			c.stashed = a.variables.Claim(identifier(c.name))
		}
	}
	for _, list := range l.loops {
		reference := *key
		a.place(list, s, []*column{&reference})
	}
}

func minorLast(fields []field) []field {
	var major, minor []field
	for _, f := range fields {
		if f.isMinor {
			minor = append(minor, f)
		} else {
			major = append(major, f)
		}
	}
	return append(major, minor...)
}

// nameApart names each column by the end of its path, and by more of it where two would be the same.
func nameApart(columns []*column) {
	for lengthened := true; lengthened; {
		lengthened = false
		alike := map[string][]*column{}
		for _, c := range columns {
			c.name = strings.Join(c.words[len(c.words)-c.shown:], "_")
			alike[strings.ToLower(c.name)] = append(alike[strings.ToLower(c.name)], c)
		}
		for _, group := range alike {
			for _, c := range group {
				if len(group) > 1 && c.shown < len(c.words) && c.shown != c.depth {
					c.shown, lengthened = c.shown+1, true
				}
			}
		}
	}
	taken := newNames()
	for _, c := range columns {
		c.name = taken.Claim(c.name)
	}
}
