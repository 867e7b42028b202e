package mapmodel

import (
	"strings"
	"testing"
)

const orders = `# About the map.
main = "items"

[namespaces]
o = "urn:o"

# The parent.
[loops.order]
each = '/o:Orders/o:*'  # all of them
stash.id = "@id"

[loops.items]
in = "order"
each = "Item[@of = $id][. != '$id o:x'][$id-2]"

[loops.items.columns]
# The key.
Id = "$id"    # first
Price = { value = "o:Price", type = "decimal" }
Note = """
  concat($id\
  , lookup("unit", child::o:U))"""

[lookups.unit]
values = { KG = "kilo" }
`

func TestEditsGiveThisText(t *testing.T) {
	columns := Path{"loops", "items", "columns"}
	const id = "# The key.\nId = \"$id\"    # first\n"
	for name, c := range map[string]struct {
		edit    func(*Editor) error
		changes []string // pairs of old and new text
	}{
		"set keeps the quotes and the comment's column": {
			func(e *Editor) error { return e.Set(Path{"loops", "order"}, String("each", "/o:Orders/X")) },
			[]string{"o:*'  #", "X'    #"}},
		"set a column that has options": {
			func(e *Editor) error { return e.Set(columns, String("Price", "P")) },
			[]string{`"o:Price"`, `"P"`}},
		"first option": {
			func(e *Editor) error { return e.Set(columns.with("Id"), String("type", "integer")) },
			[]string{`"$id"    #`, `{ value = "$id", type = "integer" }  #`}},
		"remove an option": {
			func(e *Editor) error { return e.Remove(columns.with("Price", "type")) },
			[]string{`, type = "decimal"`, ""}},
		"remove a column": {
			func(e *Editor) error { return e.Remove(columns.with("Id")) },
			[]string{id, ""}},
		"move a column": {
			func(e *Editor) error { return e.Move(columns.with("Id"), 1) },
			[]string{id, "", "Note =", id + "Note ="}},
		"add a stash": {
			func(e *Editor) error { return e.Add(Path{"loops", "order", "stash"}, String("day", "Day")) },
			[]string{"\"@id\"\n", "\"@id\"\nstash.day = \"Day\"\n"}},
		"add a first column": {
			func(e *Editor) error { return e.Add(Path{"loops", "order", "columns"}, String("a b", "A")) },
			[]string{"[loops.items]", "[loops.order.columns]\n\"a b\" = \"A\"\n\n[loops.items]"}},
		"add a parameter": {
			func(e *Editor) error { return e.Add(Path{"params"}, String("p", "1")) },
			[]string{"# The parent.", "[params]\np = \"1\"\n\n# The parent."}},
		"remove a loop and those in it": {
			func(e *Editor) error { return e.Remove(Path{"loops", "order"}) },
			[]string{"main = \"items\"\n", "", orders[strings.Index(orders, "# The p"):strings.Index(orders, "[look")], ""}},
		"rename a table": {
			func(e *Editor) error { return e.Rename(Path{"loops", "items"}, "all items") },
			[]string{"loops.items", `loops."all items"`, `"items"`, `"all items"`}},
		"rename a parent": {
			func(e *Editor) error { return e.Rename(Path{"loops", "order"}, "head") },
			[]string{"order", "head"}},
		"rename a stash": {
			func(e *Editor) error { return e.Rename(Path{"loops", "order", "stash", "id"}, "nr") },
			[]string{"stash.id", "stash.nr", "$id]", "$nr]", `"$id"`, `"$nr"`, `$id\`, `$nr\`}},
		"rename a prefix": {
			func(e *Editor) error { return e.Rename(Path{"namespaces", "o"}, "p") },
			[]string{"\no =", "\np =", "/o:", "/p:", `"o:`, `"p:`, "::o:", "::p:"}},
		"rename a lookup": {
			func(e *Editor) error { return e.Rename(Path{"lookups", "unit"}, "uom") },
			[]string{"unit", "uom"}},
	} {
		want := strings.NewReplacer(c.changes...).Replace(orders)
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			e, err := Edit("map", strings.ReplaceAll(orders, "\n", lineEnd))
			if err == nil {
				err = c.edit(e)
			}
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if e.Text() != strings.ReplaceAll(want, "\n", lineEnd) {
				t.Errorf("%s, with %q:\n%s", name, lineEnd, changedLines(want, e.text))
			}
		}
	}
}

func TestRenamingAStashHeedsScopes(t *testing.T) {
	const text = `stash = { a = "1", b = "$a" }
loops.x = { each = "$a", stash.a = "$a", columns = { A = "$a", B = "$b" } }
loops.y = { each = ".", columns.A.value = "$a" }`
	e, err := Edit("map", text)
	if err != nil {
		t.Fatal(err)
	}
	if err := e.Rename(Path{"loops", "x", "stash", "a"}, "b"); err == nil || e.Text() != text {
		t.Errorf("column B would read the wrong $b, but got %v and\n%s", err, e.Text())
	}
	const want = `stash = { c = "1", b = "$c" }
loops.x = { each = "$c", stash.a = "$c", columns = { A = "$a", B = "$b" } }
loops.y = { each = ".", columns.A.value = "$c" }`
	if err := e.Rename(Path{"stash", "a"}, "c"); err != nil || e.Text() != want {
		t.Errorf("got %v and\n%s", err, e.Text())
	}
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	e, err := Edit("map", orders)
	if err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		"map has no key loops.none":          e.Remove(Path{"loops", "none"}),
		"there is already a key loops.items": e.Rename(Path{"loops", "order"}, "items"),
		"there is already a key main":        e.Add(nil, String("main", "x")),
		"main is not a table":                e.Add(Path{"main"}, String("a", "x")),
		"loops is a table":                   e.Set(nil, String("loops", "x")),
		"index 2 of 2 keys":                  e.Move(Path{"loops", "order"}, 2),
		"pairs before its headers":           e.Move(Path{"main"}, 2),
		"cannot stand in an expression":      e.Rename(Path{"namespaces", "o"}, "a b"),
		"not valid UTF-8":                    e.Add(nil, String("description", "\xff")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if e.Text() != orders {
		t.Error(changedLines(orders, e.Text()))
	}
}

func TestAMapGrowsFromNothing(t *testing.T) {
	e, err := Edit("map", "")
	if err != nil {
		t.Fatal(err)
	}
	column := String("Sku", "@sku")
	column.Doc = []string{"From a schema,\nin two lines.\x00"}
	for _, err := range []error{
		e.Set(Path{"loops", "items"}, String("each", "//Item")),
		e.Add(Path{"loops", "items", "columns"}, column),
		e.Set(nil, String("main", "items")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	const want = `main = "items"

[loops.items]
each = "//Item"

[loops.items.columns]
# From a schema,
# in two lines.\u0000
Sku = "@sku"
`
	if e.Text() != want {
		t.Errorf("got\n%s", e.Text())
	}
}
