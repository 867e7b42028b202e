package resume

import (
	"context"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/stitch"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Run is the parts of a run, at the start of its document, that Restore moves on.
type Run struct {
	Program  *eval.Program
	Stream   *xmlscan.Stream
	Scanner  *xmlscan.Scanner
	Stitcher *stitch.Stitcher
	Walker   *walk.Walker
	Text     io.ReaderAt // the document
}

// restorer brings a run to the checkpoint that hints describe, by reading
// only the start tags and the stretches that they name.
type restorer struct {
	Run
	ctx    context.Context
	hints  *Hints
	reader *stitch.Stitcher
	tag    int // that the reader is inside, or -1
	// frames have been opened but not read through. They are shared by key.
	frames   map[uint64]*eval.Frame
	unclosed []*eval.Frame
	failed   bool
}

// Restore returns where the loops stand at the checkpoint of the hints.
// If it returns nil, the run has to be started afresh.
func (parts Run) Restore(ctx context.Context, h *Hints) *walk.State {
	r := &restorer{Run: parts, ctx: ctx, hints: h, tag: -1, frames: map[uint64]*eval.Frame{}}
	r.Stitcher.Roots.Found = true
	if len(h.levels) == 0 {
		r.Stream.SkipDocuments()
		r.goOn()
		return &walk.State{}
	}
	read := make([]*eval.Capture, len(h.captures))
	for i := range h.captures {
		read[i] = r.capture(&h.captures[i])
	}
	r.enter(h.levels[len(h.levels)-1].tag)
	levels := r.reader.Levels
	r.read(strings.NewReader(h.unkept), h.start)
	if r.failed || len(r.reader.Levels) != len(h.levels) {
		return nil
	}
	for _, f := range r.unclosed {
		forget(f)
	}
	for depth := range levels {
		r.Stitcher.Levels = append(r.Stitcher.Levels, r.level(levels[depth].Frame, &h.levels[depth], read))
	}
	for depth, saved := range h.levels {
		l := &r.Stitcher.Levels[depth]
		l.Followers, l.Options = restoreFollowers(saved.followers, read), restoreFollowers(saved.options, read)
	}
	r.goOn()
	return r.restoreState()
}

// goOn gives the stream the rest of the file.
func (r *restorer) goOn() {
	start := r.hints.start
	r.Stream.Restore(r.hints.doubts)
	r.Stream.Splice(io.NewSectionReader(r.Text, start.Offset, math.MaxInt64-start.Offset), start, false)
}

// forget makes every question about a frame's content give NotRestored.
func forget(f *eval.Frame) {
	f.MissesStart, f.MissesRest = true, true
	f.ResetCaptures()
	for i := range f.Captures {
		c := &f.Captures[i]
		c.Done, c.Fault = true, eval.NotRestored
		c.Publish()
	}
}

// read stitches one piece of the document.
func (r *restorer) read(piece io.Reader, at xmlscan.Location) {
	r.Stream.Splice(piece, at, true)
	for final := false; !final && !r.failed; {
		var b *xmlscan.Block
		b, final = r.Stream.Read(r.ctx, r.Scanner)
		if b = r.Stream.Accept(r.Scanner, b); b != nil {
			r.failed = b.Err != nil || r.ctx.Err() != nil || r.reader.Stitch(&eval.Tree{Block: b}) != nil
			r.Stream.Release(b)
		}
	}
}

func (r *restorer) readRange(at xmlscan.Location, size int64) {
	r.read(io.NewSectionReader(r.Text, at.Offset, size), at)
}

// enter puts the reader just inside a start tag, with no followers.
func (r *restorer) enter(tag int) {
	if r.tag == tag || r.failed {
		return
	}
	t := r.hints.tags[tag-1]
	if t.parent == 0 {
		r.Stream.Reset(nil, r.Text)
		r.reader = r.Stitcher.Rereader()
		document := r.hints.document
		if document.Offset > 0 {
			r.Stream.SkipDocuments()
		}
		t.size, t.at = int(t.at.Offset-document.Offset)+t.size, document
	} else if r.enter(t.parent); r.failed {
		return
	}
	r.reader.Scouted = r.frames
	r.readRange(t.at, int64(t.size))
	r.tag, r.reader.Scouted = tag, nil
	for i := range r.reader.Levels {
		f := r.reader.Levels[i].Frame
		r.reader.Levels[i] = (stitch.Level{Frame: f})
		if r.frames[f.Node().Key()] == nil {
			r.frames[f.Node().Key()], r.unclosed = f, append(r.unclosed, f)
		}
	}
}

func (r *restorer) capture(saved *savedCapture) *eval.Capture {
	c := &eval.Capture{Fold: r.Program.Folds[saved.fold]}
	c.Count = saved.count
	switch n, isNumber := decimal.Parse([]byte(saved.value)); {
	case isNumber && c.Fold.Reducer.Reduction != eval.Differing:
		c.Number = n
	case c.Fold.Reducer.Reduction == eval.Summing:
		c.Fault = eval.NotRestored // not a number, or infinite
	case c.Count > 0:
		c.Text = eval.NonNil([]byte(saved.value))
	}
	for _, from := range saved.stretches {
		r.replay(c, from)
	}
	if last := c.LastNode(); last.Tree != nil {
		c.Floor = last.Key()
	}
	if saved.fault == savedNotRestored {
		c.Fault = eval.NotRestored
	} else if saved.fault == eval.CutOffValue.Reason {
		c.Fault = eval.NotRestored // the next run may not salvage
	} else if saved.fault != "" {
		c.Fault = eval.BadValue(saved.fault)
	}
	c.Done = saved.done || c.Fault != nil || !c.Fold.Reducer.WantsMore(&c.Tally)
	return c
}

func (r *restorer) replay(c *eval.Capture, from savedStretch) {
	r.enter(from.tag)
	if r.failed {
		return
	}
	depth := len(r.reader.Levels) - 1
	top, stretches := &r.reader.Levels[depth], c.Stretches
	top.Followers = []stitch.Follower{{
		Into: c, Active: eval.States(from.follower.active), Counters: slices.Clone(from.follower.counters),
	}}
	again := eval.Stretch{
		Frame: top.Frame, Active: top.Followers[0].Active, Counters: from.follower.counters,
		WithAttributes: from.withAttributes, From: from.from, To: from.from.Offset + from.size,
	}
	if from.withAttributes {
		r.reader.FeedAttributes(top.Followers[0], top.Frame)
	}
	if from.size > 0 {
		r.readRange(from.from, from.size)
	}
	c.Stretches = append(slices.Clip(stretches), again)
	for _, l := range r.reader.Levels[depth+1:] {
		r.unclosed, r.tag = append(r.unclosed, l.Frame), -1
	}
	r.reader.Levels[depth] = stitch.Level{Frame: again.Frame}
}

// level rebuilds the Level of an open frame. The frame's own captures are moved from read into the
// frame, and read is updated to point at them.
func (r *restorer) level(f *eval.Frame, saved *savedLevel, read []*eval.Capture) stitch.Level {
	f.MissesRest, f.Through = false, 0
	f.XMLKnown.Store(true)
	f.ResetCaptures()
	l, own := stitch.Level{Frame: f}, saved.own
	for i, fold := range f.State.Folds {
		switch fold.Side {
		case eval.LaterChildren:
			continue
		case eval.EarlierChildren:
			if l.Earlier == nil {
				l.Earlier = make([]*eval.Capture, len(f.Captures))
			}
			l.Earlier[i] = read[own[0]]
		case eval.AllChildren:
			c, from := &f.Captures[i], read[own[0]]
			c.Tally = from.Tally
			c.Done = from.Done
			c.Held = from.Held
			c.Publish()
			read[own[0]] = c
		}
		own = own[1:]
	}
	if len(saved.before) > 0 {
		parent := f.Node().Parent().Tree.Frame
		f.Before = make([]eval.Tally, len(parent.Captures))
		for _, i := range saved.before {
			f.Before[parent.Slot(read[i].Fold)] = read[i].Tally
		}
	}
	return l
}

func restoreFollowers(saved []savedFollower, read []*eval.Capture) (followers []stitch.Follower) {
	for _, c := range saved {
		followers = append(followers, stitch.Follower{
			Into: read[c.capture], Active: eval.States(c.active), Counters: slices.Clone(c.counters),
			Deferred: stitch.Deferral(c.deferred),
		})
	}
	return followers
}

func (r *restorer) restoreState() *walk.State {
	saved := &r.hints.state
	state := &walk.State{Counters: saved.counters}
	loopAt := func(number int64) *eval.Loop {
		if number < 0 {
			return r.Program.Document
		}
		return r.Program.Loops[number]
	}
	for v := range slices.Chunk(saved.elements, 4) {
		state.Elements = append(state.Elements, walk.OpenElement{
			Iterations: int(v[0]), Passes: int(v[1]), Matchers: int(v[2]), Counters: int(v[3]),
		})
	}
	for v := range slices.Chunk(saved.iterations, 4) {
		l, n := loopAt(v[0]), r.Stitcher.Levels[v[3]].Frame.Node()
		state.Iterations = append(state.Iterations, walk.Iteration{
			Node: n, Position: v[2], Serial: r.Walker.NewSerial(), Loop: l, Parent: int(v[1]),
		})
	}
	for v := range slices.Chunk(saved.passes, 3) {
		state.Passes = append(state.Passes, walk.Pass{
			Loop: loopAt(v[0]), Parent: int(v[1]), Position: v[2] >> 1, Matched: v[2]&1 != 0,
		})
	}
	for v := range slices.Chunk(saved.matchers, 3) {
		state.Matchers = append(state.Matchers, walk.Matcher{
			Pass: int(v[0]), Active: eval.States(v[1]), Counters: int(v[2]),
		})
	}
	return state
}
