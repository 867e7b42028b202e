package chunk

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/input/csvinput"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// maxWarnings of one chunk are enough to see what they have in common.
const maxWarnings = 100

// A pass gathers chunks from the documents of a file. It is the table that the engine writes to.
type pass struct {
	file      *os.File
	watch     *fingerprint.Watch
	give      func(*Chunk) error
	blockSize int64
	limits    []output.Limit

	at fileCursor // its member is the document being read
	// startedAs is the identity in the cursor that it started from, until a chunk is delivered.
	startedAs int64
	isCSV     bool
	view      *csvinput.View // or nil
	chunk     Chunk
	packed    []byte
	counts    convert.Stats
	// held is set while the chunk has the last rows of an earlier member of an
	// archive: only a later row, or the end, tells whether it is the last.
	held bool
}

func (r *Reader) read(ctx context.Context, file *os.File, token string, justOne bool, give func(*Chunk) error) error {
	p := &r.pass
	*p = pass{file: file, give: give, packed: p.packed[:0], chunk: Chunk{width: len(r.config.Table.Columns), cells: p.chunk.cells[:0]}}
	p.limits = r.limits
	from, err := p.start(token, r)
	if err != nil {
		return err
	}
	if from.mayFollowRecord {
		from.mayFollowRecord = r.hasNoRecordLeft(ctx, file, token)
	}
	if p.at = from; from.kind == atEnd {
		return p.deliver(from)
	}

	if token == "" {
		p.chunk.Warnings = slices.Clone(r.config.Job.Map.Warnings)
	}
	p.counts = convert.NewStats(r.config.Job.Map)
	runner, options := r.full, r.config.Job.Input
	options.Context, p.at.member = ctx, 0
	options.Cores = r.config.Job.Jobs
	options.AsVersion1 = from.beganAtVersion1
	for d, err := range input.Documents(file.Name(), io.NewSectionReader(p.watch, 0, p.watch.Size()), options) {
		if err == nil && p.at.member >= from.member {
			if p.at.member > from.member {
				p.at = p.memberStart()
			}
			// A large chunk, or the way to one in a stream, is worth every core.
			const largeChunk = 10_000
			runner = r.full
			if p.blockSize = xmlscan.DefaultBlockSize; justOne && d.Reread != nil && r.config.Size <= largeChunk {
				runner, p.blockSize = r.small, smallBlock
			}
			err = p.document(ctx, runner, &r.config, d)
		}
		if err != nil {
			return cmp.Or(ctx.Err(), p.release(), p.checkFile(), err)
		}
		p.at.member++
	}
	// Only a pass over the whole file knows what never matched, and has met every blemish.
	if job := r.config.Job; token == "" && job.Map.WarnUnmatched {
		job.Tables = []convert.Table{{Table: r.config.Table}}
		for _, unmatched := range job.Unmatched(p.counts, runner.SeenPaths) {
			p.chunk.Warnings = append(p.chunk.Warnings, unmatched.String())
		}
	}
	if token == "" {
		for _, blemish := range p.counts.Blemishes {
			p.chunk.Warnings = append(p.chunk.Warnings, "read despite a blemish: "+blemish.String())
		}
	}
	end := fileCursor{file: from.file, identity: from.identity, ready: from.ready, kind: atEnd}
	end.mark.Line, end.mark.Column = p.at.mark.Line, p.at.mark.Column
	return p.deliver(end)
}

// start returns the cursor that a token stands for, if it is one for this file and map.
func (p *pass) start(token string, r *Reader) (c fileCursor, err error) {
	info, err := p.file.Stat()
	if err != nil {
		return c, err
	}
	p.watch = fingerprint.NewWatch(p.file, info)
	p.at.identity, p.at.ready = r.identity.forFile(p.file.Name()), r.identity.ready
	p.startedAs = p.at.identity
	if p.at.file, err = fingerprint.Take(p.file, info); err != nil || token == "" {
		return p.memberStart(), err
	}
	if c, err = parseCursor(token); err == nil {
		if p.startedAs = c.identity; c.identity != p.at.identity {
			if carried, ok := r.carryOver(c, p.file.Name()); ok {
				c = carried
				c.identity = p.at.identity
			}
		}
		c.ready = p.at.ready
		err = c.fits(p.at)
	}
	if err != nil {
		return c, fmt.Errorf("%s: %w", p.file.Name(), err)
	}
	return c, nil
}

func (p *pass) checkFile() error {
	if err := p.watch.Check(); err != nil {
		return fmt.Errorf("%s: %w", p.file.Name(), err)
	}
	return nil
}

func (p *pass) memberStart() fileCursor {
	return fileCursor{
		file: p.at.file, identity: p.at.identity, ready: p.at.ready, beganAtVersion1: p.at.beganAtVersion1,
		member: p.at.member, mark: engine.Bookmark{Line: 1, Column: 1},
	}
}

