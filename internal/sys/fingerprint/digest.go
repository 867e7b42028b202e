package fingerprint

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
	"github.com/xmlrows/xmlrows/internal/fault"
	"golang.org/x/sync/errgroup"
)

// A Digest stands for every byte of a text. It is the sum of the XXH64 of the text's pieces, each
// seeded with its number, so cores can share the work. Zero means that none has been taken.
//
// Users keep keys that are made of digests, so the way of taking one must stay as it is.
type Digest uint64

// pieceSize fits in a core's cache.
const pieceSize = 256 << 10

func asDigest(sum uint64) Digest { return Digest(max(sum, 1)) }

// A Digester takes the digest of what is written to it. The zero value is ready.
type Digester struct {
	piece xxhash.Digest
	size  int64
	sum   uint64 // of the full pieces
}

func (d *Digester) Write(text []byte) (int, error) {
	for rest := text; len(rest) > 0; {
		filled := int(d.size % pieceSize)
		if filled == 0 {
			d.piece.ResetWithSeed(uint64(d.size / pieceSize))
		}
		n, _ := d.piece.Write(rest[:min(len(rest), pieceSize-filled)]) // a hash never fails
		rest = rest[n:]
		d.size += int64(n)
		if filled+n == pieceSize {
			d.sum += d.piece.Sum64()
		}
	}
	return len(text), nil
}

// Digest returns the digest of the text so far.
func (d *Digester) Digest() Digest {
	if d.size%pieceSize == 0 {
		return asDigest(d.sum)
	}
	return asDigest(d.sum + d.piece.Sum64())
}

var pieceBuffers = sync.Pool{New: func() any { return new([pieceSize]byte) }}

// DigestAt takes the digest of a stored text, on up to jobs cores.
func DigestAt(ctx context.Context, text io.ReaderAt, size int64, jobs int) (Digest, error) {
	var next atomic.Int64
	var sum atomic.Uint64
	pieces := (size + pieceSize - 1) / pieceSize
	work := func() error {
		buffer := pieceBuffers.Get().(*[pieceSize]byte)
		defer pieceBuffers.Put(buffer)
		var hash xxhash.Digest
		for i := next.Add(1) - 1; i < pieces && ctx.Err() == nil; i = next.Add(1) - 1 {
			n, err := text.ReadAt(buffer[:min(pieceSize, size-i*pieceSize)], i*pieceSize)
			if err != nil && !errors.Is(err, io.EOF) {
				return err
			}
			hash.ResetWithSeed(uint64(i))
			_, _ = hash.Write(buffer[:n]) // a hash never fails
			sum.Add(hash.Sum64())
		}
		return ctx.Err()
	}
	var helpers errgroup.Group
	for range min(int64(jobs), pieces) - 1 {
		helpers.Go(func() error { return fault.Catch(work) })
	}
	err := fault.Catch(work)
	if failed := helpers.Wait(); err == nil {
		err = failed
	}
	return asDigest(sum.Load()), err
}
