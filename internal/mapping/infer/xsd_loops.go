package infer

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	xsd "github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/shape"
	"github.com/xmlrows/xmlrows/internal/text/display"
)

// maxHandedDown is the most values that a parent repeats in the rows of its one list.
const maxHandedDown = 100

func (d *drafter) child(p visit, b *branch, step nameTest) {
	p.path = down(p.path, step.test)
	p.words = append(slices.Clip(p.words), step.word)
	p.mayLack = p.mayLack || b.declared == nil || b.declared.Least == 0
	switch {
	case b.isNest:
		d.tablesByType(p, b.declared)
	case b.repeats:
		p = d.enter(p, b.doc())
		d.content(p, b)
		p.loop.holds = p.loop.holds || len(p.loop.loops) > 0 && (d.reach != everyPath || len(p.loop.fields) > maxHandedDown)
	default:
		d.content(p, b)
	}
}

// enter starts a loop. Where the samples decide what a draft has, a name spells its whole path,
// so that it does not depend on which others there are.
func (d *drafter) enter(p visit, doc string) visit {
	p.Element = &outline.Element{}
	p = p.enter()
	if p.loop.doc = doc; d.reach != everyPath {
		p.loop.tableWords = len(p.words) - 1
	}
	return p
}

func (d *drafter) add(p visit, word, value, typeName, doc string) {
	p.add(word, value, nil)
	f := &p.loop.fields[len(p.loop.fields)-1]
	f.typeName = typeName
	if f.doc = doc; d.reach != everyPath {
		f.nameWords = max(len(f.words)-len(p.loop.words), 1)
	}
}

func (b *branch) doc() string {
	if b.declared == nil {
		return "Found in the files; the schema does not declare it here."
	}
	return summarize(b.declared.Doc)
}

func (d *drafter) content(p visit, b *branch) {
	d.text(p, b)
	d.attributes(p, b)
	if b.isProse() {
		d.add(p, "xml", "serialize("+p.path+")", "", "")
		return
	}
	siblings := namesakes{}
	for _, name := range b.childNames() {
		siblings.add(outlineName(name))
	}
	isOpen := len(b.shape.AnyElements) > 0 || b.seen.HasOthers()
	test := func(name xsd.Name) nameTest {
		// Without a prefix, a name would also match what a wildcard allows.
		return d.elementTest(name, siblings.clash(outlineName(name)), isOpen)
	}
	r := rest{isOpen: isOpen}
	lists := len(p.loop.loops)
	for _, c := range b.children {
		step := test(c.name)
		r.known = append(r.known, step.test)
		if !c.isNest && !c.repeats && shape.Allows(b.shape.AnyElements, c.name.Space) {
			r.extra = append(r.extra, step.test+"[position() > 1]")
			step.test += "[1]"
		}
		d.child(p, c, step)
	}
	r.hasList = len(p.loop.loops) > lists
	for _, c := range b.shape.Children {
		if b.elsewhere[c.Name] {
			r.hasList = true
			if isOpen {
				r.known = append(r.known, test(c.Name).test)
			}
		}
	}
	for _, name := range b.left {
		r.left = append(r.left, test(name).test)
	}
	d.addRest(p, r)
}

func (b *branch) childNames() []xsd.Name {
	var names []xsd.Name
	for _, c := range b.shape.Children {
		names = append(names, c.Name)
	}
	for _, c := range b.seen.Children {
		names = append(names, schemaName(c.Name))
	}
	return names
}

// elementTest spells a name, with its namespace if it has a namesake or isExact is set.
func (d *drafter) elementTest(name xsd.Name, hasNamesake, isExact bool) nameTest {
	isExact = isExact || hasNamesake
	if d.isPlain && name.Space == "" {
		d.isPinned = d.isPinned || isExact
		return nameTest{name.Local, name.Local}
	}
	if !isExact && !d.isPlain {
		return nameTest{name.Local, name.Local}
	}
	step := d.steps.exact(outlineName(name), d.written(name))
	if !hasNamesake {
		step.word = name.Local
	}
	return step
}

