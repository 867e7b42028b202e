// Package fingerprint tells whether a file is still the one that it was, at a
// cost that does not grow with the file.
//
// Cursors hold fingerprints. Changing how one is taken needs a new cursor version.
package fingerprint

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
)

const (
	// wholeLimit is what can be read and summed in about a millisecond.
	wholeLimit = 4 << 20
	// A larger file's samples take some 20 microseconds.
	samples    = 16
	sampleSize = 1 << 10
)

// Print stands for a file's content. Equal files up to 4 MiB have equal prints;
// larger ones must also have the same modification time.
type Print struct {
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"` // in nanoseconds since 1970; 0 for a file that was summed whole
	Sum      uint32 `json:"sum"`
}

// Take returns the print of a regular file, of which info is the current state.
func Take(file *os.File, info fs.FileInfo) (Print, error) {
	p := Print{Size: info.Size()}
	pieces, length, step := int64(1), p.Size, int64(0)
	if p.Size > wholeLimit {
		p.Modified = info.ModTime().UnixNano()
		pieces, length, step = samples, sampleSize, p.Size-sampleSize
	}
	var err error
	p.Sum, err = sumPieces(file, pieces, length, step)
	return p, err
}

// sumPieces sums evenly spaced pieces of a file, of which the last sample would start at span.
func sumPieces(file io.ReaderAt, pieces, length, span int64) (uint32, error) {
	sum, buffer := crc32.NewIEEE(), make([]byte, min(length+1, 64<<10))
	for i := range pieces {
		if _, err := io.CopyBuffer(sum, io.NewSectionReader(file, span*i/(samples-1), length), buffer); err != nil {
			return 0, err
		}
	}
	return sum.Sum32(), nil
}

// Unchanged reports whether two looks at a file show no sign of a write between them.
func Unchanged(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// ErrChanged means that a file was written to while it was being read.
var ErrChanged = errors.New("the file changed while it was being read")

// Check returns ErrChanged if the open file is no longer as info has it.
func Check(file *os.File, info fs.FileInfo) error {
	now, err := file.Stat()
	if err == nil && !Unchanged(info, now) {
		return fmt.Errorf("%s: %w", file.Name(), ErrChanged)
	}
	return err
}
