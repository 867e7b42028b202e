package outline

import (
	"context"
	"iter"
	"sync"

	"github.com/xmlrows/xmlrows/internal/xmlscan"
)

// maxScanners is where counting, which one core does, sets the pace.
const maxScanners = 4

// blocks yields the stream's blocks, each valid until the next. After the
// first, they are scanned ahead on other cores.
func (s *Survey) blocks(ctx context.Context) iter.Seq[*xmlscan.Block] {
	return func(yield func(*xmlscan.Block) bool) {
		accept := func(b *xmlscan.Block) (more bool) {
			if b != nil {
				b = s.stream.Accept(s.scanner, b)
			}
			if b == nil {
				return true
			}
			defer s.stream.Release(b)
			return yield(b) && !b.Last
		}
		for first := true; first || len(s.helpers) == 0; first = false {
			if b, _ := s.stream.Read(ctx); !accept(b) {
				return
			}
		}
		queue, stop := s.scanAhead(ctx)
		defer stop()
		for accept(<-<-queue) { //nolint:revive // accept does the work
		}
	}
}

// scanAhead returns a channel for each further block, in order.
func (s *Survey) scanAhead(ctx context.Context) (_ <-chan chan *xmlscan.Block, stop func()) {
	// The end of ctx reaches the caller as a block with a read error, so only stop ends the helpers.
	ctx, cancel := context.WithCancel(ctx)
	queue, stopping := make(chan chan *xmlscan.Block, len(s.helpers)), make(chan struct{})
	var reading sync.Mutex
	var ended bool
	read := func(scanned chan *xmlscan.Block) (b *xmlscan.Block, ok bool) {
		reading.Lock()
		defer reading.Unlock()
		if ended {
			return nil, false
		}
		select {
		case queue <- scanned:
			b, ended = s.stream.Read(ctx)
			return b, true
		case <-stopping:
			return nil, false
		}
	}
	var helpers sync.WaitGroup
	for _, scanner := range s.helpers {
		helpers.Go(func() {
			for {
				scanned := make(chan *xmlscan.Block, 1)
				b, ok := read(scanned)
				if !ok {
					return
				}
				if b != nil {
					s.stream.Prescan(scanner, b)
				}
				scanned <- b
			}
		})
	}
	return queue, func() {
		close(stopping)
		cancel()
		helpers.Wait()
	}
}