// written gives a name with the prefix that the schema has for it, if it has one.
func (d *drafter) written(name xsd.Name) string {
	if prefix := d.schema.Prefixes[name.Space]; prefix != "" {
		return prefix + ":" + name.Local
	}
	return name.Local
}

func (d *drafter) text(p visit, b *branch) {
	s, doc := b.shape, b.doc()
	if p.path == "." {
		doc = "" // the loop has it
	}
	hasChildren := len(s.Children)+len(s.AnyElements)+len(b.seen.Children) > 0
	hasText := s.HasText() || b.seen.Text.Filled > 0
	switch {
	case b.isProse():
		d.add(p, "", p.path, "", doc)
	case b.declared == nil && len(b.seen.Children) == 0 && hasText:
		d.add(p, "", p.path, "", doc)
	case hasText && hasChildren:
		d.add(p, "", ownText(p.path), "", doc)
	case hasText && s.IsMixed:
		d.add(p, "", p.path, "", doc)
	case hasText:
		d.add(p, "", p.path, columnType(s.Values), doc)
	case !hasChildren && len(s.Attributes)+len(b.seen.Attributes) == 0:
		d.add(p, "", down(p.path, "coalesce(., 'true')"), "", doc) // all that it says is that it is there
	}
}

func (d *drafter) attributes(p visit, b *branch) {
	all := slices.Clone(b.shape.Attributes)
	subtype := xsd.Name{Space: xsd.XSI, Local: "type"}
	hasSubtype := b.shape.HasSubtypes && b.shape.Attribute(subtype) == nil
	if hasSubtype {
		all = append(all, &shape.Attribute{Name: subtype})
	}
	for _, a := range b.seen.Attributes {
		name := schemaName(a.Name)
		if b.shape.Attribute(name) == nil && a.Local != outline.Other && (!hasSubtype || name != subtype) && !isNil(a) {
			all = append(all, &shape.Attribute{Name: name})
		}
	}
	siblings, elements := namesakes{}, map[string]bool{}
	for _, a := range all {
		siblings.add(outlineName(a.Name))
	}
	for _, name := range b.childNames() {
		elements[name.Local] = true
	}
	isOpen := len(b.shape.AnyAttributes) > 0 || b.seen.HasOthers()
	takesPlain := shape.Allows(b.shape.AnyAttributes, "") || b.seen.HasOthers()
	var known []string
	if !takesPlain {
		known = append(known, "namespace-uri() = ''")
	}
	for _, a := range all {
		step := d.steps.attribute(&outline.Attribute{Name: outlineName(a.Name), Written: d.written(a.Name)}, siblings)
		if a.Name.Space != "" {
			if isOpen {
				step.test = "@" + d.elementTest(a.Name, false, true).test
			}
			known = append(known, "local-name() = '"+a.Name.Local+"' and namespace-uri() = "+literal(a.Name.Space))
		} else if takesPlain {
			known = append(known, "name() = '"+a.Name.Local+"'")
		}
		if a.Name == subtype {
			step.word = "xsi_type"
		} else if elements[step.word] {
			step.word += "_attribute"
		}
		doc := summarize(a.Doc)
		if len(b.shape.Values) > 0 && len(all) > 1 {
			doc = "" // UBL's qualifiers would bury the values
		}
		d.add(p, step.word, down(p.path, step.test), columnType(a.Values), doc)
	}
	if isOpen {
		pairs := down(p.path, "@*"+noneOf(known)+"/concat(name(), '=', .)")
		d.add(p, otherAttributes, "string-join("+pairs+", '; ')", "", "")
	}
}

// maxDoc keeps a comment to one line.
const maxDoc = 110

// summarize gives the start of a schema's documentation, on one line.
func summarize(doc string) string {
	return display.Cut(strings.Join(strings.Fields(doc[:min(len(doc), 20*maxDoc)]), " "), maxDoc)
}
