package edit

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/mapper"
)

const orders = `<Orders><Batch>B1</Batch>
<Order id="1"><Customer>O'Neil "Jr"</Customer>
  <Items><Item sku="a"><Qty>2</Qty></Item><Item sku="b"><Qty>10</Qty></Item></Items>
  <Payment>5</Payment><Payment>6</Payment><Ref type="PO">p1</Ref><Ref type="it's">x</Ref></Order>
<Order id="2"><Items><Item sku="c"/></Items><Customer>Late</Customer><Ref type="PO">p2</Ref></Order>
<Order id="3"><Customer>Idle</Customer></Order>
</Orders>`

const (
	order    = "/Orders/Order"
	customer = order + "/Customer"
	item     = order + "/Items/Item"
	sku      = item + "/@sku"
)

// A desk has a document and a map, as the page does.
type desk struct {
	*testing.T
	document    string
	text, table string
	tree        *Tree
}

func newDesk(t *testing.T, document, text string) *desk {
	d := &desk{T: t, document: document, text: text}
	found, err := mapper.Inspect(t.Context(), d.inputs(), mapper.InspectOptions{})
	d.must(err)
	d.tree = NewTree(found.Paths)
	return d
}

func (d *desk) must(err error) {
	if d.Helper(); err != nil {
		d.Fatalf("%v\n%s", err, d.text)
	}
}

func (d *desk) inputs() *mapper.Inputs {
	in, err := mapper.Open(mapper.ReadOptions{}, mapper.Input{Reader: strings.NewReader(d.document)})
	d.must(err)
	d.Cleanup(in.Close)
	return in
}

func (d *desk) model() *Map {
	m, err := Open("map", d.text, nil, d.tree)
	d.must(err)
	return m
}

func (d *desk) try(a Action) error {
	if a.Table == "" {
		a.Table = d.table
	}
	result, err := d.model().Apply(a, func(each, pivot string) (string, error) {
		return mapper.Infer(d.Context(), d.inputs(), mapper.InferOptions{Each: each, Pivot: []string{pivot}})
	})
	if err == nil {
		if d.text = result.Text; result.Table != "" {
			d.table = result.Table
		}
	}
	return err
}

func (d *desk) do(a Action) { d.Helper(); d.must(d.try(a)) }

func (d *desk) click(kind string, paths ...string) {
	d.Helper()
	for _, path := range paths {
		d.do(Action{Kind: kind, Path: path})
	}
}

// want compares each table's name, header and rows. Keys are shown as #1, #2 and so on.
func (d *desk) want(lines ...string) {
	d.Helper()
	m, err := mapper.Parse("map", d.text)
	d.must(err)
	rows := map[string][]string{}
	_, err = mapper.Job{Map: m, Inputs: d.inputs(), Sink: mapper.RowFunc(func(r *mapper.Row) error {
		rows[r.Table()] = append(rows[r.Table()], strings.Join(r.Strings(), "|"))
		return nil
	})}.Run(d.Context())
	d.must(err)
	var got, keys []string
	for _, table := range m.Tables() {
		var names []string
		for _, c := range table.Columns {
			names = append(names, c.Name)
		}
		got = append(got, table.Name+": "+strings.Join(names, "|"))
		for _, row := range rows[table.Name] {
			cells := strings.Split(row, "|")
			for i, cell := range cells {
				if strings.HasSuffix(names[i], "_key") {
					if !slices.Contains(keys, cell) {
						keys = append(keys, cell)
					}
					cells[i] = "#" + string(rune('1'+slices.Index(keys, cell)))
				}
			}
			got = append(got, strings.Join(cells, "|"))
		}
	}
	if diff := cmp.Diff(lines, got); diff != "" {
		d.Errorf("%s\n%s", diff, d.text)
	}
}

func TestAParentsValueComesToEachRow(t *testing.T) {
	d := newDesk(t, orders, "")
	d.click("makeTable", item)
	d.click("tick", sku, customer, order+"/@id", "/Orders/Batch", customer)
	d.want("Item: sku|Customer|Order_id|Batch", `a|O'Neil "Jr"|1|B1`, `b|O'Neil "Jr"|1|B1`, "c|Late|2|B1")
	if !strings.Contains(d.text, `stash.Customer = "Customer"`) {
		t.Errorf("no stash in\n%s", d.text)
	}
}

func TestATableFollowsItsFirstListAndLosesNoRow(t *testing.T) {
	d := newDesk(t, orders, "")
	d.click("tick", "/Orders/Batch", customer)
	d.do(Action{Kind: "renameColumn", Column: "Customer", Name: "Who's it?"})
	d.do(Action{Kind: "setRequired", Column: "Who's it?", Required: true})
	d.click("tick", sku)
	d.want("Item: Batch|Who's it?|sku", `B1|O'Neil "Jr"|a`, `B1|O'Neil "Jr"|b`, "B1|Late|c", "B1|Idle|")
	if table, _ := d.model().Table("Item"); !table.Columns[1].Required {
		t.Errorf("the option is lost:\n%s", d.text)
	}
}

