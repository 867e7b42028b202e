package mapmodel

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

func realMaps(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range []string{"../../../maps/*.toml", "../../../examples/*/*.toml"} {
		paths, _ := filepath.Glob(pattern) // the pattern is sound
		if len(paths) == 0 {
			t.Fatalf("no file is named %s", pattern)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts[filepath.Base(path)] = strings.ReplaceAll(string(data), "\r\n", "\n")
		}
	}
	return texts
}

func parse(t *testing.T, text string) *Node {
	t.Helper()
	root, err := Parse(&File{Name: "map", Text: text})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return root
}

// meaning lists a tree's values, in order wherever order matters to a map.
func meaning(path Path, n *Node) []string {
	if n.Kind != KindTable {
		return []string{path.String() + " = " + valueText(n)}
	}
	children := slices.Clone(n.children)
	if len(path) == 0 || path.isLoop() || path.isColumn() || path.is("lookups", "*") {
		slices.SortFunc(children, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
	}
	var lines []string
	for _, child := range children {
		lines = append(lines, meaning(path.with(child.Name), child)...)
	}
	return lines
}

func TestPrintKeepsValuesAndComments(t *testing.T) {
	for name, text := range realMaps(t) {
		root := parse(t, text)
		printed := Print(root)
		if !slices.Equal(meaning(nil, parse(t, printed)), meaning(nil, root)) || Print(parse(t, printed)) != printed {
			t.Errorf("%s is printed as\n%s", name, printed)
		}
		for _, path := range pathsIn(nil, root) {
			n := root.Child(path...)
			for _, comment := range slices.Concat(root.Doc, n.Doc, []string{n.Comment}) {
				if !strings.Contains(printed, comment) {
					t.Errorf("%s loses the comment %q", name, comment)
				}
			}
		}
	}
}

func pathsIn(path Path, n *Node) (paths []Path) {
	for _, child := range n.children {
		paths = append(append(paths, path.with(child.Name)), pathsIn(path.with(child.Name), child)...)
	}
	return paths
}

// A respeller writes a map with a layout drawn for each table, and numbered comments on its values.
type respeller struct {
	*rand.Rand
	comments int
}

func (r *respeller) comment() string {
	r.comments++
	return fmt.Sprintf("# note %d.", r.comments)
}

func (r *respeller) key(path Path) string {
	parts := make([]string, len(path))
	for i, name := range path {
		parts[i] = []string{key(name), key(name), `"` + escaped(name) + `"`}[r.IntN(3)]
	}
	return strings.Join(parts, []string{".", ".", " . "}[r.IntN(3)])
}

func (r *respeller) pairs(path Path, n *Node) (pairs []string) {
	if n.Kind != KindTable {
		value := n.Written
		if n.Kind == KindString {
			value = quoteLike([]string{`""`, `''`, "'''\n'''", `""""""`}[r.IntN(4)]+" ", n.Text)
		}
		return []string{r.key(path) + " = " + value}
	}
	if r.IntN(2) == 0 {
		for _, child := range n.children {
			pairs = append(pairs, r.pairs(path.with(child.Name), child)...)
		}
		return pairs
	}
	for _, child := range n.children {
		pairs = append(pairs, r.pairs(Path{child.Name}, child)...)
	}
	if r.IntN(2) == 0 {
		return []string{r.key(path) + " = { " + strings.Join(pairs, ", ") + " }"}
	}
	return []string{r.key(path) + " = {\n" + r.lines(pairs, ",") + "}"}
}

func (r *respeller) lines(pairs []string, comma string) (text string) {
	for i, pair := range pairs {
		if i == len(pairs)-1 && r.IntN(2) == 0 {
			comma = ""
		}
		switch r.IntN(6) {
		case 0:
			text += "  " + r.comment() + "\n  " + pair + comma + "\n"
		case 1:
			text += pair + comma + "   " + r.comment() + "\n"
		default:
			text += pair + comma + "\n"
		}
	}
	return text
}

func (r *respeller) section(path Path, n *Node) string {
	var pairs []string
	sections := ""
	for _, child := range n.children {
		if child.Kind == KindTable && r.IntN(3) > 0 {
			sections += r.section(path.with(child.Name), child)
		} else {
			pairs = append(pairs, r.pairs(Path{child.Name}, child)...)
		}
	}
	if len(path) == 0 || len(pairs) == 0 && r.IntN(2) == 0 {
		return r.lines(pairs, "") + sections
	}
	own := "\n" + r.lines([]string{"[" + r.key(path) + "]"}, "") + r.lines(pairs, "")
	if r.IntN(8) == 0 {
		return sections + own
	}
	return own + sections
}

func clone(n *Node) *Node {
	copied := &Node{Name: n.Name, Kind: n.Kind, Text: n.Text}
	for _, child := range n.children {
		copied.Put(clone(child))
	}
	return copied
}

func setChildren(table *Node, children []*Node) { *table = *Table(table.Name, children...) }

func drop(root *Node, path Path) {
	table := root.Child(path.parent()...)
	setChildren(table, slices.DeleteFunc(table.children, func(n *Node) bool { return n.Name == path.name() }))
}

// editAtRandom makes one change both to the text and to want, a plain tree. It reports whether keys were removed.
func editAtRandom(t *testing.T, r *rand.Rand, e *Editor, want *Node) (did string, removes bool, err error) {
	// Each depth is as likely as the next, or columns would crowd out loops.
	paths := pathsIn(nil, want)
	depth := 1 + r.IntN(5)
	path := paths[r.IntN(len(paths))]
	for len(path) > depth {
		path = path.parent()
	}
	n, table := want.Child(path...), want.Child(path.parent()...)
	name := fmt.Sprintf([]string{"n%d", "a b.%d", "é\"%d"}[r.IntN(3)], r.Int32())
	text := []string{"a/b", `it's "so" \d`, "a\n  or b", "'''", "\nx\"", "\t#\r"}[r.IntN(6)]

	switch op := r.IntN(6); {
	case op == 0 && n.Kind != KindTable && path.name() != "in" && path.name() != "main":
		*n = *String(n.Name, text)
		return "set " + path.String(), false, e.Set(path.parent(), n)
	case op == 1 && len(path) > 1 && !path.parent().isLoop():
		index := r.IntN(len(table.children))
		drop(want, path)
		setChildren(table, slices.Insert(table.children, index, n))
		if path.parent().isColumn() || path.parent().is("lookups", "*") {
			index = slices.Index(namesIn(e.root.Child(path.parent()...)), n.Name) // their order says nothing
		}
		return fmt.Sprint("move ", path, " to ", index), false, e.Move(path, index)
	case op == 2 && len(path) > 1 && !path.parent().isLoop():
		// There and back again, since references have tests of their own.
		name = fmt.Sprint("n", r.Int32())
		if err := e.Rename(path, name); err != nil {
			return "rename " + path.String(), false, err
		}
		if e.root.Child(path...) != nil || len(meaning(nil, e.root)) != len(meaning(nil, want)) {
			t.Fatalf("renaming %s gave\n%s", path, e.Text())
		}
		return "rename " + path.String(), false, e.Rename(path.parent().with(name), path.name())
	case op == 3 && len(table.children) > 1 && !path.is("loops"):
		gone := []Path{path}
		if path.isLoop() {
			gone = loopsFrom(want, n.Name)
		}
		for _, one := range gone {
			drop(want, one)
			if main := want.Child("main"); main != nil && (Path{"loops", main.Text, "columns"}).startsWith(one) {
				drop(want, Path{"main"})
			}
		}
		return "remove " + path.String(), true, e.Remove(path)
	case op == 4 && path.isColumn() && n.Kind == KindString:
		*n = *Table(n.Name, String("value", n.Text), Bool("required", true))
		return "require " + path.String(), false, e.Set(path, Bool("required", true))
	}

	added := String(name, text).WithComment("new")
	to := Path{[]string{"namespaces", "stash", "loops"}[r.IntN(3)]}
	if len(path) > 1 && path[:2].isLoop() {
		to = path[:2].with([]string{"stash", "columns"}[r.IntN(2)])
	} else if to.is("loops") {
		added = Table(name, String("each", text), Table("stash", String("s", ".")),
			Table("columns", String("A", "a"), Table("B", String("value", "b"))))
		if loops := want.Child("loops").Children(); len(loops) > 0 {
			added.Put(String("in", loops[r.IntN(len(loops))].Name))
		}
	}
	if to.name() == "stash" || to.name() == "namespaces" {
		added.Name = fmt.Sprint("n", r.Int32()) // expressions must be able to name it
	}
	if want.Child(to...) == nil {
		want.Child(to.parent()...).Put(Table(to.name()))
	}
	want.Child(to...).Put(clone(added))
	return "add to " + to.String(), false, e.Add(to, added)
}

func TestRandomEditsChangeOnlyWhatTheyName(t *testing.T) {
	const spellings, edits = 3, 8
	note := regexp.MustCompile(`# note \d+\.`)
	for name, original := range realMaps(t) {
		for seed := range uint64(spellings) {
			r := rand.New(rand.NewPCG(seed, uint64(len(original))))
			text := original
			if seed > 0 {
				text = "# preface\n\n" + (&respeller{Rand: r}).section(nil, parse(t, original))
			}
			if r.IntN(3) == 0 {
				text = strings.TrimSuffix(text, "\n")
			}
			isWindows := r.IntN(2) == 0
			if isWindows {
				text = byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n")
			}
			e, err := Edit(name, text)
			if err != nil {
				t.Fatalf("%s, seed %d: %v\n%s", name, seed, err, text)
			}
			for i := 0; i < edits && len(e.root.children) > 0; i++ {
				before := e.draft
				want := clone(e.root)
				did, removes, err := editAtRandom(t, r, e, want)
				fail := func(why string) {
					t.Fatalf("%s, seed %d, %s: %s\n%s", name, seed, did, why, changedLines(before.text, e.text))
				}
				if err != nil {
					fail(err.Error())
				}
				if _, err := toml.Decode(e.Text(), &struct{}{}); err != nil {
					fail(err.Error())
				}
				if got := meaning(nil, e.root); !slices.Equal(got, meaning(nil, want)) {
					fail(changedLines(strings.Join(meaning(nil, want), "\n"), strings.Join(got, "\n")))
				}
				if isWindows && e.Text() != byteOrderMark+strings.ReplaceAll(e.text, "\n", "\r\n") {
					fail("the line ends or the byte-order mark changed")
				}
				kept := note.FindAllString(e.text, -1)
				if !removes && len(kept) != len(note.FindAllString(before.text, -1)) {
					fail("a comment was lost or doubled")
				}
				for _, path := range pathsIn(nil, before.root) {
					was, is := before.root.Child(path...), e.root.Child(path...)
					for _, comment := range append(slices.Clip(was.Doc), was.Comment) {
						if is != nil && was.Kind != KindTable && !strings.Contains(e.text, comment) {
							fail("the comment of " + path.String() + " was lost")
						}
					}
				}
				if !slices.Equal(before.root.Doc, e.root.Doc) && before.root.Doc != nil {
					fail("the preface changed")
				}
			}
		}
	}
}

// changedLines shows two texts from the first line in which they differ to the last.
func changedLines(before, after string) string {
	a, b := strings.Split(before, "\n"), strings.Split(after, "\n")
	for len(a) > 2 && len(b) > 2 && slices.Equal(a[:3], b[:3]) {
		a, b = a[1:], b[1:]
	}
	for len(a) > 2 && len(b) > 2 && slices.Equal(a[len(a)-3:], b[len(b)-3:]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return "--- from\n" + strings.Join(a, "\n") + "\n--- to\n" + strings.Join(b, "\n")
}
