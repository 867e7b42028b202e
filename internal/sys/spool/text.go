package spool

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/s2"
)

const (
	// textInMemory spares most documents a temporary file.
	textInMemory = 4 << 20
	// Two cores compress faster than a pipe or a decompressor gives, in about 2 MB.
	textBlock       = 256 << 10
	textCompressors = 2
)

// Text keeps what is written to it, to be read once. A long text goes to a
// temporary file, compressed. The zero value is ready.
type Text struct {
	head []byte
	file *File
	tail *s2.Writer
}

func (t *Text) Write(p []byte) (int, error) {
	if t.file == nil && len(t.head)+len(p) <= textInMemory {
		t.head = append(t.head, p...)
		return len(p), nil
	}
	if t.file == nil {
		file, err := TempFile()
		if err != nil {
			return 0, err
		}
		t.file = file
		t.tail = s2.NewWriter(file, s2.WriterBlockSize(textBlock), s2.WriterConcurrency(textCompressors))
	}
	return t.tail.Write(p)
}

// Reader ends the writing and returns the text.
func (t *Text) Reader() (io.Reader, error) {
	head := bytes.NewReader(t.head)
	t.head = nil // to be freed once it has been read
	if t.file == nil {
		return head, nil
	}
	tail := s2.NewReader(io.NewSectionReader(t.file, 0, 1<<63-1), s2.ReaderMaxBlockSize(textBlock))
	return io.MultiReader(head, tail), t.tail.Close()
}

// Close deletes the temporary file, if there is one.
func (t *Text) Close() {
	if t.file != nil {
		_ = t.tail.Close() // its content is no longer wanted
		_ = t.file.Close()
	}
}
