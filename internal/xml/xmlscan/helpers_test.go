package xmlscan_test

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

const everything = xmlscan.WantSelf | xmlscan.WantValue | xmlscan.WantText | xmlscan.WantComments | xmlscan.WantInstructions

// filter wants the same of every element, or with a seed, what a hash of its path says.
// Elements named rec or item are records.
type filter struct {
	wants      xmlscan.Wants
	attributes bool
	seed       uint32
	isRecord   bool
}

var (
	wantAll     = filter{wants: everything, attributes: true}
	wantNothing = filter{}
	// filters has those that turn each kind of prediction on and off.
	filters = []filter{wantAll, wantNothing, {wants: xmlscan.WantSelf, attributes: true}, {seed: 1}, {seed: 2}, {seed: 3}}
)

func (f filter) hash(local, uri string) uint32 {
	return crc32.Update(f.seed, crc32.IEEETable, []byte(local+" "+uri)) | 1<<31
}

func (f filter) Child(local, uri string) xmlscan.Filter {
	f.isRecord = local == "rec" || local == "item"
	if f.seed == 0 {
		return f
	}
	const self = xmlscan.WantSelf
	f.seed = f.hash(local, uri)
	f.wants = []xmlscan.Wants{0, self, self, self | xmlscan.WantValue, self | xmlscan.WantValue, self | xmlscan.WantText, everything}[f.seed%7]
	if f.seed%11 == 0 && local != "r" {
		return nil
	}
	return f
}

func (f filter) Attribute(local, uri string) bool {
	return f.attributes || f.seed != 0 && f.hash(local, uri)%3 > 0
}

func (filter) Symbol(string, string) xmlscan.Symbol { return 1 }

func (f filter) Wants() xmlscan.Wants {
	if f.isRecord {
		return f.wants | xmlscan.WantSelf | xmlscan.WantRecovery
	}
	return f.wants
}

// node is a node of the tapes of all blocks, put together.
type node struct {
	kind     xmlscan.Symbol
	name     *xmlscan.Name
	value    string
	isNil    bool
	at       xmlscan.Location
	damage   string
	children []*node
}

