package split

import (
	"context"
	"iter"
	"sync"

	"github.com/xmlrows/xmlrows/internal/xmlscan"
)

// scanAhead is stream.Blocks, with several goroutines reading and scanning ahead.
// It also ends, without a last block, if ctx does.
func scanAhead(ctx context.Context, stream *xmlscan.Stream, options xmlscan.Options, jobs int) iter.Seq[*xmlscan.Block] {
	if jobs <= 1 {
		return stream.Blocks(ctx, xmlscan.NewScanner(options))
	}
	return func(yield func(*xmlscan.Block) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		r := &blockReader{stream: stream, queue: make(chan chan *xmlscan.Block, 2*jobs)}
		for range jobs {
			workers.Go(func() {
				scanner := xmlscan.NewScanner(options)
				for b, scanned := r.next(ctx); b != nil; b, scanned = r.next(ctx) {
					stream.Prescan(scanner, b)
					scanned <- b
				}
			})
		}
		scanner := xmlscan.NewScanner(options)
		for more := true; more; {
			select {
			case <-ctx.Done():
				return
			case scanned := <-r.queue:
				if b := stream.Accept(scanner, <-scanned); b != nil {
					more = yield(b) && !b.Last
					stream.Release(b)
				}
			}
		}
	}
}

// blockReader hands out a stream's blocks, and queues in order where each is to be handed back.
type blockReader struct {
	mutex  sync.Mutex
	stream *xmlscan.Stream
	queue  chan chan *xmlscan.Block
	ended  bool
}

// next returns nil at the end.
func (r *blockReader) next(ctx context.Context) (b *xmlscan.Block, scanned chan *xmlscan.Block) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for b == nil {
		if r.ended {
			return nil, nil
		}
		b, r.ended = r.stream.Read(ctx)
	}
	scanned = make(chan *xmlscan.Block, 1)
	select {
	case r.queue <- scanned:
		return b, scanned
	case <-ctx.Done():
		r.ended = true
		return nil, nil
	}
}