func TestASecondListIsASecondTableAndUntickingUndoesIt(t *testing.T) {
	d := newDesk(t, orders, "")
	d.click("tick", sku, customer)
	before := d.text
	d.click("tick", order+"/Payment")
	d.want("Item: sku|Customer|Order_key", `a|O'Neil "Jr"|#1`, `b|O'Neil "Jr"|#1`, "c|Late|#2",
		"Payment: Order_key|Payment", "#1|5", "#1|6")
	if d.click("untick", order+"/Payment"); d.text != before {
		t.Error(cmp.Diff(before, d.text))
	}
}

func TestTickingAllAndNone(t *testing.T) {
	d := newDesk(t, orders, "")
	d.do(Action{Kind: "tickAll", Path: order, Deep: true})
	d.want("Order: id|Customer|Order_key", `1|O'Neil "Jr"|#1`, "2|Late|#2", "3|Idle|#3",
		"Item: Order_key|sku|Qty", "#1|a|2", "#1|b|10", "#2|c|", "Payment: Order_key|Payment", "#1|5", "#1|6",
		"Ref: Order_key|Ref|type", "#1|p1|PO", "#1|x|it's", "#2|p2|PO")
	d.click("untickAll", order+"/Items", order+"/Payment", order+"/Ref")
	d.want("Order: id|Customer", `1|O'Neil "Jr"`, "2|Late", "3|Idle")
}

func TestALoopThatCountsOrChoosesKeepsItsRows(t *testing.T) {
	for _, each := range []string{"/Orders/Order/Items/Item", "//Item[@sku]"} {
		d := newDesk(t, orders, "# Mine.\n[loops.i]\neach = '"+each+"' # all\ncolumns = { N = 'position()' }\n")
		d.table = "i"
		d.click("tick", customer)
		d.want("i: N|Customer", `1|O'Neil "Jr"`, `2|O'Neil "Jr"`, "3|Late")
		if !strings.HasPrefix(d.text, "# Mine.\n[loops.i]\neach = '"+each+"' # all\n") {
			t.Errorf("the layout is lost:\n%s", d.text)
		}
	}
}

func TestOddNames(t *testing.T) {
	const record = `<div in="1" p:in="2" xml:lang="nl"><title>3</title><p:title>4</p:title><p:title xmlns:p="it's">5` +
		`</p:title><where>6</where><é.ü-1>7</é.ü-1><text>8</text><if>9</if><or>10</or><each>11</each></div>`
	for _, start := range []string{"", "[namespaces]\n'' = 'other'\np = 'taken'\n"} {
		d := newDesk(t, `<r xmlns:p="u"><名前>0</名前>`+record+record+`</r>`, start)
		d.click("tickAll", "/r/div")
		d.click("tick", "/r/名前")
		const row = "1|2|nl|3|4|5|6|7|8|9|10|11|0"
		d.want("div: in|div_in|lang|title|div_title|r_div_title|where|é.ü-1|text|if|or|each|名前", row, row)
		table, _ := d.model().Table("div")
		for _, c := range table.Columns {
			if c.Path() == "" {
				t.Errorf("%s does not lead back to the outline", c.Value.Text)
			}
		}
	}
}

func TestARecursiveElementGivesARowAtEveryDepth(t *testing.T) {
	d := newDesk(t, `<r v="0"><s n="a"><c>1</c><c>2</c><s n="b"><c>3</c><s n="c"/></s></s></r>`, "")
	d.click("tick", "/r/s/c", "/r/s/@n", "/r/@v")
	d.want("c: c|s_n|r_v", "1|a|0", "2|a|0", "3|b|0")
}

func TestFilters(t *testing.T) {
	for _, c := range []struct{ column, operator, value, want string }{
		{"Customer", "=", `O'Neil "Jr"`, "ab"}, {"Customer", "contains", "'", "ab"},
		{"Customer", "startsWith", "L", "c"},
		{"Qty", ">", "03", "b"}, {"Qty", "<=", "+2.0", "a"}, {"Qty", "!=", "2", "bc"}, {"Qty", "=", "", "c"},
		{"Qty", "empty", "", "c"}, {"Qty", "filled", "", "ab"}, {"sku", "=", "a' or '1' = '1", ""},
	} {
		d := newDesk(t, orders, "")
		d.click("tick", customer, sku, item+"/Qty")
		d.do(Action{Kind: "addFilter", Column: c.column, Operator: c.operator, Value: &c.value})
		d.click("untick", item+"/Qty", customer)
		d.want(append([]string{"Item: sku"}, strings.Split(c.want, "")...)...)
	}
}

