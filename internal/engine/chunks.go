package engine

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/resume"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Bookmark is a place between two outputs (rows, rejects and warnings) of a
// document, for one map and one choice of table.
type Bookmark struct {
	Offset       int64 // where the next output arises: a record's start, or a parent's end
	Line, Column int
	Skip         int // the outputs that arise there and have been given already
	Warnings     int // how many of those are warnings
	// WarnsDiffer is set if the map's warns may have changed since. Then only rows and rejects are skipped by count.
	WarnsDiffer bool
	// Digest is the document's, if generate-id() needed it, for Input.Digest.
	Digest fingerprint.Digest
	// Hints save time. Without them, or without Input.Reread, the document is read from its start.
	Hints []byte
}

// Chunks divides a table's rows.
type Chunks struct {
	Size int64
	// Next ends a chunk: before the row that would be one too many, before a
	// reject once there are maxChunkRejects, and before an error if the chunk is
	// not empty. Its error stops the run.
	Next func(Bookmark) error
}

// maxChunkRejects bounds a chunk's memory when nearly every record is bad.
const maxChunkRejects = 10_000

// chunker takes the outputs one at a time, drops those before the bookmark, and ends chunks.
type chunker struct {
	*Chunks
	program *eval.Program
	table   int
	from    Bookmark
	digest  fingerprint.Digest
	at      Bookmark // just after the latest output
	// point is the latest place from which a run comes to at. A document that starts at
	// the same offset will not do, since the end of the one before may give outputs there.
	point, lastDocument resume.Point
	rows, rejects       int64
	stopped             bool // by a callback
}

func (r *Runner) runChunks(ctx context.Context, in *Input, out Output) (Stats, error) {
	c := &chunker{Chunks: out.Chunks, program: r.program, table: slices.Index(r.tables, true)}
	c.digest = in.Digest
	if in.From != nil {
		c.from = *in.From
	}
	s := r.start(in, out)
	h, hasHints := resume.DecodeHints(r.program, c.from.Hints)
	// Hints do not hold where a content model stands, nor the keys so far.
	if hasHints && in.Reread != nil && r.options.Schema == nil && !s.restore(ctx, h) {
		s = r.start(in, out)
	}
	s.delivery.chunker = c
	err := s.run(ctx)
	if !c.stopped && errors.Is(err, eval.NotRestored) {
		if c.isPastStart() {
			c.from = c.at
		}
		s, c.at = r.start(in, out), Bookmark{}
		c.point, c.lastDocument = resume.Point{}, resume.Point{}
		s.delivery.chunker = c
		err = s.run(ctx)
	}
	var bad *fault.RecordError
	var failed *fault.DocumentError
	if !c.stopped && c.rows+c.rejects > 0 && (errors.As(err, &bad) || errors.As(err, &failed)) {
		if stop := c.end(); stop != nil {
			err = stop
		}
	}
	return s.delivery.stats, err
}

func (c *chunker) isPastStart() bool {
	switch {
	case c.at.Offset != c.from.Offset:
		return c.at.Offset > c.from.Offset
	case c.from.WarnsDiffer:
		return c.at.Skip-c.at.Warnings >= c.from.Skip-c.from.Warnings
	}
	return c.at.Skip >= c.from.Skip
}

func (c *chunker) deliver(d *delivery, t *task) error {
	out, events := &t.outcome.Loops[c.table], t.outcome.Events
	defer c.passBlock(t.tree.Block)
	if len(out.Ends)+len(events) == 0 {
		return nil
	}
	if t.checkpoint != nil {
		c.point, c.lastDocument = resume.Point{Checkpoint: t.checkpoint, State: t.state}, resume.Point{}
	}
	locator := t.tree.Block.Locator()
	written, end := 0, 0 // the rows in between are due
	flush := func() error {
		rows := out.Encoded[written:end]
		written = end
		if len(rows) == 0 {
			return nil
		}
		return d.Tables[c.table].Rows.Write(rows)
	}
	var err error
	for row := 0; err == nil && (row < len(out.Ends) || len(events) > 0); c.at.Skip++ {
		isRow := len(events) == 0 ||
			row < len(out.Ends) && len(events[0].Marks) > 0 && out.Ends[row] <= events[0].Marks[0].End
		if isRow {
			c.arrive(out.Offsets[row])
		} else {
			c.arrive(events[0].Offset)
		}
		isReject := !isRow && events[0].Kind == walk.Rejection
		isDue := c.isPastStart()
		isFull := isDue && (isRow && c.rows == c.Size || isReject && c.rejects == maxChunkRejects)
		if isFull || !isRow {
			err = flush()
		}
		if isFull && err == nil {
			c.locate(t.tree.Block, &locator)
			err = c.end()
		}
		switch {
		case err != nil:
		case isRow && isDue:
			end = out.Ends[row]
			row = row + 1
			c.rows = c.rows + 1
		case isRow:
			written = out.Ends[row]
			end = out.Ends[row]
			row = row + 1
		case isDue:
			err = d.report(events[0])
			if isReject {
				c.rejects++
			}
			fallthrough
		default:
			events = events[1:]
		}
		if !isRow && !isReject {
			c.at.Warnings++
		}
	}
	c.locate(t.tree.Block, &locator)
	if err == nil {
		err = flush()
	}
	c.stopped = err != nil
	return err
}

// arrive moves to the next output. Inside an entity, offsets may run backwards.
func (c *chunker) arrive(offset int64) {
	if offset > c.at.Offset {
		c.at = Bookmark{Offset: offset}
	}
}

func (c *chunker) locate(b *xmlscan.Block, locator *xmlscan.Locator) {
	at := locator.Locate(int(c.at.Offset - b.Start.Offset))
	c.at.Line, c.at.Column = at.Line, at.Column
	if document, found := resume.DocumentBefore(b, c.at.Offset); found {
		c.point = document
	} else if c.lastDocument.IsDocumentBefore(c.at.Offset) {
		c.point = c.lastDocument
	}
}

// passBlock keeps the start of a block's last document, for the outputs of later blocks.
func (c *chunker) passBlock(b *xmlscan.Block) {
	if document, found := resume.DocumentBefore(b, math.MaxInt64); found {
		c.lastDocument = document
	}
}

// end ends a chunk.
func (c *chunker) end() error {
	next := c.at
	next.Digest = c.digest
	next.Hints = c.point.Hints(c.program)
	c.rows, c.rejects = 0, 0
	return c.Next(next)
}

// restore reports whether it succeeded. If not, the schedule is of no further use.
func (s *schedule) restore(ctx context.Context, h *resume.Hints) bool {
	w := s.worker(0, s.in, s.delivery.Tables)
	parts := resume.Run{
		Program: s.program, Stream: s.stream, Stitcher: s.stitcher,
		Scanner: w.scanner, Walker: w.walker, Text: s.in.Reread,
	}
	s.state = parts.Restore(ctx, h)
	return s.state != nil
}
