package destination

import (
	"bufio"
	"encoding/binary"
	"io"
	"runtime"

	"github.com/klauspost/compress/zstd"

	"github.com/xmlrows/xmlrows/internal/output/deflate"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

const (
	// zstdWindow is what the zstd command uses at its second level. The
	// library's default would cost each table of a folder 16 MB.
	zstdWindow = 1 << 20
	// maxZstdWorkers, at some 5 MB each, keep up with the rest of a conversion.
	maxZstdWorkers = 4

	// gzipHeader says DEFLATE, with no name, time or system (RFC 1952).
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
)

// compress returns a writer whose Close completes the stream and leaves w open.
func (d *Destination) compress(w io.Writer, suffix string, files int) (io.WriteCloser, error) {
	switch suffix {
	case gzipSuffix:
		// The buffer holds back the header, so an early failure writes nothing.
		buffer := bufio.NewWriter(w)
		_, err := buffer.WriteString(gzipHeader)
		return gzipWriter{d.gzip.NewWriter(buffer, deflate.Default), buffer}, err
	case zstdSuffix:
		if files > maxZstdStreams {
			file := d.zstd.newFile(w)
			d.discards = append(d.discards, file.pieces.waiting.Close)
			return file, nil
		}
		// Workers write in the background, where a full pipe would hold up Abort.
		workers := 1
		if file, ok := w.(*atomicfile.File); ok && !file.InPlace() && files == 1 {
			workers = min(runtime.GOMAXPROCS(0), maxZstdWorkers)
		}
		encoder, err := newZstdEncoder(w, workers)
		if err != nil {
			return nil, err
		}
		// Reset ends the workers without making a cut-off stream look complete.
		d.discards = append(d.discards, func() error { encoder.Reset(nil); return nil })
		return encoder, nil
	}
	return uncompressed{w}, nil
}

func newZstdEncoder(w io.Writer, workers int) (*zstd.Encoder, error) {
	return zstd.NewWriter(w, zstd.WithWindowSize(zstdWindow), zstd.WithZeroFrames(true),
		zstd.WithEncoderConcurrency(workers), zstd.WithConcurrentBlocks(true))
}

type gzipWriter struct {
	*deflate.Writer
	buffer *bufio.Writer
}

func (g gzipWriter) Close() error {
	if err := g.Flush(); err != nil {
		return err
	}
	trailer := binary.LittleEndian.AppendUint32([]byte(deflate.End), g.CRC)
	if _, err := g.buffer.Write(binary.LittleEndian.AppendUint32(trailer, uint32(g.Size))); err != nil {
		return err
	}
	return g.buffer.Flush()
}

type uncompressed struct{ io.Writer }

func (uncompressed) Close() error { return nil }
