package xmlscan

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/s2"

	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// deferredBlock is what it takes to read and scan an accepted block again.
type deferredBlock struct {
	from      context
	start     Location
	sequence  int
	size      int
	ending    ending
	last      bool
	err       *Error
	checksum  uint32
	blemishes Blemishes
	breaches  []Breach
	// Where its compressed bytes lie in the temporary file, if there is one.
	storedAt   int64
	storedSize int
}

// backlog holds blocks that have to wait. They are read again from the input if
// that is possible, and otherwise from an unlinked temporary file.
type backlog struct {
	reread         io.ReaderAt
	file           *spool.File
	fileSize       int64
	waiting, again []*deferredBlock
	packed, buffer []byte // for Defer and for Read, which may run at once
}

func (s *backlog) reset(reread io.ReaderAt) {
	if s.file != nil {
		_ = s.file.Close() // it was only ever read by us
	}
	*s = backlog{reread: reread}
}

func checksum(b []byte) uint32 { return crc32.ChecksumIEEE(b) }

// Defer releases an accepted block, to be read again after Rewind. Blocks are
// deferred in order, in the stage of Accept.
func (s *Stream) Defer(b *Block) error {
	defer s.Release(b)
	entry := b.deferred
	if entry == nil {
		entry = &deferredBlock{
			from: b.from, start: b.Start, sequence: b.Sequence, size: len(b.input),
			ending: b.ending, last: b.Last, err: b.Err, checksum: checksum(b.input), blemishes: b.blemishes,
			breaches: b.Breaches,
		}
		if err := s.backlog.store(entry, b.input); err != nil {
			return fmt.Errorf("keeping input for rows that wait for a later value: %w", err)
		}
	}
	s.backlog.waiting = append(s.backlog.waiting, entry)
	return nil
}

func (s *backlog) store(entry *deferredBlock, input []byte) (err error) {
	if s.reread != nil {
		return nil
	}
	if s.file == nil {
		if s.file, err = spool.TempFile(); err != nil {
			return err
		}
	}
	s.packed = s2.Encode(s.packed[:cap(s.packed)], input) //nolint:staticcheck // its successor takes no block over 8 MB
	entry.storedAt, entry.storedSize = s.fileSize, len(s.packed)
	s.fileSize += int64(len(s.packed))
	_, err = s.file.Write(s.packed)
	return err
}

// Rewind makes Read return the deferred blocks before any others. Every block
// that has been read must have been through Accept.
func (s *Stream) Rewind() {
	s.backlog.again, s.backlog.waiting = append(s.backlog.waiting, s.backlog.again...), nil
}

// take fills the block with the next one to be read again, if there is one.
func (s *backlog) take(b *Block) bool {
	if len(s.again) == 0 {
		return false
	}
	entry := s.again[0]
	s.again = s.again[1:]
	b.deferred, b.ending = entry, entry.ending
	b.input = padded(b.input[:0], entry.size)[:entry.size]
	if b.readErr = s.load(entry, b.input); b.readErr != nil {
		b.input, b.ending = b.input[:0], endsAnywhere
	}
	return true
}

func (s *backlog) load(entry *deferredBlock, into []byte) error {
	if s.reread == nil {
		s.buffer = padded(s.buffer[:0], entry.storedSize)[:entry.storedSize]
		if _, err := s.file.ReadAt(s.buffer, entry.storedAt); err != nil {
			return err
		}
		if _, err := s2.Decode(into, s.buffer); err != nil {
			return err
		}
	} else if _, err := s.reread.ReadAt(into, entry.start.Offset); err != nil && err != io.EOF {
		return err
	}
	if checksum(into) != entry.checksum {
		return errors.New("the file changed while it was being read")
	}
	return nil
}
