package engine

import (
	gocontext "context"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// run is the parts of a run, at the start of its document, that restore moves on.
type run struct {
	program  *program
	stream   *xmlscan.Stream
	scanner  *xmlscan.Scanner
	stitcher *stitcher
	walker   *walker
	text     io.ReaderAt // the document
}

// restorer brings a run to the checkpoint that hints describe, by reading
// only the start tags and the sources that they name.
type restorer struct {
	run
	ctx    gocontext.Context
	hints  *hints
	reader *stitcher
	tag    int // that the reader is inside, or -1
	// frames have been opened but not read through. They are shared by key.
	frames   map[uint64]*frame
	unclosed []*frame
	failed   bool
}

// restore returns where the loops stand at the checkpoint of the hints.
// If it returns nil, the run has to be started afresh.
func (parts run) restore(ctx gocontext.Context, h *hints) *state {
	r := &restorer{run: parts, ctx: ctx, hints: h, tag: -1, frames: map[uint64]*frame{}}
	read := make([]*capture, len(h.captures))
	for i := range h.captures {
		read[i] = r.capture(&h.captures[i])
	}
	r.enter(h.levels[len(h.levels)-1].tag)
	levels := r.reader.levels
	r.read(strings.NewReader(h.unkept), h.start)
	if r.failed || len(r.reader.levels) != len(h.levels) {
		return nil
	}
	for _, f := range r.unclosed {
		forget(f)
	}
	for depth := range levels {
		r.stitcher.levels = append(r.stitcher.levels, r.level(levels[depth].frame, &h.levels[depth], read))
	}
	for depth, saved := range h.levels {
		l := &r.stitcher.levels[depth]
		l.followers, l.options = restoreFollowers(saved.followers, read), restoreFollowers(saved.options, read)
	}
	r.stream.Restore(xmlscan.Doubts(h.doubts))
	r.stream.Splice(io.NewSectionReader(r.text, h.start.Offset, math.MaxInt64-h.start.Offset), h.start, false)
	return r.restoreState()
}

// forget makes every question about a frame's content give notRestored.
func forget(f *frame) {
	f.missesStart, f.missesRest = true, true
	f.resetCaptures()
	for i := range f.captures {
		c := &f.captures[i]
		c.done, c.fault = true, notRestored
		c.publish()
	}
}

// read stitches one piece of the document.
func (r *restorer) read(piece io.Reader, at xmlscan.Location) {
	r.stream.Splice(piece, at, true)
	for final := false; !final && !r.failed; {
		var b *xmlscan.Block
		b, final = r.stream.Read(r.ctx, r.scanner)
		if b = r.stream.Accept(r.scanner, b); b != nil {
			r.failed = b.Err != nil || r.ctx.Err() != nil || r.reader.stitch(&tree{block: b}) != ""
			r.stream.Release(b)
		}
	}
}

func (r *restorer) readRange(at xmlscan.Location, size int64) {
	r.read(io.NewSectionReader(r.text, at.Offset, size), at)
}

// enter puts the reader just inside a start tag, with no cursors.
func (r *restorer) enter(tag int) {
	if r.tag == tag || r.failed {
		return
	}
	t := r.hints.tags[tag-1]
	if t.parent == 0 {
		r.stream.Reset(nil, r.text)
		r.reader = r.stitcher.rereader()
		t.size, t.at = int(t.at.Offset)+t.size, xmlscan.Location{Line: 1, Column: 1}
	} else if r.enter(t.parent); r.failed {
		return
	}
	r.reader.scouted = r.frames
	r.readRange(t.at, int64(t.size))
	r.tag, r.reader.scouted = tag, nil
	for i := range r.reader.levels {
		f := r.reader.levels[i].frame
		if r.reader.levels[i] = (level{frame: f}); r.frames[f.node().key()] == nil {
			r.frames[f.node().key()], r.unclosed = f, append(r.unclosed, f)
		}
	}
}

func (r *restorer) capture(saved *savedCapture) *capture {
	c := &capture{fold: r.program.folds[saved.fold]}
	c.count = saved.count
	switch n, isNumber := decimal.Parse([]byte(saved.value)); {
	case isNumber && c.fold.reducer.reduction != differing:
		c.number = n
	case c.fold.reducer.reduction == summing:
		c.fault = notRestored // not a number, or infinite
	case c.count > 0:
		c.text = nonNil([]byte(saved.value))
	}
	for _, from := range saved.stretches {
		r.replay(c, from)
	}
	if len(c.nodes) > 0 {
		c.floor = c.nodes[len(c.nodes)-1].key()
	}
	if saved.fault != "" {
		c.fault = saved.fault
	}
	c.done = saved.done || c.fault != "" || !c.fold.reducer.wantsMore(&c.tally)
	return c
}

func (r *restorer) replay(c *capture, from savedStretch) {
	if r.enter(from.tag); r.failed {
		return
	}
	depth := len(r.reader.levels) - 1
	top, sources := &r.reader.levels[depth], c.stretches
	top.followers = []follower{{into: c, active: states(from.follower.active), counters: slices.Clone(from.follower.counters)}}
	again := stretch{
		frame: top.frame, active: top.followers[0].active, counters: from.follower.counters,
		withAttributes: from.withAttributes, from: from.from, to: from.from.Offset + from.size,
	}
	if from.withAttributes {
		r.reader.feedAttributes(top.followers[0], top.frame)
	}
	if from.size > 0 {
		r.readRange(from.from, from.size)
	}
	c.stretches = append(slices.Clip(sources), again)
	for _, l := range r.reader.levels[depth+1:] {
		r.unclosed, r.tag = append(r.unclosed, l.frame), -1
	}
	r.reader.levels[depth] = level{frame: again.frame}
}

// level gives an open frame its captures. Its own move into it, and read is updated to match.
func (r *restorer) level(f *frame, saved *savedLevel, read []*capture) level {
	f.missesRest, f.through = false, 0
	f.xmlKnown.Store(true)
	f.resetCaptures()
	l, own := level{frame: f}, saved.own
	for i, fold := range f.state.folds {
		switch fold.side {
		case laterChildren:
			continue
		case earlierChildren:
			if l.earlier == nil {
				l.earlier = make([]*capture, len(f.captures))
			}
			l.earlier[i] = read[own[0]]
		case allChildren:
			c, from := &f.captures[i], read[own[0]]
			c.tally, c.done, c.held = from.tally, from.done, from.held
			c.publish()
			read[own[0]] = c
		}
		own = own[1:]
	}
	if len(saved.before) > 0 {
		parent := f.node().parent().tree.frame
		f.before = make([]tally, len(parent.captures))
		for _, i := range saved.before {
			f.before[parent.slot(read[i].fold)] = read[i].tally
		}
	}
	return l
}

func restoreFollowers(saved []savedFollower, read []*capture) (followers []follower) {
	for _, c := range saved {
		followers = append(followers, follower{read[c.capture], states(c.active), slices.Clone(c.counters), deferral(c.deferred)})
	}
	return followers
}

func (r *restorer) restoreState() *state {
	saved := &r.hints.state
	t := &state{counters: saved.counters}
	loopAt := func(number int64) *loop {
		if number < 0 {
			return r.program.document
		}
		return r.program.loops[number]
	}
	for v := range slices.Chunk(saved.elements, 4) {
		t.elements = append(t.elements, openElement{iterations: int(v[0]), passes: int(v[1]), matchers: int(v[2]), counters: int(v[3])})
	}
	for v := range slices.Chunk(saved.iterations, 4) {
		l, n := loopAt(v[0]), r.stitcher.levels[v[3]].frame.node()
		t.iterations = append(t.iterations, iteration{n, v[2], r.walker.newSerial(), l, int(v[1])})
	}
	for v := range slices.Chunk(saved.passes, 3) {
		t.passes = append(t.passes, pass{loopAt(v[0]), int(v[1]), v[2] >> 1, v[2]&1 != 0})
	}
	for v := range slices.Chunk(saved.matchers, 3) {
		t.matchers = append(t.matchers, matcher{int(v[0]), states(v[1]), int(v[2])})
	}
	return t
}