// document reads d from p.at on, and leaves the line and column of its end there.
func (p *pass) document(ctx context.Context, runner *convert.Runner, s *Config, d input.Document) error {
	if s.Job.Admit != nil {
		if err := s.Job.Admit(&d); err != nil {
			return err
		}
	}
	in := engine.Input{
		Name: d.Name, Index: int(p.at.member), Reader: d.Reader, Reread: d.Reread, FitsLabel: d.FitsLabel,
	}
	in.IsMislabelled = d.IsMislabelled
	in.Digest = p.at.mark.Digest
	in.KeysLackDigest = p.at.beganAtVersion1
	end := lineCounter{line: 1, column: 1}
	p.isCSV = d.CSV != nil
	if p.view, _ = d.Reread.(*csvinput.View); p.view != nil {
		p.view.Remember(p.at.csvPlace)
		in.Reader = io.NewSectionReader(p.view, 0, math.MaxInt64) // so that it learns the places
	} else if d.Reread == nil {
		in.Reader = io.TeeReader(d.Reader, &end)
	}
	if from := p.at.mark; p.at.kind == inMember {
		in.From = &from
	}
	out := engine.Output{
		Tables: make([]engine.Table, len(s.Job.Map.Loops)),
		Reject: p.reject, Warn: p.warn, Chunks: &engine.Chunks{Size: s.Size, Next: p.next},
	}
	out.Tables[s.Table.Loop].Rows = p
	counts, err := runner.Run(ctx, in, out)
	if err != nil && p.isCSV {
		return convert.InCSVTerms(err)
	} else if err != nil {
		return err
	}

	p.counts.AddDocument(d.Name, counts)
	if last := p.at.mark; d.Reread != nil {
		end = lineCounter{last.Line, last.Column}
		_, err = io.Copy(&end, io.NewSectionReader(d.Reread, last.Offset, math.MaxInt64-last.Offset))
	}
	if p.at.mark.Line, p.at.mark.Column = end.line, end.column; p.isCSV {
		p.at.mark.Column = 1
	}
	p.held = len(p.packed)+len(p.chunk.Rejected) > 0
	return err
}

func (p *pass) NewEncoder() output.Encoder { return output.LimitedPacker{Of: p.limits} }

func (p *pass) Write(rows []byte) error {
	if err := p.release(); err != nil {
		return err
	}
	p.packed = append(p.packed, rows...)
	return nil
}

func (p *pass) reject(e *fault.RecordError) error {
	if err := p.release(); err != nil {
		return err
	}
	if p.isCSV {
		convert.RecordInCSVTerms(e)
	}
	p.chunk.Rejected = append(p.chunk.Rejected, e)
	return nil
}

func (p *pass) warn(e *fault.RecordError) {
	if p.isCSV {
		convert.RecordInCSVTerms(e)
	}
	if n := len(p.chunk.Warnings); n < maxWarnings {
		p.chunk.Warnings = append(p.chunk.Warnings, e.Error())
	} else if n == maxWarnings {
		p.chunk.Warnings = append(p.chunk.Warnings, "and more in the same chunk")
	}
}

// release delivers a held chunk, now that it is known not to be the last.
func (p *pass) release() error {
	if !p.held {
		return nil
	}
	p.held = false
	return p.deliver(p.memberStart())
}

func (p *pass) next(mark engine.Bookmark) error {
	if p.held { // the engine's own chunk has nothing but warnings
		return nil
	}
	// Only a fault ends a chunk where it began. The earlier run stopped there too, and had given this record.
	if p.at.mayFollowRecord && mark.Offset == p.at.mark.Offset {
		return nil
	}
	p.at.mayFollowRecord = false
	if p.at.kind, p.at.mark = inMember, mark; p.view != nil {
		// The engine resumes at the start of a block, and may look at the row before that.
		if place := p.view.Before(mark.Offset - p.blockSize - smallBlock); place.XML > p.at.csvPlace.XML {
			p.at.csvPlace = place
		}
	}
	return p.deliver(p.at)
}

func (p *pass) deliver(next fileCursor) error {
	if err := p.checkFile(); err != nil {
		return err
	}
	c := &p.chunk
	c.Cursor, c.Line, c.Column, c.EOF = next.token(), next.mark.Line, next.mark.Column, next.kind == atEnd
	if p.isCSV {
		c.Column = 1
	}
	for rest := p.packed; len(rest) > 0; {
		n := len(c.cells)
		c.cells = slices.Grow(c.cells, c.width)[:n+c.width]
		rest = output.Unpack(rest, c.cells[n:])
	}
	if err := p.give(c); err != nil {
		return err
	}
	p.packed, *c = p.packed[:0], Chunk{width: c.width, cells: c.cells[:0]}
	return nil
}

// A lineCounter moves past the text that is written to it.
type lineCounter struct{ line, column int }

func (p *lineCounter) Write(text []byte) (int, error) {
	p.line, p.column = p.line+bytes.Count(text, []byte("\n")), p.column+len(text)
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p.column = len(text) - last
	}
	return len(text), nil
}