// format spells what a filter wants of the node, as in r[@a="1" "text" {uri}b[]].
// In detail, it adds each element's place and value.
func (n *node) format(f xmlscan.Filter, detail bool) string {
	var parts []string
	for _, child := range n.children {
		wants := f.Wants()
		switch kind := child.kind; {
		case kind == xmlscan.Attribute && f.Attribute(child.name.Local, child.name.URI):
			parts = append(parts, fmt.Sprintf("@%s=%q", child.expandedName(), child.value))
		case kind == xmlscan.Text && wants&xmlscan.WantText != 0:
			parts = append(parts, fmt.Sprintf("%q", child.value))
		case kind == xmlscan.Comment && wants&xmlscan.WantComments != 0:
			parts = append(parts, fmt.Sprintf("!%q", child.value))
		case kind == xmlscan.Instruction && wants&xmlscan.WantInstructions != 0:
			parts = append(parts, fmt.Sprintf("?%s%q", child.name.Raw, child.value))
		case kind == xmlscan.Document && detail:
			parts = append(parts, fmt.Sprint("|", child.at))
		case kind == xmlscan.Document:
			parts = append(parts, "|")
		case kind == xmlscan.Element:
			if inner := f.Child(child.name.Local, child.name.URI); inner != nil {
				parts = append(parts, child.formatElement(inner, detail))
			}
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func (n *node) formatElement(f xmlscan.Filter, detail bool) string {
	head, content := n.expandedName(), n.format(f, detail)
	switch {
	case n.damage != "":
		return head + "!" + n.damage
	case content == "" && f.Wants()&xmlscan.WantSelf == 0:
		return ""
	case n.isNil:
		head += "(nil)"
	}
	if detail {
		if head += fmt.Sprint(n.at); f.Wants()&xmlscan.WantValue != 0 && !n.isTainted() {
			head += fmt.Sprintf("=%q", n.value)
		}
	}
	return head + "[" + content + "]"
}

func (n *node) isTainted() bool {
	return n.damage != "" || slices.ContainsFunc(n.children, (*node).isTainted)
}

func (n *node) expandedName() string {
	if n.name.URI == "" {
		return n.name.Local
	}
	return "{" + n.name.URI + "}" + n.name.Local
}

// result is all that a scan gives.
type result struct {
	document  node
	open      []*node
	err       *xmlscan.Error
	blemishes xmlscan.Blemishes
}

func (r *result) add(b *xmlscan.Block) {
	if r.open == nil {
		r.open = []*node{&r.document}
	}
	nodes, locator := slices.Clone(r.open[:b.Inherited]), b.Locator()
	for i := range b.Nodes {
		n := &b.Nodes[i]
		if i >= int(b.Inherited) {
			child := &node{kind: n.Kind(), name: b.Names[n.Name], isNil: n.Symbol&xmlscan.Nil != 0, at: locator.Locate(int(n.Pos))}
			if n.Parent < 0 { // a later document is a mark among the children of the first
				nodes, r.document.children = append(nodes, &r.document), append(r.document.children, child)
				continue
			}
			nodes, nodes[n.Parent].children = append(nodes, child), append(nodes[n.Parent].children, child)
		}
		if n.Kind() != xmlscan.Element || b.Names[n.Name].Filter.Wants()&xmlscan.WantValue != 0 {
			nodes[i].value += string(b.Value(n))
		}
	}
	for _, fault := range b.Faults {
		at := locator.Locate(fault.Pos)
		nodes[fault.Node].damage = cmp.Or(nodes[fault.Node].damage, fmt.Sprintf("%d:%d", at.Line, at.Column))
	}
	r.open, r.err = r.open[:0], b.Err
	r.blemishes.Add(b.Blemishes()...)
	for i := b.Open; i >= 0; i = b.Nodes[i].Parent {
		r.open = append(r.open, nodes[i])
	}
	slices.Reverse(r.open)
}

func (r *result) format(f filter, detail bool) string {
	if r.err != nil {
		return r.err.Error()
	}
	if detail && !r.document.isTainted() {
		return r.document.format(f, detail) + r.counts()
	}
	return r.document.format(f, detail)
}

func (r *result) counts() string {
	var kinds []string
	for _, c := range r.blemishes {
		kinds = append(kinds, fmt.Sprintf("%s %d %d:%d", c.Kind, c.Count, c.First.Line, c.First.Column))
	}
	return strings.Join(kinds, ", ")
}

// rig scans one document after another with the same scanners.
type rig struct {
	stream        *xmlscan.Stream
	scanner, fore *xmlscan.Scanner
}

func newRig(o xmlscan.Options) rig {
	stream := xmlscan.NewStream(o)
	stream.FitsLabel = fitsLabel
	return rig{stream, xmlscan.NewScanner(o), xmlscan.NewScanner(o)}
}

func (g rig) read(reader io.Reader, reread io.ReaderAt) *result {
	g.stream.Reset(reader, reread)
	defer g.stream.Close()
	r := &result{}
	for b := range g.stream.Blocks(context.Background(), g.scanner) {
		r.add(b)
	}
	return r
}

func (g rig) scan(document string) *result {
	return g.read(strings.NewReader(document), strings.NewReader(document))
}

func (g rig) scanByteByByte(document string) *result {
	return g.read(iotest.DataErrReader(iotest.OneByteReader(strings.NewReader(document))), strings.NewReader(document))
}

// prescan has a second scanner take each block first, on a guess.
func (g rig) prescan(document string) *result {
	g.stream.Reset(strings.NewReader(document), strings.NewReader(document))
	defer g.stream.Close()
	for r := new(result); ; {
		b, _ := g.stream.Read(context.Background(), nil)
		g.stream.Prescan(g.fore, b)
		if b = g.stream.Accept(g.scanner, b); b == nil {
			continue
		}
		if r.add(b); b.Last {
			return r
		}
		g.stream.Release(b)
	}
}

// replay is replayWith for strict XML.
func replay(t *testing.T, document string, recovers bool, sizes ...int) *result {
	t.Helper()
	return replayWith(t, document, xmlscan.Options{Strict: true, Recover: recovers}, sizes...)
}

// replayWith scans a document in every way, and fails the test unless all agree with
// one scan of one block that wants everything, which it returns.
func replayWith(t *testing.T, document string, o xmlscan.Options, sizes ...int) *result {
	t.Helper()
	o.Filter, o.BlockSize = wantAll, len(document)+1
	whole := newRig(o).scan(document)
	for _, f := range filters {
		if o.Recover && f.seed != 0 {
			continue // it may not want the records
		}
		want := whole.format(f, true)
		for _, size := range append(sizes, len(document)+1) {
			o.Filter, o.BlockSize, o.Records = f, size, []string{"rec"}
			g := newRig(o)
			for pass, scan := range []func(string) *result{g.scan, g.scanByteByByte, g.prescan, g.prescan} {
				if got := scan(document).format(f, true); got != want {
					t.Errorf("%q\npass %d in blocks of %d with %+v:\n got %s\nwant %s", document, pass, size, f, got, want)
					return whole
				}
			}
		}
	}
	return whole
}

var blockSizes = []int{8, 9, 10, 11, 12, 13, 15, 16, 17, 23, 31, 47, 64}
