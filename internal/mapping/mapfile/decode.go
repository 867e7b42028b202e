package mapfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// The keys of each kind of table. A test compares them with docs/map.schema.json.
var (
	topKeys = []string{"description", "main", "detect", "priority", "trim", "warn_unmatched",
		"namespaces", "params", "lookups", "stash", "assert", "warn", "loops"}
	loopKeys   = []string{"each", "in", "where", "optional", "stash", "assert", "warn", "columns"}
	columnKeys = []string{"value", "default", "required", "type"}
	lookupKeys = []string{"values", "file", "key", "value", "encoding"}
)

// A decoder turns keys into a Map. It goes on after a problem, with a stand-in
// for what was wrong, so that one run shows every problem. Its methods take a
// nil node for a key that was not given.
type decoder struct {
	*report
	m        *Map
	readFile func(name string) ([]byte, error)
}

func (d *decoder) decode(root *node) {
	for _, n := range d.unknownKeys(root, topKeys) {
		if slices.Contains(loopKeys, n.name) {
			d.addf(n.keyAt, "%q belongs to a loop; put it under a [loops.NAME] header", n.name)
		} else {
			d.unknownKey(n, topKeys)
		}
	}
	m := d.m
	m.Description = d.string(root.child("description"))
	m.Priority = d.integer(root.child("priority"))
	m.WarnUnmatched = d.boolean(root.child("warn_unmatched"), true)
	m.Detect = d.expr(root.child("detect"))
	m.Spec = spec.Spec{
		KeepSpace:  !d.boolean(root.child("trim"), true),
		Namespaces: d.namespaces(root.child("namespaces")),
		Params:     d.params(root.child("params")),
		Lookups:    d.lookups(root.child("lookups")),
		Document:   d.scope(root),
	}
	d.loops(root.child("loops"))
	if len(m.Tables) == 0 && len(d.problems) == 0 {
		at := 0
		if loops := root.child("loops"); loops != nil {
			at = loops.keyAt
		}
		d.addf(at, "the map has no table; add a [loops.NAME] with each = \"PATH\", and its [loops.NAME.columns]")
	}
	if main := root.child("main"); d.isText(main) {
		m.Main = d.string(main)
		if names := m.TableNames(); len(names) > 0 && !slices.Contains(names, m.Main) {
			d.addf(main.start, "main names %q, which is not a loop with columns%s", m.Main, choices(m.Main, names))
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

func (d *decoder) unknownKeys(table *node, valid []string) []*node {
	return slices.DeleteFunc(slices.Clone(d.entries(table)), func(n *node) bool {
		return slices.Contains(valid, n.name)
	})
}

func (d *decoder) unknownKey(n *node, valid []string) {
	if slices.Contains(topKeys, n.name) {
		d.addf(n.keyAt, "%q belongs at the top of the map, above the first [header]", n.name)
		return
	}
	d.addf(n.keyAt, "unknown key %q%s", n.name, choices(n.name, valid))
}

// require returns a table's key. Its absence is reported unless it is there
// misspelt, which is reported as an unknown key.
func (d *decoder) require(table *node, key, example string) *node {
	n := table.child(key)
	if n == nil && !slices.ContainsFunc(table.children, func(other *node) bool {
		_, near := suggest.Nearest(other.name, []string{key})
		return near
	}) {
		d.addf(table.keyAt, "%q needs %s = %q", table.name, key, example)
	}
	return n
}

func (d *decoder) wrongType(n *node, want string) {
	var got string
	switch n.value.(type) {
	case string:
		got = "text"
	case bool:
		got = "true or false"
	case int64, float64:
		got = "a number"
	case map[string]any:
		got = "a table"
	case []any:
		got = "a list"
	case []map[string]any:
		got = "a list of tables; use single brackets and a name, as in [loops.NAME]"
	default:
		got = "a date or time"
	}
	d.addf(max(n.keyAt, n.start), "%q must be %s, not %s", n.name, want, got)
}

func isTable(n *node) bool {
	_, ok := n.value.(map[string]any)
	return ok
}

// entries returns a table's keys in written order.
func (d *decoder) entries(n *node) []*node {
	if n == nil {
		return nil
	}
	if !isTable(n) {
		d.wrongType(n, "a table of name = value pairs")
		return nil
	}
	return n.children
}

// isText reports whether n is given and is a string.
func (d *decoder) isText(n *node) bool {
	if n == nil {
		return false
	}
	_, ok := n.value.(string)
	if !ok {
		d.wrongType(n, "text in quotes")
	}
	return ok
}

func (d *decoder) string(n *node) string {
	if !d.isText(n) {
		return ""
	}
	return n.value.(string)
}

// literal reads text that may also be written as a bare number, truth value or
// date. It stays as written, so default = 0.00 keeps its places.
func (d *decoder) literal(n *node) string {
	switch value := n.value.(type) {
	case string:
		return value
	case int64:
		return strconv.FormatInt(value, 10)
	case map[string]any, []map[string]any, []any:
		d.wrongType(n, "text in quotes")
		return ""
	}
	return strings.ReplaceAll(strings.TrimSpace(d.text[n.start:n.end]), "_", "")
}

func (d *decoder) boolean(n *node, otherwise bool) bool {
	if n == nil {
		return otherwise
	}
	value, ok := n.value.(bool)
	if !ok {
		d.wrongType(n, "true or false, without quotes")
	}
	return value
}

func (d *decoder) integer(n *node) int64 {
	if n == nil {
		return 0
	}
	value, ok := n.value.(int64)
	if !ok {
		d.wrongType(n, "a whole number")
	}
	return value
}

// standIn replaces an expression that is absent or already reported. It has no
// ID, so the engine's remarks on it are dropped.
var standIn = spec.Expr{Text: "*"}

func (d *decoder) expr(n *node) spec.Expr {
	if n == nil {
		return spec.Expr{}
	}
	if !d.isText(n) {
		return standIn
	}
	text := d.string(n)
	if strings.TrimSpace(text) == "" {
		d.addf(n.start, "%q needs an expression; for empty text write \"''\"", n.name)
		return standIn
	}
	// XML cannot hold these, so they are a pattern's \b or \f that TOML took for its own.
	if i := strings.IndexAny(text, "\b\f\x1b"); i >= 0 {
		d.addf(d.m.offsetIn(n, i), `this escape is a control character in TOML; write \\ for a backslash`)
		return standIn
	}
	d.m.exprs = append(d.m.exprs, n)
	return spec.Expr{Text: text, ID: len(d.m.exprs)}
}

func (d *decoder) namedExprs(table *node) []spec.Named {
	var named []spec.Named
	for _, n := range d.entries(table) {
		named = append(named, spec.Named{Name: n.name, Expr: d.expr(n)})
	}
	return named
}

// scope reads what the document and a loop have in common.
func (d *decoder) scope(table *node) spec.Loop {
	for _, n := range d.entries(table.child("stash")) {
		d.checkName(n, "a stashed value")
	}
	return spec.Loop{
		Stash:   d.namedExprs(table.child("stash")),
		Asserts: d.namedExprs(table.child("assert")),
		Warns:   d.namedExprs(table.child("warn")),
	}
}

// checkName reports a name that no expression could refer to.
func (d *decoder) checkName(n *node, what string) {
	if n.name == "" || xmlchar.NameLength([]byte(n.name)) != len(n.name) || strings.Contains(n.name, ":") {
		d.addf(n.keyAt, "%q cannot name %s; start with a letter and go on with letters, digits, _ or -", n.name, what)
	}
}

func (d *decoder) params(table *node) map[string]string {
	params := map[string]string{}
	for _, n := range d.entries(table) {
		d.checkName(n, "a parameter")
		params[n.name] = d.literal(n)
	}
	return params
}

func (d *decoder) namespaces(table *node) map[string]string {
	namespaces := map[string]string{}
	for _, n := range d.entries(table) {
		namespaces[n.name] = d.string(n)
		if n.name == "" {
			continue
		}
		d.checkName(n, "a prefix")
		if n.value == "" {
			d.addf(n.start, "prefix %q needs a namespace URI", n.name)
		}
	}
	return namespaces
}
