package xmlscan

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// Bounds on an outline, each well above what real formats need.
const (
	maxOutlineSize  = 8 << 10
	maxOutlineDepth = 64
)

// outline is the places that accepted blocks have shown. It serves to guess
// what is open at the start of a block, before the earlier ones are scanned.
type outline struct {
	mu     sync.RWMutex
	root   outlineNode
	all    []*outlineNode
	byName map[string][]*outlineNode // the places that have a child element of this name

	clock   atomic.Uint64   // for outlineNode.seenAt
	unsure  map[string]bool // see Seen
	partial bool

	// Only Accept uses these.
	doubted map[string]bool // paths met on a wrong guess that a tape will show if they are real
	onTape  []bool          // by index in Tape.Names
}

// Seen is the element and attribute paths of some documents, such as /a/b/@c.
type Seen struct {
	Paths []string // sorted
	// Unsure were met on a wrong guess and are left off tapes. A scanner reports a name only once,
	// so the documents may have them.
	Unsure  []string
	Partial bool // there were too many or too deep ones to keep
}

// Add adds the paths of more documents.
func (s *Seen) Add(more Seen) {
	s.Paths = append(s.Paths, more.Paths...)
	slices.Sort(s.Paths)
	s.Paths = slices.Compact(s.Paths)
	s.Unsure = append(s.Unsure, more.Unsure...)
	s.Partial = s.Partial || more.Partial
}

// outlineNode is one place in the outline: an element or attribute under its parent.
type outlineNode struct {
	name     *Name
	parent   *outlineNode
	children map[string]*outlineNode // by key
	names    map[string]*outlineNode // elements, by name as written
	seenAt   atomic.Uint64           // when it was first met, or last open between two blocks
}

