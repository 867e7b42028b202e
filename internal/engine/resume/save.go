package resume

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/functions"
	"github.com/xmlrows/xmlrows/internal/engine/stitch"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/fault"
)

// saver turns a checkpoint into hints.
type saver struct {
	Hints
	checkpoint *stitch.Checkpoint
	tagsSeen   map[uint64]int
	seen       map[*eval.Capture]int
}

// save encodes the state of a run at the start of a block.
func save(p *eval.Program, checkpoint *stitch.Checkpoint, state *walk.State) []byte {
	s := &saver{checkpoint: checkpoint, tagsSeen: map[uint64]int{}, seen: map[*eval.Capture]int{}}
	s.start, s.doubts = checkpoint.Start, checkpoint.Doubts
	s.document = checkpoint.Levels[0].Frame.Tree.Origins[0].Start
	for name := checkpoint.Opened; name.Depth >= len(checkpoint.Levels); name = name.Parent {
		s.unkept = string(functions.AppendBindings([]byte("<"+name.Raw), name.Bindings)) + ">" + s.unkept
	}
	for i := range checkpoint.Levels {
		s.levels = append(s.levels, s.level(i))
	}
	s.state = saveState(state)
	return s.encode(p)
}

func (s *saver) tag(f *eval.Frame) int {
	parent := f.Node().Parent()
	if parent.Tree == nil {
		return 0
	}
	key := f.Node().Key()
	if s.tagsSeen[key] == 0 {
		saved := savedTag{parent: s.tag(parent.Tree.Frame), size: f.TagSize, at: f.Tree.Origins[0].Start}
		s.tags = append(s.tags, saved)
		s.tagsSeen[key] = len(s.tags)
	}
	return s.tagsSeen[key]
}

func (s *saver) level(depth int) savedLevel {
	l := &s.checkpoint.Levels[depth]
	saved := savedLevel{tag: s.tag(l.Frame), followers: s.followers(l.Followers), options: s.followers(l.Options)}
	for i, fold := range l.Frame.State.Folds {
		switch fold.Side {
		case eval.AllChildren:
			saved.own = append(saved.own, s.capture(&l.Frame.Captures[i]))
		case eval.EarlierChildren:
			saved.own = append(saved.own, s.capture(l.Earlier[i]))
		case eval.LaterChildren:
		}
	}
	for i := range l.Frame.Before {
		if fold := s.checkpoint.Levels[depth-1].Frame.State.Folds[i]; fold.Side == eval.EarlierChildren {
			saved.before = append(saved.before, s.add(fold, &l.Frame.Before[i], true))
		}
	}
	return saved
}

// followers leaves out those over later siblings, which only earlier rows wanted.
func (s *saver) followers(followers []stitch.Follower) (saved []savedFollower) {
	for _, c := range followers {
		if c.Into.Fold.Side != eval.LaterChildren {
			saved = append(saved, savedFollower{s.capture(c.Into), int(c.Deferred), int64(c.Active), c.Counters})
		}
	}
	return saved
}

// capture prefers what has become known since the checkpoint, so that a late value is looked for only once.
func (s *saver) capture(c *eval.Capture) int {
	if index, ok := s.seen[c]; ok {
		return index
	}
	was, wasActive := s.checkpoint.Progress[c]
	if now := c.Published.Load(); now != nil && (!wasActive || isRestorable(&now.Tally)) {
		was = stitch.Progress{Tally: now.Tally, Done: now.Final}
	}
	s.seen[c] = s.add(c.Fold, &was.Tally, was.Done)
	return s.seen[c]
}

func isRestorable(t *eval.Tally) bool {
	return !slices.ContainsFunc(t.Stretches, func(s eval.Stretch) bool {
		_, hasEnd := s.End()
		return !hasEnd || s.Frame.Node().Parent().Tree == nil
	})
}

func (s *saver) add(f *eval.Fold, t *eval.Tally, done bool) int {
	saved := savedCapture{fold: f.ID, done: done, fault: saveFault(t.Fault)}
	switch {
	case !isRestorable(t):
		saved.done, saved.fault = true, savedNotRestored
	case f.Reducer.KeepsNodes():
		for _, from := range t.Stretches {
			end, _ := from.End()
			saved.stretches = append(saved.stretches, savedStretch{
				tag: s.tag(from.Frame), follower: savedFollower{active: int64(from.Active), counters: from.Counters},
				withAttributes: from.WithAttributes, from: from.From, size: end - from.From.Offset,
			})
		}
	default:
		saved.count, saved.value = t.Count, string(t.AppendExtreme(nil))
	}
	s.captures = append(s.captures, saved)
	return len(s.captures) - 1
}

// saveState relies on every carried iteration being at an open frame.
func saveState(state *walk.State) (saved savedState) {
	for _, r := range state.Elements {
		saved.elements = append(saved.elements, int64(r.Iterations), int64(r.Passes), int64(r.Matchers),
			int64(r.Counters))
	}
	for _, it := range state.Iterations {
		saved.iterations = append(saved.iterations, int64(it.Loop.Number), int64(it.Parent), it.Position,
			int64(it.Node.Name().Depth))
	}
	for _, p := range state.Passes {
		position := p.Position << 1
		if p.Matched {
			position |= 1
		}
		saved.passes = append(saved.passes, int64(p.Loop.Number), int64(p.Parent), position)
	}
	for _, one := range state.Matchers {
		saved.matchers = append(saved.matchers, int64(one.Pass), int64(one.Active), int64(one.Counters))
	}
	saved.counters = state.Counters
	return saved
}

// savedNotRestored is how cursors spell eval.NotRestored. A capture's other
// faults are all bad values, so the reason is all there is to save.
const savedNotRestored = "\x00"

func saveFault(err *fault.Error) string {
	switch err {
	case nil:
		return ""
	case eval.NotRestored:
		return savedNotRestored
	}
	return err.Reason
}
