package parquet

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// storeMemory keeps small files off the disk, and makes writes to it large. The open tables share it.
const storeMemory, minStoreMemory = 1 << 20, 16 << 10

// pageStore is the parquet.BufferPool that holds a row group's finished pages.
// The columns share one temporary file, where the library's own pool would
// open one each and leave them behind after a kill.
type pageStore struct {
	adding    sync.Mutex // columns add pages at once, but are read in turn
	file      *spool.File
	fileSize  int64
	memory    []byte // follows the file's bytes
	maxMemory int
}

func (s *pageStore) GetBuffer() io.ReadWriteSeeker { return &columnPages{store: s} }

// PutBuffer does nothing: the whole group is freed at once by clear.
func (s *pageStore) PutBuffer(io.ReadWriteSeeker) {}

func (s *pageStore) size() int64 { return s.fileSize + int64(len(s.memory)) }

func (s *pageStore) add(p []byte) (extent, error) {
	s.adding.Lock()
	defer s.adding.Unlock()
	added := extent{s.size(), int64(len(p))}
	if room := s.maxMemory - len(s.memory); len(p) <= room {
		s.memory = append(slices.Grow(s.memory, room), p...) // growing by steps would leave garbage
		return added, nil
	}
	return added, s.spill(p)
}

// spill moves what is in memory to the file, and then p.
func (s *pageStore) spill(p []byte) (err error) {
	if s.file == nil {
		if s.file, err = spool.TempFile(); err != nil {
			return err
		}
	}
	if _, err = s.file.Write(s.memory); err == nil {
		_, err = s.file.Write(p)
	}
	s.fileSize, s.memory = s.size()+int64(len(p)), s.memory[:0]
	return err
}

// readAt reads bytes of one call to add, which are never split.
func (s *pageStore) readAt(p []byte, offset int64) (int, error) {
	if offset >= s.fileSize {
		return copy(p, s.memory[offset-s.fileSize:]), nil
	}
	return s.file.ReadAt(p, offset)
}

func (s *pageStore) clear() error {
	file := s.file
	s.file, s.fileSize, s.memory = nil, 0, s.memory[:0]
	if file == nil {
		return nil
	}
	return file.Close()
}

// columnPages is one column's share of a pageStore: written, rewound, then read.
type columnPages struct {
	store   *pageStore
	extents []extent
	unread  []extent
}

type extent struct{ offset, length int64 }

func (c *columnPages) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	added, err := c.store.add(p)
	if err != nil {
		return 0, err
	}
	c.extents = append(c.extents, added)
	return len(p), nil
}

func (c *columnPages) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekStart {
		return 0, errors.ErrUnsupported
	}
	c.unread = append(c.unread[:0], c.extents...)
	return 0, nil
}

func (c *columnPages) Read(p []byte) (int, error) {
	if len(c.unread) == 0 {
		return 0, io.EOF
	}
	next := &c.unread[0]
	n, err := c.store.readAt(p[:min(int64(len(p)), next.length)], next.offset)
	if next.offset, next.length = next.offset+int64(n), next.length-int64(n); next.length == 0 {
		c.unread = c.unread[1:]
	}
	return n, err
}
