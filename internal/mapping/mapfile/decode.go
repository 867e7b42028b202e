package mapfile

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// The keys of each kind of table. A test compares them with docs/map.schema.json.
var (
	topKeys = []string{"description", "main", "detect", "priority", "trim", "warn_unmatched",
		"namespaces", "params", "lookups", "stash", "assert", "warn", "loops", "extends", "include", "groups",
		"unread", "ignore", "xsd"}
	loopKeys   = []string{"each", "in", "where", "optional", "stash", "assert", "warn", "columns", "before", "unique"}
	columnKeys = []string{"value", "default", "required", "type", "before"}
	lookupKeys = []string{"values", "file", "each", "key", "value", "encoding"}
)

// A decoder turns keys into a Map. It goes on after a problem, with a stand-in
// for what was wrong, so that one run shows every problem. Its methods take a
// nil node for a key that was not given.
type decoder struct {
	*report
	m    *Map
	open func(name *mapmodel.Node) (fs.File, error)
}

func (d *decoder) decode(root *mapmodel.Node) {
	for _, n := range d.unknownKeys(root, topKeys) {
		if slices.Contains(loopKeys, n.Name) {
			d.addf(n.KeyAt, "%q belongs to a loop; put it under a [loops.NAME] header", n.Name)
		} else {
			d.unknownKey(n, topKeys)
		}
	}
	m := d.m
	m.Description = d.string(root.Child("description"))
	m.Priority = d.integer(root.Child("priority"))
	m.WarnUnmatched = d.boolean(root.Child("warn_unmatched"), true)
	m.Detect = d.expr(root.Child("detect"))
	m.Spec = spec.Spec{
		KeepSpace:  !d.boolean(root.Child("trim"), true),
		Namespaces: d.namespaces(root.Child("namespaces")),
		Params:     d.params(root.Child("params")),
	}
	m.Spec.Lookups = d.lookups(root.Child("lookups"))
	m.Spec.Document = d.scope(root)
	d.unread(root)
	d.loops(root.Child("loops"))
	if len(m.Tables) == 0 && len(d.problems) == 0 {
		at := root.KeyAt
		if loops := root.Child("loops"); loops != nil {
			at = loops.KeyAt
		}
		d.addf(at, "the map has no table; add a [loops.NAME] with each = \"PATH\", and its [loops.NAME.columns]")
	}
	if main := root.Child("main"); d.isText(main) {
		m.Main = d.string(main)
		if names := m.TableNames(); len(names) > 0 && !slices.Contains(names, m.Main) {
			d.addf(main.ValueAt, "main names %q, which is not a loop with columns%s", m.Main, choices(m.Main, names))
		}
	}
}

// choices ends a message with the nearest valid name, or else with all of them.
func choices(name string, valid []string) string {
	if hint := suggest.Hint(name, valid); hint != "" || len(valid) == 0 {
		return hint
	}
	return "; the choices are " + strings.Join(valid, ", ")
}

func (r *report) unknownKeys(table *mapmodel.Node, valid []string) []*mapmodel.Node {
	return slices.DeleteFunc(slices.Clone(r.entries(table)), func(n *mapmodel.Node) bool {
		return slices.Contains(valid, n.Name)
	})
}

func (r *report) unknownKey(n *mapmodel.Node, valid []string) {
	if slices.Contains(topKeys, n.Name) {
		r.addf(n.KeyAt, "%q belongs at the top of the map, above the first [header]", n.Name)
		return
	}
	r.addf(n.KeyAt, "unknown key %q%s", n.Name, choices(n.Name, valid))
}

// require returns a table's key. Its absence is reported unless it is there
// misspelt, which is reported as an unknown key.
func (d *decoder) require(table *mapmodel.Node, key, example string) *mapmodel.Node {
	n := table.Child(key)
	if n == nil && !slices.ContainsFunc(table.Children(), func(other *mapmodel.Node) bool {
		_, near := suggest.Nearest(other.Name, []string{key})
		return near
	}) {
		d.addf(table.KeyAt, "%q needs %s = %q", table.Name, key, example)
	}
	return n
}

var kindNames = [...]string{
	mapmodel.KindTable:     "a table",
	mapmodel.KindString:    "text",
	mapmodel.KindBool:      "true or false",
	mapmodel.KindInteger:   "a number",
	mapmodel.KindFloat:     "a number",
	mapmodel.KindDate:      "a date or time",
	mapmodel.KindList:      "a list",
	mapmodel.KindTableList: "a list of tables; use single brackets and a name, as in [loops.NAME]",
}

func (r *report) wrongType(n *mapmodel.Node, want string) {
	r.addf(n.ValueAt, "%q must be %s, not %s", n.Name, want, kindNames[n.Kind])
}

