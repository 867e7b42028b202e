package input

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
)

// A history is what the readings of a recorded regular file have in common.
type history struct {
	first fs.FileInfo // at the first reading
	// held stays open, so that later readings find it even if its name goes to another file.
	held  *os.File
	watch *fingerprint.Watch // of held, or of the caller's file
}

// Opened returns a File that reads an open regular file, whatever becomes of its name. The caller closes it.
func Opened(file *os.File) (File, error) {
	info, err := file.Stat()
	if err != nil {
		return File{}, err
	}
	f := newFile(file.Name(), info)
	f.recording = &recording{regular: &history{watch: fingerprint.NewWatch(file, info)}}
	return f, nil
}

func (f File) history() *history {
	if f.recording == nil {
		return nil
	}
	return f.recording.regular
}

// maxHeld leaves most of the lowest usual limit on open files, 256, for other uses.
const maxHeld = 64

var heldFiles atomic.Int32

// open returns a regular file to read, and the file to close afterwards, if any.
// It fails if the file has changed since it was listed or first read.
func (f File) open() (*fingerprint.Watch, *os.File, error) {
	h := f.history()
	if h != nil && h.watch != nil {
		return h.watch, nil, nil
	}
	file, err := os.OpenFile(f.Path, os.O_RDONLY|regularFileFlags, 0)
	if err != nil {
		return nil, nil, err
	}
	now, err := file.Stat()
	switch {
	case err != nil:
		return nil, file, err
	case h != nil && h.first != nil:
		if !os.SameFile(h.first, now) {
			return nil, file, fingerprint.ErrChanged
		}
		return fingerprint.NewWatch(file, h.first), file, nil
	case os.SameFile(f.Info, now) && !fingerprint.Unchanged(f.Info, now):
		return nil, file, fingerprint.ErrChanged
	}
	watch := fingerprint.NewWatch(file, now)
	if h != nil {
		h.first = now
		if heldFiles.Load() < maxHeld {
			heldFiles.Add(1)
			h.held, h.watch = file, watch
			return watch, nil, nil
		}
	}
	return watch, file, nil
}

func (h *history) close() {
	if h != nil && h.held != nil {
		_ = h.held.Close() // only read
		h.held, h.watch = nil, nil
		heldFiles.Add(-1)
	}
}

// remainder takes what is left of r if that can be read at any offset; otherwise it returns nil.
// If r is a file, what it returns reads through a watch.
func remainder(r io.Reader) (*io.SectionReader, error) {
	stored, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil, nil
	}
	content := io.ReaderAt(stored)
	if file, ok := r.(fingerprint.File); ok {
		info, err := file.Stat()
		if err != nil || !info.Mode().IsRegular() {
			return nil, err
		}
		content = fingerprint.NewWatch(file, info)
	}
	from, err := stored.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	to, err := stored.Seek(0, io.SeekEnd)
	return io.NewSectionReader(content, from, max(0, to-from)), err
}

// watchUnder returns the watch that r reads through, or nil.
func watchUnder(r io.ReaderAt) *fingerprint.Watch {
	if section, ok := r.(*io.SectionReader); ok {
		outer, _, _ := section.Outer()
		return watchUnder(outer)
	}
	watch, _ := r.(*fingerprint.Watch)
	return watch
}

// fromWatched is fromStored, and ends in an error if the file has changed, even after its last byte was read.
func (o Options) fromWatched(name string, stored io.ReaderAt, size int64, yield func(Document, error) bool) {
	watch := watchUnder(stored)
	if watch == nil || size < headSize { // one read takes it all
		o.fromStored(name, stored, size, yield)
		return
	}
	ended := false
	check := func() error {
		if err := watch.Check(); err != nil {
			return named(name, err)
		}
		return nil
	}
	o.fromStored(name, stored, size, func(d Document, err error) bool {
		if err != nil {
			err = cmp.Or(check(), err)
		}
		d.check = check
		ended = !yield(d, err) || err != nil
		return !ended
	})
	if !ended {
		if err := check(); err != nil {
			yield(Document{Name: name, Size: -1}, err)
		}
	}
}

// CheckUnchanged returns fingerprint.ErrChanged if the document's file has been written to.
// It is for a caller that stops early; otherwise the sequence of documents ends in that error.
func (d Document) CheckUnchanged() error {
	if d.check == nil {
		return nil
	}
	return d.check()
}
