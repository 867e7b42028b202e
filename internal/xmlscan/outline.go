package xmlscan

import (
	"slices"
	"sync"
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
	root   place
	all    []*place
	byName map[string][]*place // the places that have a child element of this name
}

type place struct {
	name     *Name
	parent   *place
	children map[string]*place // by key
	names    map[string]bool   // of children, as written
}

func (o *outline) add(names []*Name) {
	if len(names) == 0 {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, name := range names {
		if len(o.all) < maxOutlineSize && name.Depth <= maxOutlineDepth && name.Kind != Instruction {
			o.intern(name)
		}
	}
}

func (o *outline) intern(name *Name) *place {
	if name.Parent == nil {
		return &o.root
	}
	parent := o.intern(name.Parent)
	p := parent.children[name.key]
	if p != nil {
		return p
	}
	if parent.children == nil {
		parent.children, parent.names = map[string]*place{}, map[string]bool{}
	}
	if o.byName == nil {
		o.byName = map[string][]*place{}
	}
	p = &place{name: name, parent: parent}
	parent.children[name.key], o.all = p, append(o.all, p)
	if name.Kind == Element && parent != &o.root && !parent.names[name.Raw] {
		parent.names[name.Raw] = true
		o.byName[name.Raw] = append(o.byName[name.Raw], parent)
	}
	return p
}

// guess returns the element that is likely open before src, or nil. It reads
// tags until only one known place fits those that are not nested in src.
func (o *outline) guess(src []byte) *Name {
	const lookAhead = 64 << 10
	type candidate struct{ start, now *place }
	o.mu.RLock()
	defer o.mu.RUnlock()
	t := nextTag(src, 0)
	var room [16]candidate
	candidates := room[:0]
	for _, p := range o.byName[string(t.name)] {
		candidates = append(candidates, candidate{p, p})
	}
	for depth := 0; len(candidates) > 1 && t.end >= 0 && t.end < lookAhead; t = nextTag(src, t.end) {
		switch {
		case depth > 0:
		case t.closes:
			candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
				return c.now.parent == nil || c.now.name.Raw != string(t.name)
			})
			for i := range candidates {
				candidates[i].now = candidates[i].now.parent
			}
			continue
		case slices.ContainsFunc(candidates, func(c candidate) bool { return c.now.names[string(t.name)] }):
			candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return !c.now.names[string(t.name)] })
		}
		if t.closes {
			depth--
		} else if !t.empty {
			depth++
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	// The latest is the likeliest: earlier ones may belong to other documents.
	return candidates[len(candidates)-1].start.name
}

// paths lists the outline's places.
func (o *outline) paths() []string {
	o.mu.RLock()
	defer o.mu.RUnlock()
	paths := make([]string, len(o.all))
	for i, p := range o.all {
		paths[i] = p.name.Path()
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
