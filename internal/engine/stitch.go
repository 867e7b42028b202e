package engine

import (
	"bytes"
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// stitcher takes the blocks in order. It makes a frame of each element that
// spans blocks, and feeds the frames' folds with what each block holds.
type stitcher struct {
	program *program
	m       *machine
	levels  []level // the open frames, outermost first
	limit   int64   // on the memory that they hold
	// isScout marks a stitcher that runs ahead of the one whose frames it started with.
	isScout bool
	// scouted are frames that a scout opened and left open, by key.
	scouted map[uint64]*frame
	// traces makes it note where captured nodes came from, for bookmarks.
	traces bool

	// For the block at hand.
	t         *tree
	sequence  int // its number plus one
	copies    *tree
	closed    []level
	followers int64
	chain     []int32
}

// newStitcher returns a stitcher at the start of a document. The frames may hold limit bytes.
func newStitcher(p *program, m *machine, limit int64, traces bool) *stitcher {
	return &stitcher{program: p, m: m, limit: limit, traces: traces}
}

// level is a stitcher's state for one open frame.
type level struct {
	frame     *frame
	index     int32 // in the block at hand
	followers []follower
	options   []follower // the cursors that stand for an outcome of the frame's own predicates
	earlier   []*capture // by the frame's slots
	watchers  []*capture // folds over the children after some child
}

// stitch makes t the tree of its block. It returns a reason if too much is held.
func (s *stitcher) stitch(t *tree) (overflow string) {
	b := t.block
	s.t, s.sequence, s.copies, s.closed, s.followers = t, b.Sequence+1, nil, s.closed[:0], 0
	t.Tape, t.spans = b.Tape, t.spans[:0]
	s.m.begin()
	for i := range s.levels {
		s.arrive(&s.levels[i], int32(i))
	}
	if b.Sequence == 0 {
		s.open(0)
	}
	if b.Root != nil {
		s.levels[0].frame.hasRoot.Store(true)
	}
	s.chain = s.chain[:0]
	for i := b.Open; i >= 0; i = t.Nodes[i].Parent {
		s.chain = append(s.chain, i)
	}
	slices.Reverse(s.chain)

	for from := b.Inherited; len(s.levels) > 0; {
		depth := len(s.levels) - 1
		top := &s.levels[depth]
		staysOpen := depth < len(s.chain) && s.chain[depth] == top.index
		if staysOpen && depth+1 < len(s.chain) {
			child := s.chain[depth+1]
			s.feedRun(top, from, child)
			if s.open(child); s.followers*followerSize > s.limit {
				return s.overflow()
			}
			from = child + 1
			continue
		}
		end := t.Nodes[top.index].End
		if s.feedRun(top, from, end); staysOpen {
			break
		}
		s.close()
		from = end
	}
	return s.finishBlock()
}

// arrive takes what the block has of a frame itself.
func (s *stitcher) arrive(l *level, index int32) {
	f, d := l.frame, &s.t.Nodes[index]
	l.index = index
	s.followers += int64(len(l.followers))
	if f.through < s.sequence {
		f.through = s.sequence
		s.extend(f, index)
	}
	d.To, d.After = d.From, int32(len(s.t.spans))
	s.t.spans = append(s.t.spans, span{frame: f})
}

func (s *stitcher) extend(f *frame, index int32) {
	b, d := s.t.block, &s.t.Nodes[index]
	if f.state.wanted&xmlscan.WantValue != 0 {
		f.text = append(f.text, s.t.Value(d)...)
	}
	f.end, f.tainted = b.Start.Offset+int64(d.After), f.tainted || d.Symbol&xmlscan.Tainted != 0
	if d.Symbol&xmlscan.Damaged != 0 && f.damage == "" {
		f.damage = s.m.damage(node{s.t, index})
	}
	if f.state.mayBeRejected && !f.missesStart && len(f.xml) < maxRecordXML {
		text := b.Raw[d.Pos:d.After]
		f.xml = append(f.xml, text[:min(len(text), maxRecordXML-len(f.xml))]...)
	}
}

func (s *stitcher) newFrame(index int32, parent node) *frame {
	t := s.t
	key := node{t, index}.key()
	if f := s.scouted[key]; f != nil {
		if !s.isScout {
			delete(s.scouted, key)
		}
		return f
	}
	f := &frame{state: projectedAt(node{t, index}.name()), text: []byte{}}
	end := index + 1
	for end < t.Nodes[index].End && t.Nodes[end].Kind() == xmlscan.Attribute {
		end++
	}
	d := &t.Nodes[index]
	to := d.To
	d.To = d.From // its text is gathered apart
	f.tree.adopt(t, index, end, parent)
	d.To = to
	f.tree.frame, f.tree.origins[0].written = f, &written{start: s.m.locate(node{t, index})}
	if s.program.keepsXML { // to locate its attributes
		f.tree.origins[0].xml = bytes.Clone(t.block.Raw[d.Pos:t.Nodes[end-1].Pos])
	}
	if s.traces && index > 0 {
		f.tagSize = xmlscan.TagLength(t.block.Raw[d.Pos:])
	}
	f.resetCaptures()
	return f
}

func (s *stitcher) open(index int32) {
	var parent node
	if len(s.levels) > 0 {
		parent = s.levels[len(s.levels)-1].frame.node()
	}
	f := s.newFrame(index, parent)
	l := level{frame: f, followers: make([]follower, 0, len(f.captures))}
	for i, fold := range f.state.folds {
		switch {
		case fold.side == allChildren:
			l.followers = append(l.followers, newFollower(&f.captures[i], fold.pattern.start))
		case fold.side == earlierChildren && !s.isScout:
			if l.earlier == nil {
				l.earlier = make([]*capture, len(f.captures))
			}
			l.earlier[i] = &capture{fold: fold}
			l.followers = append(l.followers, newFollower(l.earlier[i], fold.pattern.start))
		}
	}
	if len(s.levels) > 0 {
		outer := &s.levels[len(s.levels)-1]
		if !s.isScout {
			f.before = outer.soFar()
		}
		for i := range outer.followers {
			start := s.mark(outer, outer.followers[i])
			s.enter(&outer.followers[i], &l)
			start.traceChild(f)
		}
	}
	s.levels = append(s.levels, l)
	s.arrive(&s.levels[len(s.levels)-1], index)
}

func (s *stitcher) close() {
	l := s.levels[len(s.levels)-1]
	s.levels, s.closed = s.levels[:len(s.levels)-1], append(s.closed, l)
	f := l.frame
	l.eachCapture(func(c *capture) { c.done = true })
	isFirstTime := !f.ended // a scout may have been here
	f.ended = true
	if len(s.levels) == 0 {
		return
	}
	outer := &s.levels[len(s.levels)-1]
	for i := range outer.followers {
		start := s.mark(outer, outer.followers[i])
		s.finishChild(&outer.followers[i], &l)
		start.traceChild(f)
	}
	if isFirstTime {
		f.after = outer.watch()
		chargeKeepers(f)
		return
	}
	for _, c := range f.after {
		if c != nil && !c.done && !slices.Contains(outer.watchers, c) {
			outer.addWatcher(c)
		}
	}
}

// soFar returns the folds over the children up to here.
func (l *level) soFar() []tally {
	if l.earlier == nil {
		return nil
	}
	tallies := make([]tally, len(l.earlier))
	for i, c := range l.earlier {
		if c != nil {
			tallies[i] = c.snapshot(&c.fold.reducer)
		}
	}
	return tallies
}

// watch starts the folds over the children from here on.
func (l *level) watch() (watchers []*capture) {
	for i, fold := range l.frame.state.folds {
		if fold.side != laterChildren {
			continue
		}
		if watchers == nil {
			watchers = make([]*capture, len(l.frame.captures))
		}
		// One that has found nothing yet will do as well as a new one.
		if at := slices.IndexFunc(l.watchers, func(c *capture) bool { return c.fold == fold && c.count == 0 && !c.done }); at >= 0 {
			watchers[i] = l.watchers[at]
		} else {
			watchers[i] = &capture{fold: fold}
			l.addWatcher(watchers[i])
		}
	}
	return watchers
}

func (l *level) addWatcher(c *capture) {
	l.watchers, l.followers = append(l.watchers, c), append(l.followers, newFollower(c, c.fold.pattern.start))
}

// eachCapture visits the captures that end with the frame and that walkers may wait for.
func (l *level) eachCapture(visit func(*capture)) {
	for i := range l.frame.captures {
		visit(&l.frame.captures[i])
	}
	for _, c := range l.watchers {
		visit(c)
	}
}

// finishBlock ends the captures that nothing can feed any more, and shows walkers what is known.
func (s *stitcher) finishBlock() (overflow string) {
	for i := range s.levels {
		s.prune(&s.levels[i], i == 0 && (len(s.levels) > 1 || s.t.block.Root != nil))
	}
	if s.held() > s.limit {
		return s.overflow()
	}
	for i := range s.levels {
		l := &s.levels[i]
		l.eachCapture(func(c *capture) {
			// Once the input has broken off, no second node can follow.
			isOnlyNode := s.t.block.Err != nil && c.fold.reducer.expectsOne && len(c.nodes) > 0
			c.done = c.done || c.fedAt != s.sequence || isOnlyNode
			c.publish()
		})
		l.watchers = slices.DeleteFunc(l.watchers, func(c *capture) bool { return c.done })
		if len(l.frame.xml) == maxRecordXML {
			l.frame.xmlKnown.Store(true)
		}
	}
	for i := range s.closed {
		l := &s.closed[i]
		l.eachCapture((*capture).publish)
		l.frame.xmlKnown.Store(true)
		l.frame.closed.Store(true)
	}
	clear(s.closed)
	return ""
}
