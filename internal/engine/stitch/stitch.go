package stitch

import (
	"bytes"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/packed"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Stitcher takes the blocks in order. It makes a frame of each element that
// spans blocks, and feeds the frames' folds with what each block holds.
type Stitcher struct {
	program *eval.Program
	m       *eval.Machine
	Levels  []Level // the open frames, outermost first
	limit   int64   // on the memory that they hold
	Held    int64   // as of the last block
	// isScout marks a stitcher that runs ahead of the one whose frames it started with.
	isScout bool
	// Scouted are frames that a scout opened and left open, by key.
	Scouted map[uint64]*eval.Frame
	// traces makes it note where captured nodes came from, for bookmarks.
	traces bool
	// Salvages makes it close the frames of a cut-off file.
	Salvages bool
	Roots    xmlscan.RootSearch

	// For the block at hand.
	t         *eval.Tree
	sequence  int // its number plus one
	copies    *eval.Tree
	packed    []packedRun
	packer    packed.Builder
	closed    []Level
	followers int64
	chain     []int32
}

// New returns a stitcher at the start of a document. The frames may hold limit bytes.
func New(p *eval.Program, m *eval.Machine, limit int64, traces bool) *Stitcher {
	return &Stitcher{program: p, m: m, limit: limit, traces: traces}
}

// Level is a stitcher's state for one open frame.
type Level struct {
	Frame     *eval.Frame
	index     int32 // in the block at hand
	Followers []Follower
	Options   []Follower      // the followers that stand for an outcome of the frame's own predicates
	Earlier   []*eval.Capture // by the frame's slots
	watchers  []*eval.Capture // folds over the children after some child
}

// Stitch makes t the tree of its block. It returns a fault if too much is held.
func (s *Stitcher) Stitch(t *eval.Tree) (overflow *fault.Error) {
	b := t.Block
	s.t = t
	s.sequence = b.Sequence + 1
	s.copies, s.packed = nil, nil
	s.closed = s.closed[:0]
	s.followers = 0
	t.ForBlock()
	t.IsSalvaged = s.Salvages && b.IsCutOff()
	s.m.Begin()
	for i := range s.Levels {
		s.arrive(&s.Levels[i], int32(i))
	}
	if b.Sequence == 0 {
		s.open(0)
	}
	s.chain = s.chain[:0]
	for i := b.Open; i >= 0; i = t.Nodes[i].Parent {
		s.chain = append(s.chain, i)
	}
	slices.Reverse(s.chain)

	overflow = s.stitchDocument(b.Inherited)
	if overflow == nil && b.LastDocument > 0 {
		s.open(b.LastDocument)
		overflow = s.stitchDocument(b.LastDocument + 1)
	}
	if overflow != nil {
		return overflow
	}
	return s.finishBlock()
}

// stitchDocument takes the nodes of the open document from the given one on.
func (s *Stitcher) stitchDocument(from int32) (overflow *fault.Error) {
	s.takeRoot()
	for t := s.t; len(s.Levels) > 0; {
		depth := len(s.Levels) - 1
		top := &s.Levels[depth]
		staysOpen := depth < len(s.chain) && s.chain[depth] == top.index
		if staysOpen && depth+1 < len(s.chain) {
			child := s.chain[depth+1]
			s.feedRun(top, from, child)
			s.open(child)
			if s.followers*followerSize > s.limit {
				return s.overflow()
			}
			from = child + 1
			continue
		}
		end := t.Nodes[top.index].End
		s.feedRun(top, from, end)
		if staysOpen {
			break
		}
		s.close()
		from = end
	}
	return nil
}

// arrive links an open frame to its node in the current block, and adds that node's text and XML to it.
func (s *Stitcher) arrive(l *Level, index int32) {
	f, d := l.Frame, &s.t.Nodes[index]
	l.index = index
	s.followers += int64(len(l.Followers))
	if f.Through < s.sequence {
		f.Through = s.sequence
		s.extend(f, index)
	}
	d.To, d.After = d.From, int32(len(s.t.Spans))
	s.t.Spans = append(s.t.Spans, eval.Span{Frame: f})
}

func (s *Stitcher) extend(f *eval.Frame, index int32) {
	b, d := s.t.Block, &s.t.Nodes[index]
	if f.State.Wanted&xmlscan.WantValue != 0 {
		f.Text = append(f.Text, s.t.Value(d)...)
	}
	f.End, f.Tainted = b.Start.Offset+int64(d.After), f.Tainted || d.Symbol&xmlscan.Tainted != 0
	if d.Symbol&xmlscan.Damaged != 0 && f.Damage == nil {
		f.Damage = s.m.Damage(eval.Node{Tree: s.t, Index: index})
	}
	if f.State.MayBeRejected && !f.MissesStart && len(f.XML) < eval.MaxRecordXML {
		text := b.Raw[d.Pos:d.After]
		f.XML = append(f.XML, text[:min(len(text), eval.MaxRecordXML-len(f.XML))]...)
	}
}

func (s *Stitcher) newFrame(index int32, parent eval.Node) *eval.Frame {
	t := s.t
	key := eval.Node{Tree: t, Index: index}.Key()
	if f := s.Scouted[key]; f != nil {
		if !s.isScout {
			delete(s.Scouted, key)
		}
		return f
	}
	f := &eval.Frame{State: eval.ProjectedAt(eval.Node{Tree: t, Index: index}.Name()), Text: []byte{}}
	end := index + 1
	for end < t.Nodes[index].End && t.Nodes[end].Kind() == xmlscan.Attribute {
		end++
	}
	d := &t.Nodes[index]
	to := d.To
	d.To = d.From // its text is gathered apart
	f.Tree.Adopt(t, index, end, parent)
	d.To = to
	f.Tree.Frame, f.Tree.Origins[0].Written = f, &eval.Written{Start: s.m.Locate(eval.Node{Tree: t, Index: index})}
	if s.program.KeepsXML { // to locate its attributes
		f.Tree.Origins[0].XML = bytes.Clone(t.Block.Raw[d.Pos:t.Nodes[end-1].Pos])
	}
	if s.traces && parent.Tree != nil {
		f.TagSize = xmlscan.TagLength(t.Block.Raw[d.Pos:])
	}
	f.ResetCaptures()
	return f
}

func (s *Stitcher) open(index int32) {
	var parent eval.Node
	if len(s.Levels) > 0 {
		parent = s.Levels[len(s.Levels)-1].Frame.Node()
	}
	f := s.newFrame(index, parent)
	l := Level{Frame: f, Followers: make([]Follower, 0, len(f.Captures))}
	for i, fold := range f.State.Folds {
		switch {
		case fold.Side == eval.AllChildren:
			l.Followers = append(l.Followers, newFollower(&f.Captures[i], fold.Pattern.Start))
		case fold.Side == eval.EarlierChildren && !s.isScout:
			if l.Earlier == nil {
				l.Earlier = make([]*eval.Capture, len(f.Captures))
			}
			l.Earlier[i] = &eval.Capture{Fold: fold}
			l.Followers = append(l.Followers, newFollower(l.Earlier[i], fold.Pattern.Start))
		}
	}
	if len(s.Levels) > 0 {
		outer := &s.Levels[len(s.Levels)-1]
		if !s.isScout {
			f.Before = outer.soFar()
		}
		for i := range outer.Followers {
			start := s.mark(outer, outer.Followers[i])
			s.enter(&outer.Followers[i], &l)
			start.traceChild(f)
		}
	}
	s.Levels = append(s.Levels, l)
	s.arrive(&s.Levels[len(s.Levels)-1], index)
}

func (s *Stitcher) close() {
	l := s.Levels[len(s.Levels)-1]
	s.Levels, s.closed = s.Levels[:len(s.Levels)-1], append(s.closed, l)
	f := l.Frame
	l.eachCapture(func(c *eval.Capture) { c.Done = true })
	isFirstTime := !f.Ended // a scout may have been here
	f.Ended = true
	if len(s.Levels) == 0 {
		settleRoot(f, nil)
		return
	}
	outer := &s.Levels[len(s.Levels)-1]
	for i := range outer.Followers {
		start := s.mark(outer, outer.Followers[i])
		s.finishChild(&outer.Followers[i], &l)
		start.traceChild(f)
	}
	if isFirstTime {
		f.After = outer.watch()
		chargeKeepers(f)
		return
	}
	for _, c := range f.After {
		if c != nil && !c.Done && !slices.Contains(outer.watchers, c) {
			outer.addWatcher(c)
		}
	}
}

// soFar returns the folds over the children up to here.
func (l *Level) soFar() []eval.Tally {
	if l.Earlier == nil {
		return nil
	}
	tallies := make([]eval.Tally, len(l.Earlier))
	for i, c := range l.Earlier {
		if c != nil {
			tallies[i] = c.Snapshot(&c.Fold.Reducer)
		}
	}
	return tallies
}

// watch starts the folds over the children from here on.
func (l *Level) watch() (watchers []*eval.Capture) {
	for i, fold := range l.Frame.State.Folds {
		if fold.Side != eval.LaterChildren {
			continue
		}
		if watchers == nil {
			watchers = make([]*eval.Capture, len(l.Frame.Captures))
		}
		// One that has found nothing yet will do as well as a new one.
		at := slices.IndexFunc(l.watchers, func(c *eval.Capture) bool {
			return c.Fold == fold && c.Count == 0 &&
				!c.Done
		})
		if at >= 0 {
			watchers[i] = l.watchers[at]
		} else {
			watchers[i] = &eval.Capture{Fold: fold}
			l.addWatcher(watchers[i])
		}
	}
	return watchers
}

func (l *Level) addWatcher(c *eval.Capture) {
	l.watchers, l.Followers = append(l.watchers, c), append(l.Followers, newFollower(c, c.Fold.Pattern.Start))
}

// eachCapture visits the captures that end with the frame and that walkers may wait for.
func (l *Level) eachCapture(visit func(*eval.Capture)) {
	for i := range l.Frame.Captures {
		visit(&l.Frame.Captures[i])
	}
	for _, c := range l.watchers {
		visit(c)
	}
}

// finishBlock ends the captures that nothing can feed any more, and shows walkers what is known.
func (s *Stitcher) finishBlock() (overflow *fault.Error) {
	for i := range s.Levels {
		l := &s.Levels[i]
		s.prune(l, i == 0 && (len(s.Levels) > 1 || s.t.Block.RootOf(l.index) != nil))
	}
	if s.Held = s.held(); s.Held > s.limit {
		return s.overflow()
	}
	for i := range s.Levels {
		l := &s.Levels[i]
		l.eachCapture(func(c *eval.Capture) {
			// Once the input has broken off, no second node can follow.
			isOnlyNode := s.t.Block.Err != nil && c.Fold.Reducer.ExpectsOne && len(c.Nodes) > 0
			c.Done = c.Done || c.FedAt != s.sequence || isOnlyNode
			c.Publish()
		})
		l.watchers = slices.DeleteFunc(l.watchers, func(c *eval.Capture) bool { return c.Done })
		if len(l.Frame.XML) == eval.MaxRecordXML {
			l.Frame.XMLKnown.Store(true)
		}
	}
	if s.t.IsSalvaged {
		s.cutOff()
	}
	for i := range s.closed {
		l := &s.closed[i]
		l.eachCapture((*eval.Capture).Publish)
		l.Frame.XMLKnown.Store(true)
		l.Frame.Closed.Store(true)
	}
	clear(s.closed)
	return nil
}
