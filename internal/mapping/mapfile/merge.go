package mapfile

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// A rule gives the key that results when own is put over base, which may be nil. It gives nil to drop the key.
// Rules pass on what has the wrong type, for the decoder to report.
type rule func(base, own *mapmodel.Node) *mapmodel.Node

func isFalse(n *mapmodel.Node) bool { return n.Is(mapmodel.KindBool) && n.Text == "false" }

func replace(_, own *mapmodel.Node) *mapmodel.Node { return own }

// mergeTable keeps the order of base's keys, and puts the new ones after them.
func (a *assembler) mergeTable(base, own *mapmodel.Node, merge rule) *mapmodel.Node {
	if !isTable(own) {
		return own
	}
	keys := make([]*mapmodel.Node, 0, len(base.Children())+len(own.Children()))
	for _, old := range base.Children() {
		if n := own.Child(old.Name); n != nil {
			old = merge(old, n)
		}
		keys = append(keys, old)
	}
	for _, n := range own.Children() {
		if base.Child(n.Name) == nil {
			keys = append(keys, merge(nil, n))
		}
	}
	table := own.WithChildren(slices.DeleteFunc(keys, func(n *mapmodel.Node) bool { return n == nil }))
	if base != nil && len(own.Doc) == 0 && own.Comment == "" {
		table.Doc, table.Comment = base.Doc, base.Comment
	}
	return table
}

// mergeNamed is mergeTable where false drops a key.
func (a *assembler) mergeNamed(base, own *mapmodel.Node, merge rule) *mapmodel.Node {
	return a.mergeTable(base, own, func(old, n *mapmodel.Node) *mapmodel.Node {
		if !isFalse(n) {
			return merge(old, n)
		}
		if old == nil {
			a.nothingToDrop(n, base.Children())
		}
		return nil
	})
}

func (a *assembler) nothingToDrop(n *mapmodel.Node, others []*mapmodel.Node) {
	if !a.full() {
		a.addf(n.KeyAt, "false drops what a map inherits, and there is no %q here%s",
			n.Name, choices(n.Name, namesOf(others)))
	}
}

func namesOf(nodes []*mapmodel.Node) []string {
	names := make([]string, len(nodes))
	for i, n := range nodes {
		names[i] = n.Name
	}
	return names
}

func (a *assembler) mergeMap(base, own *mapmodel.Node) *mapmodel.Node {
	root := a.mergeTable(base, own, a.mergeKey)
	main := root.Child("main")
	if main != nil && own.Child("main") == nil && base.Child("loops", main.Text, "columns") != nil &&
		root.Child("loops", main.Text, "columns") == nil {
		return without(root, "main") // it goes with its table
	}
	return root
}

// mergeKey is the rule for the keys of a map, a loop or a lookup. One that is not named here is replaced.
func (a *assembler) mergeKey(base, own *mapmodel.Node) *mapmodel.Node {
	if isFalse(own) && !slices.Contains([]string{"trim", "warn_unmatched", "optional"}, own.Name) {
		if base == nil {
			a.nothingToDrop(own, nil)
		}
		return nil
	}
	switch own.Name {
	case "params", "values": // false is a value like any other
		return a.mergeTable(base, own, replace)
	case "namespaces", "assert", "warn":
		return a.mergeNamed(base, own, replace)
	case "stash":
		if base == nil {
			return a.mergeNamed(nil, own, replace)
		}
		return inOrderOfUse(a.mergeNamed(base, own, replace))
	case "ignore":
		return joinLists(base, own)
	case "lookups":
		return a.mergeNamed(base, own, a.mergeLookup)
	case "groups":
		return a.mergeNamed(base, own, a.mergeColumns)
	case "loops":
		return a.mergeLoops(base, own)
	case "columns":
		return a.mergeColumns(base, own)
	}
	return own
}

// joinLists puts own's items after base's. One text counts as a list.
func joinLists(base, own *mapmodel.Node) *mapmodel.Node {
	items := func(n *mapmodel.Node) []*mapmodel.Node {
		if n.Is(mapmodel.KindList) {
			return n.Items
		}
		return []*mapmodel.Node{n}
	}
	if base == nil {
		return own
	}
	joined := own.Named(own.Name)
	joined.Kind, joined.Items = mapmodel.KindList, slices.Concat(items(base), items(own))
	return joined
}

func (a *assembler) mergeLookup(base, own *mapmodel.Node) *mapmodel.Node {
	isWhole := own.Child("file") != nil && own.Child("key") != nil && own.Child("value") != nil
	switch {
	case own.Child("values") != nil && base.Child("values") == nil:
		base = nil
	case isWhole && !isFalse(own.Child("each")):
		base = nil
	case own.Child("file") != nil:
		base = without(base, "values", "encoding") // those are another file's
	}
	return a.mergeTable(base, own, a.mergeKey)
}

