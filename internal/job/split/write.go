package split

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/xmlrows/xmlrows/internal/fault"
	"golang.org/x/sync/errgroup"
)

// copySize makes system calls rare and stays in the processor's cache.
const copySize = 256 << 10

// writeParts writes the parts on several goroutines, each with its own copy of c.
func writeParts(ctx context.Context, parts plan, c copier, jobs int) error {
	type numbered struct {
		part
		number int64
	}
	queue := make(chan numbered, jobs)
	group, ctx := errgroup.WithContext(ctx)
	start := func(work func() error) { group.Go(func() error { return fault.Catch(work) }) }
	for range jobs {
		c := c
		start(func() error {
			c.pieces, c.labels = &indexReader{index: parts.index}, &indexReader{index: c.declarations.later}
			for next := range queue {
				if err := c.write(ctx, next.part, next.number); err != nil {
					return err
				}
			}
			return nil
		})
	}
	start(func() error {
		defer close(queue)
		var number int64
		return parts.each(func(p part) error {
			number++
			select {
			case queue <- numbered{p, number}:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	return group.Wait()
}

// copier puts parts together from stretches of the document.
type copier struct {
	text         *rereadable
	declarations declarations
	out          *partFolder

	pieces, labels *indexReader
	file           *os.File
	buffer         []byte
	err            error // the first; after it nothing is read or written
}

func (c *copier) write(ctx context.Context, p part, number int64) (err error) {
	if c.file, err = c.out.create(number); err != nil {
		return err
	}
	if c.buffer == nil {
		c.buffer = make([]byte, 0, copySize)
	}
	c.copyBefore(ctx, p.from.open, p.from.offset)
	c.copy(ctx, p.from.offset, p.to.offset)
	if p.to.afterText {
		c.buffer = append(c.buffer, textBreak...)
	}
	for a := p.to.open; a != nil; a = a.parent {
		c.copyPieces(ctx, a, p.to.offset, exhausted)
	}
	c.flush(ctx)
	c.fail(c.out.describe(c.file.Close()))
	return c.err
}

// copyBefore copies the pieces of a and its ancestors that precede an offset.
func (c *copier) copyBefore(ctx context.Context, a *ancestor, offset int64) {
	if a != nil {
		c.copyBefore(ctx, a.parent, offset)
		c.copyPieces(ctx, a, 0, offset)
	}
}

func (c *copier) copyPieces(ctx context.Context, a *ancestor, from, to int64) {
	c.fail(c.pieces.pieces(a.firstPiece, func(piece entry) bool {
		if piece.from >= from && piece.to <= to {
			c.copy(ctx, piece.from, piece.to)
			if piece.flags&endsInText != 0 {
				c.buffer = append(c.buffer, textBreak...)
			}
		}
		return piece.to <= to && c.err == nil
	}))
}

func (c *copier) copy(ctx context.Context, from, to int64) {
	if d := c.declarations; from < d.to && from < to {
		c.copyAsIs(ctx, from, d.from)
		c.buffer, from = append(c.buffer, partEncoding...), d.to
	}
	c.copyAsIs(ctx, from, to)
}

func (c *copier) copyAsIs(ctx context.Context, from, to int64) {
	for from < to && c.err == nil {
		held := len(c.buffer)
		if held >= copySize {
			c.flush(ctx)
			continue
		}
		room := c.buffer[held : held+int(min(int64(copySize-held), to-from))]
		if n, err := c.text.stored.ReadAt(room, from); errors.Is(err, io.EOF) && n < len(room) {
			c.fail(fmt.Errorf("%s changed while it was being split", c.text.name))
		} else if n < len(room) {
			c.fail(err)
		}
		c.blankLabels(room, from)
		c.buffer, from = c.buffer[:held+len(room)], from+int64(len(room))
	}
}

func (c *copier) flush(ctx context.Context) {
	if c.fail(ctx.Err()); c.err == nil {
		_, err := c.file.Write(c.buffer)
		c.fail(c.out.describe(err))
	}
	c.buffer = c.buffer[:0]
}

func (c *copier) fail(err error) { c.err = cmp.Or(c.err, err) }
