package engine

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// notRestored is the fault of reading something that hints did not bring back.
// The run then starts again from the document's start. No document can spell it.
const notRestored = "\x00"

func isNotRestored(reason string) bool { return strings.HasSuffix(reason, notRestored) }

// moment is the stitcher's state at the start of a block.
type moment struct {
	start    xmlscan.Location
	opened   *xmlscan.Name
	doubts   xmlscan.Doubts
	levels   []level
	progress map[*capture]progress
}

// moment returns nil outside the root element, where there is nothing to skip or no way to.
func (s *stitcher) moment(b *xmlscan.Block) *moment {
	if len(s.levels) < 2 {
		return nil
	}
	m := &moment{start: b.Start, progress: s.progress()}
	m.opened, m.doubts = b.Opened()
	for _, l := range s.levels {
		m.levels = append(m.levels, level{frame: l.frame, cursors: cloneCursors(l.cursors), options: l.options, earlier: l.earlier})
		for _, c := range l.earlier {
			if c != nil {
				m.progress[c] = c.progress()
			}
		}
	}
	return m
}

// saver turns a moment into hints.
type saver struct {
	hints
	moment   *moment
	tagsSeen map[uint64]int
	seen     map[*capture]int
}

// saveHints encodes the state of a run at the start of a block.
func saveHints(p *program, m *moment, t *trail) []byte {
	s := &saver{moment: m, tagsSeen: map[uint64]int{}, seen: map[*capture]int{}}
	s.start, s.doubts = m.start, int64(m.doubts)
	for name := m.opened; name.Depth >= len(m.levels); name = name.Parent {
		s.unkept = string(appendBindings([]byte("<"+name.Raw), name.Bindings)) + ">" + s.unkept
	}
	for i := range m.levels {
		s.levels = append(s.levels, s.level(i))
	}
	s.trail = saveTrail(t)
	return s.encode(p)
}

func (s *saver) tag(f *frame) int {
	parent := f.node().parent()
	if parent.t == nil {
		return 0
	}
	key := f.node().key()
	if s.tagsSeen[key] == 0 {
		saved := savedTag{parent: s.tag(parent.t.frame), size: f.tagSize, at: f.tree.origins[0].start}
		s.tags = append(s.tags, saved)
		s.tagsSeen[key] = len(s.tags)
	}
	return s.tagsSeen[key]
}

func (s *saver) level(depth int) savedLevel {
	l := &s.moment.levels[depth]
	saved := savedLevel{tag: s.tag(l.frame), cursors: s.cursors(l.cursors), options: s.cursors(l.options)}
	for i, fold := range l.frame.state.folds {
		switch fold.side {
		case allChildren:
			saved.own = append(saved.own, s.capture(&l.frame.captures[i]))
		case earlierChildren:
			saved.own = append(saved.own, s.capture(l.earlier[i]))
		case laterChildren:
		}
	}
	for i := range l.frame.before {
		if fold := s.moment.levels[depth-1].frame.state.folds[i]; fold.side == earlierChildren {
			saved.before = append(saved.before, s.add(fold, &l.frame.before[i], true))
		}
	}
	return saved
}

// cursors leaves out those over later siblings, which only earlier rows wanted.
func (s *saver) cursors(cursors []cursor) (saved []savedCursor) {
	for _, c := range cursors {
		if c.into.fold.side != laterChildren {
			saved = append(saved, savedCursor{s.capture(c.into), int(c.owes), int64(c.active), c.counters})
		}
	}
	return saved
}

// capture prefers what has become known since the moment, so that a late value is looked for only once.
func (s *saver) capture(c *capture) int {
	if index, ok := s.seen[c]; ok {
		return index
	}
	was, wasActive := s.moment.progress[c]
	if now := c.published.Load(); now != nil && (!wasActive || isRestorable(&now.tally)) {
		was = progress{tally: now.tally, done: now.final}
	}
	s.seen[c] = s.add(c.fold, &was.tally, was.done)
	return s.seen[c]
}

func isRestorable(t *tally) bool {
	return !slices.ContainsFunc(t.sources, func(s source) bool {
		_, hasEnd := s.end()
		return !hasEnd || s.frame.node().parent().t == nil
	})
}

func (s *saver) add(f *fold, t *tally, done bool) int {
	saved := savedCapture{fold: f.id, done: done, fault: t.fault}
	switch {
	case !isRestorable(t):
		saved.done, saved.fault = true, notRestored
	case f.reducer.keepsNodes():
		for _, from := range t.sources {
			end, _ := from.end()
			saved.sources = append(saved.sources, savedSource{
				tag: s.tag(from.frame), cursor: savedCursor{active: int64(from.active), counters: from.counters},
				withAttributes: from.withAttributes, from: from.from, size: end - from.from.Offset,
			})
		}
	default:
		saved.count, saved.value = t.count, string(t.appendExtreme(nil))
	}
	s.captures = append(s.captures, saved)
	return len(s.captures) - 1
}

// saveTrail relies on every carried iteration being at an open frame.
func saveTrail(t *trail) (saved savedTrail) {
	for _, r := range t.rungs {
		saved.rungs = append(saved.rungs, int64(r.iterations), int64(r.passes), int64(r.threads), int64(r.counters))
	}
	for _, it := range t.iterations {
		saved.iterations = append(saved.iterations, int64(it.loop.number), int64(it.parent), it.position, int64(it.node.name().Depth))
	}
	for _, p := range t.passes {
		position := p.position << 1
		if p.matched {
			position |= 1
		}
		saved.passes = append(saved.passes, int64(p.loop.number), int64(p.parent), position)
	}
	for _, th := range t.threads {
		saved.threads = append(saved.threads, int64(th.pass), int64(th.active), int64(th.counters))
	}
	saved.counters = t.counters
	return saved
}
