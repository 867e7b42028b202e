package xmlscan

import (
	gocontext "context"
	"iter"
	"sync"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// Blocks runs all three stages. Each block is valid until the next. The last one
// has Last set, and Err if the document is faulty. After the first block, each of
// the helpers reads and scans ahead on a goroutine of its own.
func (s *Stream) Blocks(ctx gocontext.Context, with *Scanner, helpers ...*Scanner) iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		accept := func(b *Block) (more bool) {
			if b != nil {
				b = s.Accept(with, b)
			}
			if b == nil {
				return true
			}
			defer s.Release(b)
			return yield(b) && !b.Last
		}
		for first := true; first || len(helpers) == 0; first = false {
			if b, _ := s.Read(ctx, with); !accept(b) {
				return
			}
		}
		queue, stop := s.scanAhead(ctx, helpers)
		defer stop()
		for scanned := range queue {
			next := <-scanned
			if next.panicked != nil {
				yield(&Block{Last: true, Err: ReadError(s.location, next.panicked)})
				return
			}
			if !accept(next.block) {
				return
			}
		}
	}
}

type scanResult struct {
	block    *Block
	panicked error
}

// scanAhead returns a channel for each further block, in order.
func (s *Stream) scanAhead(ctx gocontext.Context, helpers []*Scanner) (_ <-chan chan scanResult, stop func()) {
	// The end of ctx reaches the caller as a block with a read error, so only stop ends the helpers.
	ctx, cancel := gocontext.WithCancel(ctx)
	queue, stopping := make(chan chan scanResult, 2*len(helpers)), make(chan struct{})
	var reading sync.Mutex
	var ended bool
	read := func(with *Scanner, scanned chan scanResult) (b *Block, ok bool) {
		reading.Lock()
		defer reading.Unlock()
		if ended {
			return nil, false
		}
		select {
		case queue <- scanned:
			b, ended = s.Read(ctx, with)
			return b, true
		case <-stopping:
			return nil, false
		}
	}
	var working sync.WaitGroup
	for _, scanner := range helpers {
		working.Go(func() {
			for more := true; more; {
				scanned := make(chan scanResult, 1)
				var b *Block
				err := fault.Catch(func() error {
					if b, more = read(scanner, scanned); b != nil {
						s.Prescan(scanner, b)
					}
					return nil
				})
				scanned <- scanResult{b, err}
				more = more && err == nil
			}
		})
	}
	return queue, func() {
		close(stopping)
		cancel()
		working.Wait()
	}
}

// NewHelpers returns the helpers with which Blocks uses so many cores.
func NewHelpers(o Options, cores int) (helpers []*Scanner) {
	for cores > 1 && len(helpers) < cores {
		helpers = append(helpers, NewScanner(o))
	}
	return helpers
}
