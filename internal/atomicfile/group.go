package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Group is files that are committed together: every one is complete before
// any is renamed, and if a rename fails the ones before it are undone.
type Group []*File

// Commit puts the files in place of any earlier ones. On failure it aborts.
func (g Group) Commit() error { return g.commit(os.Rename) }

// CommitNew is Commit, but fails with fs.ErrExist rather than replace a file.
func (g Group) CommitNew() error { return g.commit(RenameNew) }

// Abort discards the files. It does nothing after a commit, and may be called
// from any goroutine.
func (g Group) Abort() {
	for _, f := range g {
		f.Abort()
	}
}

func (g Group) commit(rename func(from, to string) error) error {
	defer g.Abort()
	var replacing Group
	for _, f := range g {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if err := f.finish(); err != nil {
			return f.describe("write", err)
		}
		if !f.InPlace() {
			replacing = append(replacing, f)
		}
	}
	if err := replacing.renameAll(rename); err != nil {
		return err
	}
	for _, f := range replacing {
		if !f.Sync {
			continue
		}
		if err := SyncFolder(filepath.Dir(f.target)); err != nil {
			return f.describe("sync", err)
		}
	}
	return nil
}

func (g Group) renameAll(rename func(from, to string) error) error {
	var undo []earlierFile
	for i, f := range g {
		var earlier earlierFile
		if i < len(g)-1 { // nothing can fail after the last rename
			earlier = f.keepEarlier()
		}
		if err := rename(f.part, f.target); err != nil {
			earlier.forget()
			for _, earlier := range undo {
				earlier.restore()
			}
			return f.describe("create", err)
		}
		f.part = ""
		undo = append(undo, earlier)
	}
	for _, earlier := range undo {
		earlier.forget()
	}
	return nil
}

// earlierFile is what a rename is about to replace.
type earlierFile struct {
	target string
	absent bool
	backup string // a second name for it; empty on a disk without hard links
}

func (f *File) keepEarlier() earlierFile {
	backup := f.spareName()
	if os.Link(f.target, backup) == nil {
		return earlierFile{target: f.target, backup: backup}
	}
	_, err := os.Lstat(f.target)
	return earlierFile{target: f.target, absent: errors.Is(err, fs.ErrNotExist)}
}

// restore is a best effort: the failed rename is the error to report.
func (e earlierFile) restore() {
	if e.absent {
		_ = os.Remove(e.target)
	} else if e.backup != "" {
		_ = os.Rename(e.backup, e.target)
	}
}

func (e earlierFile) forget() {
	if e.backup != "" {
		_ = os.Remove(e.backup)
	}
}

// RenameNew renames a file to a name that must not exist, or fails with fs.ErrExist.
// Where the system cannot do that in one step, a crash may leave both names.
func RenameNew(from, to string) error {
	if err := renameExclusive(from, to); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	err := os.Link(from, to)
	if err == nil {
		return os.Remove(from)
	}
	if errors.Is(err, fs.ErrExist) {
		return err
	}
	// FAT disks and many network shares have no hard links: claim the name.
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = claim.Close(); err == nil {
		err = os.Rename(from, to)
	}
	if err != nil {
		_ = os.Remove(to)
	}
	return err
}