func isTable(n *mapmodel.Node) bool { return n.Is(mapmodel.KindTable) }

// entries returns a table's keys in written order.
func (r *report) entries(n *mapmodel.Node) []*mapmodel.Node {
	if n == nil {
		return nil
	}
	if !isTable(n) {
		r.wrongType(n, "a table of name = value pairs")
		return nil
	}
	return n.Children()
}

// isText reports whether n is given and is a string.
func (r *report) isText(n *mapmodel.Node) bool {
	if n == nil {
		return false
	}
	ok := n.Is(mapmodel.KindString)
	if !ok {
		r.wrongType(n, "text in quotes")
	}
	return ok
}

func (d *decoder) string(n *mapmodel.Node) string {
	if !d.isText(n) {
		return ""
	}
	return n.Text
}

// literal reads text that may also be written as a bare number, truth value or
// date. It stays as written, so default = 0.00 keeps its places.
func (d *decoder) literal(n *mapmodel.Node) string {
	switch n.Kind {
	case mapmodel.KindTable, mapmodel.KindTableList, mapmodel.KindList:
		d.wrongType(n, "text in quotes")
	}
	return n.Text
}

func (d *decoder) boolean(n *mapmodel.Node, otherwise bool) bool {
	if n == nil {
		return otherwise
	}
	if !n.Is(mapmodel.KindBool) {
		d.wrongType(n, "true or false, without quotes")
		return false
	}
	return n.Text == "true"
}

func (d *decoder) integer(n *mapmodel.Node) int64 {
	if n == nil {
		return 0
	}
	value, err := strconv.ParseInt(n.Text, 10, 64)
	if err != nil || !n.Is(mapmodel.KindInteger) {
		d.wrongType(n, "a whole number")
	}
	return value
}

// standIn replaces an expression that is absent or already reported. It has no
// ID, so the engine's remarks on it are dropped.
var standIn = spec.Expr{Text: "*"}

func (d *decoder) expr(n *mapmodel.Node) spec.Expr {
	if n == nil {
		return spec.Expr{}
	}
	if !d.isText(n) {
		return standIn
	}
	text := d.string(n)
	if strings.TrimSpace(text) == "" {
		d.addf(n.ValueAt, "%q needs an expression; for empty text write \"''\"", n.Name)
		return standIn
	}
	// XML cannot hold these, so they are a pattern's \b or \f that TOML took for its own.
	if i := strings.IndexAny(text, "\b\f\x1b"); i >= 0 {
		d.addf(n.PosIn(i), `this escape is a control character in TOML; write \\ for a backslash`)
		return standIn
	}
	d.m.exprs = append(d.m.exprs, n)
	return spec.Expr{Text: text, ID: len(d.m.exprs)}
}

func (d *decoder) namedExprs(table *mapmodel.Node) []spec.Named {
	var named []spec.Named
	for _, n := range d.entries(table) {
		named = append(named, spec.Named{Name: n.Name, Expr: d.expr(n)})
	}
	return named
}

// scope reads what the document and a loop have in common.
func (d *decoder) scope(table *mapmodel.Node) spec.Loop {
	for _, n := range d.entries(table.Child("stash")) {
		d.checkName(n, "a stashed value")
	}
	return spec.Loop{
		Stash:   d.namedExprs(table.Child("stash")),
		Asserts: d.namedExprs(table.Child("assert")),
		Warns:   d.namedExprs(table.Child("warn")),
	}
}

// checkName reports a name that no expression could refer to.
func (d *decoder) checkName(n *mapmodel.Node, what string) {
	if n.Name == "" || xmlchar.NameLength([]byte(n.Name)) != len(n.Name) || strings.Contains(n.Name, ":") {
		d.addf(n.KeyAt, "%q cannot name %s; start with a letter and go on with letters, digits, _ or -", n.Name, what)
	}
}

func (d *decoder) params(table *mapmodel.Node) map[string]string {
	params := map[string]string{}
	for _, n := range d.entries(table) {
		d.checkName(n, "a parameter")
		params[n.Name] = d.literal(n)
	}
	return params
}

func (d *decoder) namespaces(table *mapmodel.Node) map[string]string {
	namespaces := map[string]string{}
	for _, n := range d.entries(table) {
		namespaces[n.Name] = d.string(n)
		if n.Name == "" {
			continue
		}
		d.checkName(n, "a prefix")
		if n.Is(mapmodel.KindString) && n.Text == "" {
			d.addf(n.ValueAt, "prefix %q needs a namespace URI", n.Name)
		}
	}
	return namespaces
}
