package deflate

import (
	"bytes"
	"compress/flate"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"testing"
)

func TestJoinedStreamsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var plain, compressed bytes.Buffer
	var crc uint32
	for i, size := range []int{0, 1, blockBytes - 1, blockBytes, (maxPending+3)*blockBytes + 7} {
		w := NewWriter(&compressed, []*Level{Fastest, Default}[i%2])
		for size > 0 {
			part := make([]byte, 1+random.IntN(min(size, 3*blockBytes)))
			for i := range part {
				part[i] = 'a' + byte(random.IntN(4))
			}
			if n, err := io.MultiWriter(w, &plain).Write(part); n != len(part) || err != nil {
				t.Fatal(n, err)
			}
			if size -= len(part); len(w.group.pending) > maxPending {
				t.Errorf("%d blocks are held", len(w.group.pending))
			}
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		if crc = JoinCRC(crc, w); crc != crc32.ChecksumIEEE(plain.Bytes()) {
			t.Errorf("wrong CRC after stream %d", i)
		}
	}
	compressed.WriteString(End)
	got, err := io.ReadAll(flate.NewReader(&compressed))
	if err != nil || !bytes.Equal(got, plain.Bytes()) {
		t.Errorf("read %d of %d bytes: %v", len(got), plain.Len(), err)
	}
}

func TestWriteErrorIsReturned(t *testing.T) {
	reader, closed := io.Pipe()
	_ = reader.Close()
	w := NewWriter(closed, Fastest)
	_, err := w.Write(make([]byte, (maxPending+2)*blockBytes))
	if flushErr := w.Flush(); !errors.Is(err, io.ErrClosedPipe) || !errors.Is(flushErr, io.ErrClosedPipe) {
		t.Errorf("Write: %v; Flush: %v", err, flushErr)
	}
}
