package engine

import (
	"slices"
)

// saver turns a checkpoint into hints.
type saver struct {
	hints
	checkpoint *checkpoint
	tagsSeen   map[uint64]int
	seen       map[*capture]int
}

// save encodes the state of a run at the start of a block.
func save(p *program, m *checkpoint, t *state) []byte {
	s := &saver{checkpoint: m, tagsSeen: map[uint64]int{}, seen: map[*capture]int{}}
	s.start, s.doubts = m.start, int64(m.doubts)
	for name := m.opened; name.Depth >= len(m.levels); name = name.Parent {
		s.unkept = string(appendBindings([]byte("<"+name.Raw), name.Bindings)) + ">" + s.unkept
	}
	for i := range m.levels {
		s.levels = append(s.levels, s.level(i))
	}
	s.state = saveState(t)
	return s.encode(p)
}

func (s *saver) tag(f *frame) int {
	parent := f.node().parent()
	if parent.tree == nil {
		return 0
	}
	key := f.node().key()
	if s.tagsSeen[key] == 0 {
		saved := savedTag{parent: s.tag(parent.tree.frame), size: f.tagSize, at: f.tree.origins[0].start}
		s.tags = append(s.tags, saved)
		s.tagsSeen[key] = len(s.tags)
	}
	return s.tagsSeen[key]
}

func (s *saver) level(depth int) savedLevel {
	l := &s.checkpoint.levels[depth]
	saved := savedLevel{tag: s.tag(l.frame), followers: s.followers(l.followers), options: s.followers(l.options)}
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
		if fold := s.checkpoint.levels[depth-1].frame.state.folds[i]; fold.side == earlierChildren {
			saved.before = append(saved.before, s.add(fold, &l.frame.before[i], true))
		}
	}
	return saved
}

// followers leaves out those over later siblings, which only earlier rows wanted.
func (s *saver) followers(followers []follower) (saved []savedFollower) {
	for _, c := range followers {
		if c.into.fold.side != laterChildren {
			saved = append(saved, savedFollower{s.capture(c.into), int(c.deferred), int64(c.active), c.counters})
		}
	}
	return saved
}

// capture prefers what has become known since the checkpoint, so that a late value is looked for only once.
func (s *saver) capture(c *capture) int {
	if index, ok := s.seen[c]; ok {
		return index
	}
	was, wasActive := s.checkpoint.progress[c]
	if now := c.published.Load(); now != nil && (!wasActive || isRestorable(&now.tally)) {
		was = progress{tally: now.tally, done: now.final}
	}
	s.seen[c] = s.add(c.fold, &was.tally, was.done)
	return s.seen[c]
}

func isRestorable(t *tally) bool {
	return !slices.ContainsFunc(t.stretches, func(s stretch) bool {
		_, hasEnd := s.end()
		return !hasEnd || s.frame.node().parent().tree == nil
	})
}

func (s *saver) add(f *fold, t *tally, done bool) int {
	saved := savedCapture{fold: f.id, done: done, fault: t.fault}
	switch {
	case !isRestorable(t):
		saved.done, saved.fault = true, notRestored
	case f.reducer.keepsNodes():
		for _, from := range t.stretches {
			end, _ := from.end()
			saved.stretches = append(saved.stretches, savedStretch{
				tag: s.tag(from.frame), follower: savedFollower{active: int64(from.active), counters: from.counters},
				withAttributes: from.withAttributes, from: from.from, size: end - from.from.Offset,
			})
		}
	default:
		saved.count, saved.value = t.count, string(t.appendExtreme(nil))
	}
	s.captures = append(s.captures, saved)
	return len(s.captures) - 1
}

// saveState relies on every carried iteration being at an open frame.
func saveState(t *state) (saved savedState) {
	for _, r := range t.elements {
		saved.elements = append(saved.elements, int64(r.iterations), int64(r.passes), int64(r.matchers), int64(r.counters))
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
	for _, one := range t.matchers {
		saved.matchers = append(saved.matchers, int64(one.pass), int64(one.active), int64(one.counters))
	}
	saved.counters = t.counters
	return saved
}
