// Package atomicfile writes files all or nothing: until a commit succeeds, an
// earlier file of the same name is untouched and readers see no partial one.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// File is an output that appears under its name when it is committed.
// Devices, pipes and open descriptors such as /dev/stdout cannot be replaced,
// so they are written in place.
type File struct {
	// Sync makes a commit wait until the file and its name are on the disk.
	Sync bool

	path     string // as the user gave it, for errors
	target   string // path with links followed; empty when written in place
	file     *os.File
	writeErr error

	mutex sync.Mutex // lets Abort come from another goroutine
	part  string     // the temporary name, while there is one
	ended bool
}

// Create starts a file at path, following symbolic links. It takes the
// permissions of the file it will replace, or else 0666 less the umask.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		f.Abort()
		return nil, f.describe("create", err)
	}
	return f, nil
}

func (f *File) open() (err error) {
	target, followErr := followLinks(f.path)
	if descriptor, ok := descriptorNumber(target); ok {
		f.file, err = duplicate(descriptor)
		return err
	}
	earlier, err := os.Stat(f.path)
	switch {
	case err == nil && earlier.IsDir():
		return syscall.EISDIR
	case err == nil && !earlier.Mode().IsRegular():
		f.file, err = os.OpenFile(f.path, os.O_WRONLY, 0)
		return err
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case followErr != nil:
		return followErr
	}
	f.target = target
	if earlier == nil && isRegular(asideName(target)) { // a killed run set it aside
		target = asideName(target)
		earlier, _ = os.Stat(target) // nil if it has just gone
	}
	if earlier == nil {
		return f.openTemporary(0o666)
	}
	// Renaming would get past the protection that stops a shell's redirection.
	if err := checkWritable(target, earlier); err != nil {
		return err
	}
	// Private until it has the earlier file's owner and permissions.
	if err := f.openTemporary(0o600); err != nil {
		return err
	}
	copyAccess(f.file, target, earlier)
	return nil
}

func (f *File) openTemporary(permissions fs.FileMode) (err error) {
	if f.file = openNameless(filepath.Dir(f.target), permissions); f.file != nil {
		return nil
	}
	part := f.spareName()
	if f.file, err = os.OpenFile(part, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions); err == nil {
		f.part = part
	} else if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("cannot add a file to its folder: %w", fs.ErrPermission)
	}
	return err
}

// spareName returns an unused hidden name beside the target. It leaves out the
// target's own name, which may already be as long as the disk allows.
func (f *File) spareName() string {
	return filepath.Join(filepath.Dir(f.target), ".xmlrows-"+rand.Text()+".part")
}

// InPlace reports whether writes go straight to a device, pipe or descriptor.
func (f *File) InPlace() bool { return f.target == "" }

// Write implements io.Writer, unbuffered. After an error no commit succeeds.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	if err != nil {
		f.writeErr = f.describe("write", err)
		return n, f.writeErr
	}
	return n, nil
}

// Commit puts the file in place of any earlier one. On failure it aborts.
func (f *File) Commit() error { return Group{f}.Commit() }

// CommitNew is Commit, but fails with fs.ErrExist rather than replace a file.
func (f *File) CommitNew() error { return Group{f}.CommitNew() }

// Abort discards the file. It does nothing after a commit, and may be called
// from any goroutine.
func (f *File) Abort() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.ended = true
	// The content is unwanted, and the caller has a better error to report.
	_ = f.file.Close()
	if f.part != "" {
		_ = os.Remove(f.part)
		f.part = ""
	}
}

// finish does all that can fail for want of space, leaving a closed part file.
func (f *File) finish() error {
	if f.ended {
		return fs.ErrClosed
	}
	if f.writeErr != nil {
		return f.writeErr
	}
	if f.InPlace() {
		return f.file.Close()
	}
	if f.Sync {
		if err := f.file.Sync(); err != nil {
			return err
		}
	}
	if f.part == "" {
		part := f.spareName()
		if err := giveName(f.file, part); err != nil {
			return err
		}
		f.part = part
	}
	return f.file.Close()
}

// describe puts the user's path in place of any temporary one in err.
func (f *File) describe(operation string, err error) error {
	switch cause := err.(type) { //nolint:errorlint // a wrapped one has context to keep
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return &fs.PathError{Op: operation, Path: f.path, Err: err}
}

// maxLinks is Linux's limit on the symbolic links in one path.
const maxLinks = 40

// followLinks returns the path that writing to path would reach. It
// differs from filepath.EvalSymlinks in accepting a link to a file yet to be
// made, and in stopping at an open descriptor.
func followLinks(path string) (string, error) {
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		if _, ok := descriptorNumber(path); ok {
			return path, nil
		}
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // not a link, or not there yet
		}
		path = link
		if !filepath.IsAbs(link) {
			// Not Join, which would cancel ".." against a name that is a link.
			path = folder + string(filepath.Separator) + link
		}
	}
	return "", syscall.ELOOP
}