func TestFiltersAddUpAndSeeDefaults(t *testing.T) {
	d := newDesk(t, orders, "")
	d.click("tickAll", item)
	d.do(Action{Kind: "setFilter", Expression: "@sku = 'a' or @sku = 'c'"})
	d.do(Action{Kind: "setDefault", Column: "Qty", Value: new("0")})
	d.do(Action{Kind: "addFilter", Column: "Qty", Operator: "<", Value: new("1")})
	d.want("Item: sku|Qty", "c|0")
	if d.try(Action{Kind: "addFilter", Column: "sku", Operator: "<", Value: new("m")}) == nil {
		t.Error("text was given an order")
	}
}

func TestPivot(t *testing.T) {
	d := newDesk(t, orders, "")
	d.click("tick", sku)
	d.click("pivot", order+"/Ref")
	d.want("Item: sku|PO|it's", "a|p1|x", "b|p1|x", "c|p2|")
	if d.try(Action{Kind: "pivot", Path: order + "/Payment"}) == nil {
		t.Error("a list without names was pivoted")
	}
	if d.tree.byID[order].IsPivotable() {
		t.Error("a record with lists of its own is offered as a pivot")
	}
}

func TestColumnsAndTables(t *testing.T) {
	d := newDesk(t, orders,
		"[loops.i]\neach = '//Item'\nunique = ['S']\n[loops.i.columns]\nS = '@sku' # code\nQ = 'Qty'\n")
	d.table = "i"
	d.do(Action{Kind: "compute", Column: "Twice", Expression: "Qty"})
	d.do(Action{Kind: "compute", Column: "Twice", Expression: "Qty * 2"})
	d.do(Action{Kind: "setType", Column: "Twice", Type: "integer"})
	d.do(Action{Kind: "moveColumn", Column: "Twice", Index: 0})
	d.do(Action{Kind: "renameColumn", Column: "S", Name: `a "b"`})
	d.do(Action{Kind: "removeColumn", Column: "Q"})
	d.do(Action{Kind: "renameTable", Name: "my lines"})
	d.want(`my lines: Twice|a "b"`, "4|a", "20|b", "|c")
	if !strings.Contains(d.text, "# code") ||
		d.try(Action{Kind: "renameColumn", Column: `a "b"`, Name: "twice"}) == nil {
		t.Errorf("a comment is lost, or two columns have one name:\n%s", d.text)
	}
	if d.do(Action{Kind: "removeTable"}); Runnable(d.text) != "" {
		t.Errorf("something is left:\n%s", d.text)
	}
}

func TestAMapThatExtendsAnother(t *testing.T) {
	const sitemap = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>a</loc><x>1</x></url>` +
		`<url><loc>b</loc></url></urlset>`
	d := newDesk(t, sitemap, "extends = 'sitemap'\n")
	d.table = "urls"
	for _, l := range d.model().Loops {
		if l.IsTable() && l.Name != d.table {
			d.do(Action{Kind: "removeTable", Table: l.Name})
		}
	}
	d.do(Action{Kind: "compute", Column: "X", Expression: "x"})
	table, _ := d.model().Table("urls")
	for _, c := range table.Columns[:len(table.Columns)-1] {
		d.do(Action{Kind: "setRequired", Column: c.Name, Required: true})
		d.do(Action{Kind: "removeColumn", Column: c.Name})
	}
	d.want("urls: X", "1", "")
}

func TestCompletions(t *testing.T) {
	const start = "[loops.o]\neach = '/Orders/Order'\nstash.who = 'Customer'\n[loops.i]\nin = 'o'\n"
	const columns = "each = 'Items/Item'\ncolumns = { A = "
	for typed, want := range map[string]string{
		`each = "Items/`:                         "Item",
		`each = "/Orders/`:                       "Batch Order",
		columns + `"concat('x', @s`:              "@sku Qty $who abs(",
		columns + `"../../Ref[@t`:                "@type $who abs(",
		columns + `'''../../Ref[. = 'a/b']/`:     "@type",
		columns + `{ value = "Qty", type = "int`: "",
		columns + `"concat('Q`:                   "",
	} {
		text := start + typed
		site, found := SiteAt(text+strings.Repeat(`" } }`, strings.Count(typed, "type =")), len(text))
		if !found {
			t.Errorf("%s: no string at the caret", typed)
			continue
		}
		var labels []string
		if m, err := Open("map", site.Text, nil, newDesk(t, orders, "").tree); err == nil && m.Scope(site.Key) != nil {
			_, options := m.Complete(m.Scope(site.Key), site.Before)
			for _, o := range options {
				if labels = append(labels, o.Label); o.Kind == "function" {
					break
				}
			}
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
