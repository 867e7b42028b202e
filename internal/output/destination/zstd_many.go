package destination

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"

	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

const (
	// maxZstdStreams encoders, at some 2.5 MB each, serve the tables that grow first.
	maxZstdStreams = 16
	// zstdPieceBytes of a table are gathered before it asks for an encoder or waits on disk.
	zstdPieceBytes = 32 << 10
)

// zstdGroup shares a few encoders between many files. A file that gets none waits in a
// temporary file and is compressed on Close, so that each is one frame, which every reader takes.
type zstdGroup struct {
	streams int
	spare   *zstd.Encoder
	scratch []byte
}

// zstdFile is one file of a group.
type zstdFile struct {
	*bufio.Writer
	pieces zstdPieces
}

// zstdPieces takes what a zstdFile has gathered.
type zstdPieces struct {
	group   *zstdGroup
	w       io.Writer
	encoder *zstd.Encoder
	waiting spool.Buffer
}

func (g *zstdGroup) newFile(w io.Writer) *zstdFile {
	f := &zstdFile{pieces: zstdPieces{group: g, w: w, waiting: spool.Buffer{MaxMemory: zstdPieceBytes}}}
	f.Writer = bufio.NewWriterSize(&f.pieces, zstdPieceBytes)
	return f
}

func (p *zstdPieces) Write(piece []byte) (n int, err error) {
	g := p.group
	if p.encoder == nil && g.streams < maxZstdStreams {
		g.streams++
		if p.encoder, err = newZstdEncoder(p.w, 1); err != nil {
			return 0, err
		}
	}
	if p.encoder != nil {
		return p.encoder.Write(piece)
	}
	g.scratch = s2.Encode(g.scratch[:cap(g.scratch)], piece) //nolint:staticcheck // see xmlscan's backlog
	return len(piece), p.waiting.Add(0, g.scratch)
}

// Close completes the stream.
func (f *zstdFile) Close() error {
	if f.pieces.encoder == nil {
		if err := f.pieces.catchUp(); err != nil {
			return err
		}
	}
	return errors.Join(f.Flush(), f.pieces.encoder.Close())
}

// catchUp borrows the group's spare encoder, and gives it what has waited.
func (p *zstdPieces) catchUp() (err error) {
	g := p.group
	if g.spare != nil {
		g.spare.Reset(p.w)
	} else if g.spare, err = newZstdEncoder(p.w, 1); err != nil {
		return err
	}
	p.encoder = g.spare
	return p.waiting.Drain(func(_ int, piece []byte) (err error) {
		if g.scratch, err = s2.Decode(g.scratch[:cap(g.scratch)], piece); err == nil {
			_, err = p.encoder.Write(g.scratch)
		}
		return err
	})
}
