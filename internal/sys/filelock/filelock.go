// Package filelock gives one process at a time the right to something. The
// system ends a lock with its process, so none is ever stale.
package filelock

import (
	"errors"
	"io/fs"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// ErrHeld means that someone else has the lock.
var ErrHeld = errors.New("another process holds the lock")

// Lock is a lock that is held.
type Lock struct{ file *flock.Flock }

// Try takes the lock at path, making a file there, without waiting.
func Try(path string) (*Lock, error) {
	for {
		// Open for writing, as NFS requires, and to whoever the umask allows.
		file := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		if locked, err := file.TryLock(); err != nil {
			return nil, err
		} else if !locked {
			return nil, ErrHeld
		}
		held, heldErr := file.Stat()
		named, err := os.Stat(path)
		if os.SameFile(held, named) {
			return &Lock{file}, nil
		}
		// The last holder removed this file after we opened it.
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		if err := errors.Join(heldErr, err, file.Unlock()); err != nil {
			return nil, err
		}
	}
}

// Release ends the lock and removes its file. A file that stays does no harm.
func (l *Lock) Release() {
	// Windows removes only a file that nobody has open, which is just as safe.
	if runtime.GOOS == "windows" {
		_ = l.file.Unlock()
	}
	_ = os.Remove(l.file.Path())
	_ = l.file.Unlock()
}
