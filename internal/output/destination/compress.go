package destination

import (
	"bufio"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	// zstdWindow is what the zstd command uses at its second level. The
	// library's default would cost each table of a folder 16 MB.
	zstdWindow = 1 << 20
	// gzipBuffer gathers the compressor's writes of a few hundred bytes.
	gzipBuffer = 64 << 10
)

// compress returns a writer whose Close completes the stream and leaves w open.
func compress(w io.Writer, suffix string) (io.WriteCloser, error) {
	switch suffix {
	case gzipSuffix:
		buffer := bufio.NewWriterSize(w, gzipBuffer)
		return bufferedGzip{gzip.NewWriter(buffer), buffer}, nil
	case zstdSuffix:
		// Without goroutines of its own, an aborted stream needs no closing.
		return zstd.NewWriter(w, zstd.WithWindowSize(zstdWindow), zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	}
	return uncompressed{w}, nil
}

type bufferedGzip struct {
	*gzip.Writer
	buffer *bufio.Writer
}

func (g bufferedGzip) Close() error {
	if err := g.Writer.Close(); err != nil {
		return err
	}
	return g.buffer.Flush()
}

type uncompressed struct{ io.Writer }

func (uncompressed) Close() error { return nil }
