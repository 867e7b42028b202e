package blockwise

import (
	"bytes"
	"io"
	"sync"
)

const bufferSize = 128 << 10

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// A queue holds bytes in pooled buffers, and frees each as soon as it has been read.
// Unlike a slice that grows, it leaves no garbage.
type queue struct {
	parts [][]byte // each the start of a buffer
	given int      // of parts[0]
	size  int      // of all that is unread
}

// readOnce adds the result of one Read of at most limit bytes.
func (q *queue) readOnce(r io.Reader, limit int) (n int, err error) {
	last := len(q.parts) - 1
	if last < 0 || len(q.parts[last]) == bufferSize {
		q.parts = append(q.parts, buffers.Get().(*[bufferSize]byte)[:0])
		last++
	}
	part := q.parts[last]
	n, err = r.Read(part[len(part):min(len(part)+limit, bufferSize)])
	q.parts[last] = part[:len(part)+n]
	q.size += n
	return n, err
}

// copy adds the next n bytes of r.
func (q *queue) copy(r io.Reader, n int) error {
	for n > 0 {
		read, err := q.readOnce(r, n)
		if n -= read; n > 0 && err != nil {
			return unexpected(err)
		}
	}
	return nil
}

func (q *queue) add(data []byte) {
	_ = q.copy(bytes.NewReader(data), len(data)) // it has that many
}

// take moves some bytes to p. The queue must not be empty.
func (q *queue) take(p []byte) int {
	n := copy(p, q.parts[0][q.given:])
	q.size -= n
	if q.given += n; q.given == len(q.parts[0]) {
		buffers.Put((*[bufferSize]byte)(q.parts[0][:bufferSize]))
		q.parts[0] = nil
		q.parts, q.given = q.parts[1:], 0
	}
	return n
}
