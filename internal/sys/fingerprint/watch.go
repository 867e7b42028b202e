package fingerprint

import (
	"io"
	"io/fs"
	"sync"
	"time"
)

// A File is an open regular file.
type File interface {
	io.ReaderAt
	Stat() (fs.FileInfo, error)
}

const (
	// followedSize is the least size at which a Watch notes a file's place and samples.
	// A smaller file is read in one call, and they would cost more than that.
	followedSize = 64 << 10
	// sampledSize keeps the samples under a twentieth of the cost of reading the file.
	sampledSize = 1 << 20
	// settleTime is ample for a rename or chmod, which sets the change time before it shows otherwise.
	settleTime = 50 * time.Millisecond
)

// inode is what the system shows of a file besides size and modification time. It is zero where it shows nothing.
type inode struct {
	changed int64 // the change time, which no program can set back
	labels  labels
}

// labels are what moves the change time without touching the content.
type labels struct {
	links             uint64
	mode, user, group uint32
}

// A Watch reads a file, and fails from the moment that the file has been written to.
// Renaming, unlinking and changing its permissions are not writing. Goroutines may share it.
type Watch struct {
	file File

	mu      sync.Mutex
	info    fs.FileInfo
	path    string // "" if unknown
	samples uint32
	err     error
}

// NewWatch watches a file for changes since it was as info has it.
func NewWatch(file File, info fs.FileInfo) *Watch {
	w := &Watch{file: file, info: info}
	w.path, w.samples = w.currentPath(), w.currentSamples()
	return w
}

// Size returns the file's size when the watch began.
func (w *Watch) Size() int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.info.Size()
}

// ReadAt gives no bytes of a changed file. It looks after reading, since a write moves the times before the bytes.
func (w *Watch) ReadAt(p []byte, offset int64) (int, error) {
	n, err := w.file.ReadAt(p, offset)
	if changed := w.Check(); changed != nil {
		return 0, changed
	}
	return n, err
}

// Check returns ErrChanged if the file has been written to.
func (w *Watch) Check() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.err = w.look()
	}
	return w.err
}

func (w *Watch) look() error {
	for waited := false; ; waited = true {
		now, err := w.file.Stat()
		if err != nil {
			return err
		}
		if now.Size() != w.info.Size() || !now.ModTime().Equal(w.info.ModTime()) {
			return ErrChanged
		}
		was, is := inodeOf(w.info), inodeOf(now)
		if is.changed == was.changed {
			return nil
		}
		// Unless something else accounts for the change time, a writer has set the modification time back.
		path := w.currentPath()
		if (is.labels != was.labels || path != w.path) && w.currentSamples() == w.samples {
			w.info, w.path = now, path
			return nil
		}
		if waited {
			return ErrChanged
		}
		time.Sleep(settleTime)
	}
}

func (w *Watch) currentPath() string {
	if w.info.Size() < followedSize {
		return ""
	}
	return pathOf(w.file)
}

func (w *Watch) currentSamples() uint32 {
	if w.info.Size() < sampledSize {
		return 0
	}
	sum, _ := sumPieces(w.file, samples, sampleSize, w.info.Size()-sampleSize) // the reader meets the error too
	return sum
}
