package infer

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	xsd "github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/shape"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A draft that would have more than this covers less of its schema. camt.053 and SAF-T fit whole.
const (
	maxDraftColumns = 10_000
	maxDraftTables  = 400
	maxDraftDepth   = 100
)

// maxName is the longest name that PostgreSQL keeps.
const maxName = 63

// A reach is how much of a schema a draft follows by paths. What it leaves goes in columns of XML.
type reach uint8

const (
	everyPath    reach = iota
	usedBranches       // those that the files have, with all their simple fields
	usedLists          // the same, without the simple fields that repeat and that the files lack
	noPaths            // a table for each type
)

// A drafter writes a map from a schema. It chooses a tree of branches (xsd_branches.go), and turns
// that into loops (xsd_loops.go), or into a table for each type where paths have no end (xsd_types.go).
type drafter struct {
	schema *xsd.Schema
	index  *shape.Index
	reach  reach
	steps  *steps

	// Where the root has no namespace, every name that has one gets a prefix.
	// The map can then pin the names without one to no namespace, if it needs to.
	isPlain, isPinned bool

	columns, tables int
	isBounded       bool // it stops once it is too large
	isTooDeep       bool
	recurs          map[*shape.Shape]bool
}

// Draft returns a map for the documents of a schema. They start with the named root, or with that of
// the samples, whose outline is unfolded. Either may be absent.
func Draft(schema *xsd.Schema, root string, samples *outline.Outline) (*mapmodel.Node, error) {
	index := shape.NewIndex(schema)
	roots, err := findRoots(index, root, samples)
	if err != nil {
		return nil, err
	}
	attempts := []reach{everyPath, noPaths}
	document := &outline.Element{}
	if samples != nil {
		attempts = []reach{everyPath, usedBranches, usedLists}
		document = samples.Document
	}
	recurs := map[*shape.Shape]bool{}
	for i := 0; ; i++ {
		d := &drafter{
			schema: schema, index: index, reach: attempts[i], steps: newSteps(),
			isBounded: i < len(attempts)-1, recurs: recurs, isPlain: roots[0].Name.Space == "",
		}
		if top := d.document(roots, document); !d.isTooLarge() {
			return d.model(top), nil
		}
	}
}

func (d *drafter) isTooLarge() bool {
	return d.isBounded && (d.columns > maxDraftColumns || d.tables > maxDraftTables || d.isTooDeep)
}

func (d *drafter) document(roots []*shape.Child, samples *outline.Element) *loop {
	top := &loop{}
	siblings := namesakes{}
	for _, root := range roots {
		siblings.add(outlineName(root.Name))
	}
	for _, root := range roots {
		b := d.branch(root, samples.Child(outlineName(root.Name)), nil)
		b.repeats = true
		if !d.isTooLarge() {
			d.child(visit{loop: top}, b, d.elementTest(b.name, siblings.clash(outlineName(b.name)), false))
		}
	}
	return top
}

func (d *drafter) model(top *loop) *mapmodel.Node {
	sections := arrange(top)
	for _, s := range sections {
		s.name = fitName(s.name)
		for _, c := range s.columns {
			c.name = fitName(c.name)
		}
	}
	if d.isPinned {
		d.steps.declared = slices.Insert(d.steps.declared, 0, xmlscan.Binding{})
	}
	root := model(sections, d.steps.declared, false, mapmodel.Bool("warn_unmatched", false))
	if namespaces := root.Child("namespaces"); namespaces != nil {
		namespaces.Comment = ""
	}
	switch d.reach {
	case usedBranches, usedLists:
		root.Doc = append(root.Doc,
			"The schema has too many paths for a column each, so these are the branches that the files use.",
			"Any other goes in a column of XML that ends in "+otherElements+".")
	case noPaths:
		root.Doc = append(root.Doc,
			"The schema has too many paths for a column each, so there is a table for each type, joined by "+parentKey+".",
			"Draft it with sample files to get a table for each list instead.")
	}
	return root
}

// fitName keeps the end of a long name, which says most, and a checksum of all of it.
func fitName(name string) string {
	if len(name) <= maxName {
		return name
	}
	sum := fmt.Sprintf("_%08x", crc32.ChecksumIEEE([]byte(name)))
	start := len(name) - maxName + len(sum) + 1 // identifier may add a byte
	if at := strings.IndexByte(name[start-1:], '_'); at >= 0 && at < maxName/2 {
		start += at
	}
	for !utf8.RuneStart(name[start]) {
		start++
	}
	return identifier(name[start:]) + sum
}

func outlineName(name xsd.Name) outline.Name { return outline.Name{Local: name.Local, URI: name.Space} }
func schemaName(name outline.Name) xsd.Name  { return xsd.Name{Local: name.Local, Space: name.URI} }

// findRoots takes a name as local, prefix:local or {namespace}local.
func findRoots(index *shape.Index, name string, samples *outline.Outline) (roots []*shape.Child, err error) {
	if len(index.Document.Children) == 0 {
		return nil, errors.New("the schema declares no global element, so no document can start")
	}
	if samples != nil {
		for _, c := range samples.Document.Children {
			root := index.Document.Child(schemaName(c.Name))
			switch {
			case root == nil:
				return nil, fmt.Errorf("the input's root, %s, is not in the schema, which has:%s",
					schemaName(c.Name), listedRoots(index.Roots(), true))
			case name != "" && !isRootCalled(root, name):
				return nil, fmt.Errorf("the input's root is %q, not %q", c.Local, name)
			}
			roots = append(roots, root)
		}
		return roots, nil
	}
	if name == "" {
		if roots = index.Roots(); len(roots) > 1 {
			return nil, fmt.Errorf("%d elements could be the root; name one, or give a sample file:%s",
				len(roots), listedRoots(roots, false))
		}
		return roots, nil
	}
	var all []string
	for _, root := range index.Document.Children {
		if all = append(all, root.Name.Local); isRootCalled(root, name) {
			roots = append(roots, root)
		}
	}
	if len(roots) == 0 {
		return nil, fmt.Errorf("the schema has no global element %q%s",
			name, cmp.Or(suggest.Hint(name, all), "; it has:"+listedRoots(index.Roots(), false)))
	}
	if len(roots) > 1 {
		likely := index.Roots()
		isUnlikely := func(c *shape.Child) bool { return !slices.Contains(likely, c) }
		if likely = slices.DeleteFunc(slices.Clone(roots), isUnlikely); len(likely) != 1 {
			return nil, fmt.Errorf("%q fits %d elements; choose one:%s", name, len(roots), listedRoots(roots, true))
		}
		return likely, nil
	}
	return roots, nil
}

func isRootCalled(root *shape.Child, name string) bool {
	if strings.HasPrefix(name, "{") {
		return name == "{"+root.Name.Space+"}"+root.Name.Local
	}
	return name[strings.IndexByte(name, ':')+1:] == root.Name.Local
}

func listedRoots(roots []*shape.Child, withNamespace bool) string {
	names := make([]string, len(roots))
	for i, root := range roots {
		if names[i] = root.Name.Local; withNamespace {
			names[i] = "{" + root.Name.Space + "}" + root.Name.Local
		}
	}
	return listed(names)
}