// add takes the names that a scan was the first to meet. isSure is false if the scan is not used.
func (o *outline) add(names []*Name, isSure bool) {
	if len(names) == 0 {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, name := range names {
		switch {
		case name.Kind == Instruction:
		case len(o.all) >= maxOutlineSize || name.Depth > maxOutlineDepth:
			o.partial = true
		case !isSure && len(o.unsure)+len(o.doubted) >= maxOutlineSize:
			o.partial = true
		case isSure:
			o.intern(name)
			if len(o.doubted) > 0 {
				delete(o.doubted, name.Path())
			}
		case o.find(name) != nil:
		case name.isOnTape():
			put(&o.doubted, name.Path(), true)
		default:
			put(&o.unsure, name.Path(), true)
		}
	}
}

// addTape takes the names on a tape, which a wrong guess may have met first.
func (o *outline) addTape(b *Block) {
	o.onTape = append(o.onTape[:0], make([]bool, len(b.Names))...)
	var names []*Name
	for i := range b.Nodes {
		n := &b.Nodes[i]
		if kind := n.Kind(); (kind == Element || kind == Attribute) && !o.onTape[n.Name] {
			o.onTape[n.Name] = true
			names = append(names, b.Names[n.Name])
		}
	}
	o.add(names, true)
}

// isOnTape reports whether every node of this name is put on the tape.
func (n *Name) isOnTape() bool {
	if n.Kind == Attribute {
		return n.Parent.Filter != nil && n.Parent.Filter.Attribute(n.Local, n.URI)
	}
	return n.Filter != nil && n.Filter.Wants()&WantSelf != 0
}

func (o *outline) find(name *Name) *outlineNode {
	if name.Parent == nil {
		return &o.root
	}
	if parent := o.find(name.Parent); parent != nil {
		return parent.children[name.key]
	}
	return nil
}

func (o *outline) intern(name *Name) *outlineNode {
	if name.Parent == nil {
		return &o.root
	}
	parent := o.intern(name.Parent)
	p := parent.children[name.key]
	if p != nil {
		return p
	}
	if parent.children == nil {
		parent.children, parent.names = map[string]*outlineNode{}, map[string]*outlineNode{}
	}
	if o.byName == nil {
		o.byName = map[string][]*outlineNode{}
	}
	p = &outlineNode{name: name, parent: parent}
	p.seenAt.Store(o.clock.Add(1))
	parent.children[name.key], o.all = p, append(o.all, p)
	if name.Kind == Element && parent.names[name.Raw] == nil {
		parent.names[name.Raw] = p
		if parent != &o.root {
			o.byName[name.Raw] = append(o.byName[name.Raw], parent)
		}
	}
	return p
}

// noteOpen takes the innermost element that is open between two blocks.
func (o *outline) noteOpen(name *Name) {
	o.mu.RLock()
	defer o.mu.RUnlock()
	if p := o.find(name); p != nil {
		p.seenAt.Store(o.clock.Add(1))
	}
}

// candidate is a place that may be open at the start of a block, and where the tags so far would lead from it.
type candidate struct {
	start, now *outlineNode
	child      *outlineNode // of now, for the start tag at hand
}

// guess returns the element that is likely open before src, or nil. It reads
// tags until only one known place fits them. Only if the file has shown several documents may that be none.
func (o *outline) guess(src []byte, hasSeveral bool) *Name {
	// After the first few tags, what is nested in src is unlikely to tell more.
	const lookAhead, lookInside = 64 << 10, 8 << 10
	o.mu.RLock()
	defer o.mu.RUnlock()
	t := nextTag(src, 0)
	var room [16]candidate
	candidates := room[:0]
	for _, p := range o.byName[string(t.name)] {
		candidates = append(candidates, candidate{start: p, now: p})
	}
	if hasSeveral && o.root.names[string(t.name)] != nil {
		candidates = append(candidates, candidate{start: &o.root, now: &o.root})
	}
	for skipped := 0; len(candidates) > 1 && t.end >= 0 && t.end < lookAhead; t = nextTag(src, t.end) {
		switch {
		case t.closes && skipped > 0:
			skipped--
		case t.closes:
			candidates = afterEndTag(candidates, t)
		case skipped == 0:
			var isKnown bool
			candidates, isKnown = havingChild(candidates, t, src)
			if isKnown && !t.empty && t.end < lookInside {
				for i := range candidates {
					candidates[i].now = candidates[i].child
				}
				continue
			}
			fallthrough
		default:
			if !t.empty {
				skipped++
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	// The latest is the likeliest: others are rare, or belong to earlier documents.
	latest := slices.MaxFunc(candidates, func(a, b candidate) int {
		return cmp.Compare(a.start.seenAt.Load(), b.start.seenAt.Load())
	})
	return cmp.Or(latest.start.name, betweenDocuments)
}

var betweenDocuments = &Name{Kind: Document}

func afterEndTag(candidates []candidate, t looseTag) []candidate {
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.now.parent == nil || c.now.name.Raw != string(t.name) })
	for i := range candidates {
		candidates[i].now = candidates[i].now.parent
	}
	return candidates
}

// havingChild keeps the candidates at which the start tag has been seen, if there are any. An
// element that nests in itself may be told apart only by its first attribute.
func havingChild(candidates []candidate, t looseTag, src []byte) (_ []candidate, isKnown bool) {
	for i := range candidates {
		candidates[i].child = candidates[i].now.names[string(t.name)]
	}
	candidates, isKnown = keepIfAny(candidates, func(c candidate) bool { return c.child != nil })
	rest := xmlchar.Trim(src[t.start+1+len(t.name) : t.end])
	if attribute := rest[:xmlchar.NameLength(rest)]; isKnown && len(attribute) > 0 {
		var room [32]byte
		key := append(append(room[:0], '@'), attribute...)
		candidates, _ = keepIfAny(candidates, func(c candidate) bool { return c.child.children[string(key)] != nil })
	}
	return candidates, isKnown
}

func keepIfAny(candidates []candidate, fits func(candidate) bool) (_ []candidate, found bool) {
	kept := candidates[:0]
	for _, c := range candidates {
		if fits(c) {
			kept = append(kept, c)
		}
	}
	if len(kept) == 0 {
		return candidates, false
	}
	return kept, true
}

func (o *outline) seen() Seen {
	o.mu.RLock()
	defer o.mu.RUnlock()
	paths := make([]string, len(o.all))
	for i, p := range o.all {
		paths[i] = p.name.Path()
	}
	slices.Sort(paths)
	return Seen{Paths: slices.Compact(paths), Unsure: slices.Collect(maps.Keys(o.unsure)), Partial: o.partial}
}