// mergeLoops drops a loop with the inherited loops inside it, unless own mentions them.
func (a *assembler) mergeLoops(base, own *mapmodel.Node) *mapmodel.Node {
	if !isTable(own) {
		return own
	}
	loops := a.place(a.mergeTable(base, own, func(old, n *mapmodel.Node) *mapmodel.Node {
		if old == nil && isFalse(n) {
			a.nothingToDrop(n, base.Children())
		} else if base != nil && old == nil && isTable(n) && n.Child("each") == nil && !a.full() {
			a.addf(n.KeyAt, "loop %q has no each, and the map that is extended has no loop of that name%s",
				n.Name, choices(n.Name, namesOf(base.Children())))
		}
		return a.mergeTable(old, n, a.mergeKey)
	}))
	inside := map[string][]*mapmodel.Node{}
	var toDrop []*mapmodel.Node
	for _, loop := range loops.Children() {
		if in := loop.Child("in"); in != nil && own.Child(loop.Name) == nil {
			inside[in.Text] = append(inside[in.Text], loop)
		} else if isFalse(loop) {
			toDrop = append(toDrop, loop)
		}
	}
	isDropped := map[*mapmodel.Node]bool{}
	for ; len(toDrop) > 0; toDrop = toDrop[1:] {
		isDropped[toDrop[0]] = true
		toDrop = append(toDrop, inside[toDrop[0].Name]...)
	}
	kept := slices.DeleteFunc(slices.Clone(loops.Children()), func(n *mapmodel.Node) bool { return isDropped[n] })
	return loops.WithChildren(kept)
}

// mergeColumns leaves each false in place, since it may be meant for a column that a group has yet to give.
func (a *assembler) mergeColumns(base, own *mapmodel.Node) *mapmodel.Node {
	return a.place(a.mergeTable(base, own, func(old, n *mapmodel.Node) *mapmodel.Node {
		if old != nil && isFalse(n) {
			a.matched[n] = true
		}
		if old.Child("group") != nil && !isAmendment(n) {
			a.excuseChanges(base, prefixOf(old))
		}
		return a.mergeColumn(old, n)
	}))
}

// excuseChanges lets the keys that dropped or amended the columns of a group go, now that the group has gone.
func (a *assembler) excuseChanges(columns *mapmodel.Node, prefix string) {
	for _, n := range columns.Children() {
		if strings.HasPrefix(n.Name, prefix) && (isFalse(n) || isAmendment(n)) {
			a.matched[n] = true
		}
	}
}

// isAmendment reports whether a column only changes the options of one that is given elsewhere.
func isAmendment(n *mapmodel.Node) bool {
	return isTable(n) && n.Child("value") == nil && n.Child("group") == nil
}

func (a *assembler) mergeColumn(base, own *mapmodel.Node) *mapmodel.Node {
	if base == nil || isFalse(base) || !isAmendment(own) {
		return own
	}
	if !isTable(base) {
		value := base.Named("value")
		value.Doc, value.Comment = nil, ""
		base = base.WithChildren([]*mapmodel.Node{value})
	}
	return a.mergeTable(base, own, replace)
}

// place moves each loop or column that has a "before" key, and removes that key.
func (a *assembler) place(table *mapmodel.Node) *mapmodel.Node {
	ahead := map[string][]*mapmodel.Node{}
	var unmoved, placed []*mapmodel.Node
	for _, n := range table.Children() {
		switch before := n.Child("before"); {
		case !a.isText(before):
			unmoved = append(unmoved, n)
		case table.Child(before.Text) != nil:
			ahead[before.Text] = append(ahead[before.Text], n)
		case !a.full():
			a.addf(before.ValueAt, "there is no %q to stand before%s",
				before.Text, choices(before.Text, namesOf(table.Children())))
		}
	}
	if len(ahead) == 0 {
		return table
	}
	var add func(nodes []*mapmodel.Node)
	add = func(nodes []*mapmodel.Node) {
		for _, n := range nodes {
			add(ahead[n.Name])
			delete(ahead, n.Name)
			placed = append(placed, without(n, "before"))
		}
	}
	add(unmoved)
	for _, n := range table.Children() {
		if before := n.Child("before"); before != nil && ahead[before.Text] != nil && len(a.problems) == 0 {
			a.addf(before.ValueAt, `%q has no place: its "before" leads in a circle`, n.Name)
		}
	}
	return table.WithChildren(placed)
}

// inOrderOfUse moves each stash ahead of those that read it, so that one that is replaced can read a new one.
func inOrderOfUse(table *mapmodel.Node) *mapmodel.Node {
	if !isTable(table) {
		return table
	}
	var ordered []*mapmodel.Node
	isMet := map[*mapmodel.Node]bool{nil: true}
	var add func(n *mapmodel.Node)
	add = func(n *mapmodel.Node) {
		if isMet[n] {
			return
		}
		isMet[n] = true
		for _, name := range variablesIn(n.Text) {
			add(table.Child(name))
		}
		ordered = append(ordered, n)
	}
	for _, n := range table.Children() {
		add(n)
	}
	return table.WithChildren(ordered)
}

// variablesIn lists the names that follow a $ outside quotes.
func variablesIn(expr string) (names []string) {
	text := []byte(expr)
	for at := 0; at < len(text); at++ {
		switch c := text[at]; c {
		case '\'', '"':
			at += 1 + strings.IndexByte(expr[at+1:], c)
		case '$':
			names = append(names, expr[at+1:at+1+xmlchar.NameLength(text[at+1:])])
		}
	}
	return names
}
