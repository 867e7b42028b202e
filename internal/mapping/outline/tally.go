package outline

import (
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A tally counts the nodes of one block after another.
type tally struct {
	document *Element
	frames   []frame // the open elements, the document first
	runs     []run   // the kinds of child that they have had so far, in the same order
	serial   int64

	*meanings                             // of the current block's names
	scanners  map[*xmlscan.Name]*meanings // by the first name, which a scanner replaces when it starts afresh

	growth
	labeller *labeller // or nil
}

// meanings says what each of one scanner's names stands for, or nil if that is not yet known.
type meanings struct {
	children   []*Child
	attributes []*Attribute
}

type frame struct {
	*Element
	serial  int64
	end     int32 // in the block's nodes
	runs    int32 // where its own start
	hasText bool
	isNil   bool
	last    *Child
	blank   string // preserved white space, which is the value if nothing else is in the element
}

// A run counts one kind of child in one open parent. The count is kept in the
// Child, and this is what that held before, perhaps for an outer parent.
type run struct {
	child      *Child
	owner, run int64
}

func newTally() *tally { return &tally{document: &Element{}, scanners: map[*xmlscan.Name]*meanings{}} }

func (t *tally) begin() {
	t.document.Count++
	t.open(t.document, 0)
}

func (t *tally) block(b *xmlscan.Block) {
	if t.meanings = t.scanners[b.Names[0]]; t.meanings == nil {
		if len(t.scanners) > maxScanners {
			clear(t.scanners)
		}
		t.meanings = &meanings{}
		t.scanners[b.Names[0]] = t.meanings
	}
	if more := len(b.Names) - len(t.children); more > 0 {
		t.children, t.attributes = append(t.children, make([]*Child, more)...), append(t.attributes, make([]*Attribute, more)...)
	}
	for depth := range t.frames {
		t.frames[depth].end = b.Nodes[depth].End
	}
	t.nodes(b)
	if b.Open >= 0 {
		t.closeTo(b.Names[b.Nodes[b.Open].Name].Depth + 1)
	}
}

func (t *tally) nodes(b *xmlscan.Block) {
	nodes, parent := b.Nodes, t.top()
	for i := b.Inherited; int(i) < len(nodes); {
		for parent.end <= i {
			if t.close(); len(t.frames) == 0 { // another document starts
				t.begin()
				t.top().end = nodes[i].End
				if i++; int(i) == len(nodes) {
					return
				}
			}
			parent = t.top()
		}
		n := &nodes[i]
		i++
		if n.Kind() == xmlscan.Text {
			t.text(parent, b.Value(n), b.Names[n.Name].KeepsSpace)
			continue
		}
		c := t.children[n.Name]
		if t.labeller != nil {
			c = t.labeller.child(b, i-1)
		} else {
			if c == nil {
				c = t.findChild(b.Names[n.Name])
				t.children[n.Name] = c
			}
			parent.noteOrder(c)
		}
		t.countChild(parent, c, 1)
		e := c.Element
		e.Count++
		if parent.hasText {
			parent.TextBeforeChild = true
		}
		if parent.isNil {
			parent.ContentDespiteNil = true
		}
		for ; i < n.End && nodes[i].Kind() == xmlscan.Attribute; i++ {
			a := t.attributes[nodes[i].Name]
			if a == nil && t.labeller != nil {
				a = t.labeller.attribute(e, b.Names[nodes[i].Name])
			} else if a == nil {
				a = t.findAttribute(e, b.Names[nodes[i].Name])
				t.attributes[nodes[i].Name] = a
			}
			if nodes[i].MayRepeat() && a.repeatsIn(e) {
				continue
			}
			a.Count++
			if value := xmlchar.Trim(b.Value(&nodes[i])); len(value) > 0 {
				a.add(value)
			}
		}
		if i < n.End || n.Symbol&xmlscan.Spanning != 0 {
			t.open(e, n.End)
			parent = t.top()
			parent.isNil = n.Symbol&xmlscan.Nil != 0
		} else if value := xmlchar.Trim(b.Value(n)); len(value) > 0 {
			e.Text.add(value)
			e.ContentDespiteNil = e.ContentDespiteNil || n.Symbol&xmlscan.Nil != 0
		}
	}
}

// repeatsIn notes the attribute in the latest of the elements, and reports whether that has had it before.
func (a *Attribute) repeatsIn(e *Element) bool {
	if a.owner != e.Count {
		a.owner, a.run = e.Count, 1
		return false
	}
	a.run++
	a.Most = max(a.Most, a.run)
	return true
}

func (t *tally) text(in *frame, text []byte, keepsSpace bool) {
	words := xmlchar.Trim(text)
	if len(words) == 0 {
		if keepsSpace && int(in.runs) == len(t.runs) {
			in.blank = string(text)
		}
		return
	}
	if !keepsSpace {
		text = words
	}
	if t.labeller != nil {
		t.labeller.sawText(text)
	}
	if in.hasText {
		in.Text.Bytes += int64(len(text))
	} else {
		in.Text.add(text)
	}
	in.hasText = true
	in.TextAfterChild = in.TextAfterChild || int(in.runs) < len(t.runs)
	in.ContentDespiteNil = in.ContentDespiteNil || in.isNil
}

func (t *tally) top() *frame { return &t.frames[len(t.frames)-1] }

func (t *tally) open(e *Element, end int32) {
	t.serial++
	t.frames = append(t.frames, frame{Element: e, serial: t.serial, end: end, runs: int32(len(t.runs))})
	if t.labeller != nil {
		t.labeller.opened()
	}
}

func (t *tally) countChild(parent *frame, c *Child, n int64) {
	if c.owner != parent.serial {
		t.runs = append(t.runs, run{c, c.owner, c.run})
		c.owner, c.run = parent.serial, 0
	}
	c.run += n
}

func (t *tally) close() {
	top := t.top()
	from := top.runs
	if top.blank != "" && !top.hasText && int(from) == len(t.runs) {
		top.Text.add([]byte(top.blank))
	}
	for _, r := range t.runs[from:] {
		c := r.child
		c.count(c.run, 1, c.run, c.run)
		c.owner, c.run = r.owner, r.run
	}
	t.runs, t.frames = t.runs[:from], t.frames[:len(t.frames)-1]
	if t.labeller != nil && len(t.frames) > 0 {
		t.labeller.closed(top.Element)
	}
}

func (t *tally) closeTo(depth int) {
	for len(t.frames) > depth {
		t.close()
	}
}
