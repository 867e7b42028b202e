package atomicfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Group is files that are committed together: every one is complete before
// any is renamed, and if a rename fails the ones before it are undone.
//
// A kill may leave only the first few, but never new files beside earlier
// ones. So a file should come after any that it must not be seen without.
type Group []*File

// Commit puts the files in place of any earlier ones. On failure it aborts.
func (g Group) Commit() error { return g.CommitBefore(nil) }

// CommitBefore is Commit, followed by a step that decides it: if that fails, the earlier files come back.
func (g Group) CommitBefore(step func() error) error {
	return g.commit(func(g Group) error { return g.replaceAll(step) })
}

// CommitNew is Commit, but fails with fs.ErrExist rather than replace a file.
func (g Group) CommitNew() error { return g.commit(Group.addAll) }

// Abort discards the files. It does nothing after a commit, and may be called
// from any goroutine.
func (g Group) Abort() {
	for _, f := range g {
		f.Abort()
	}
}

func (g Group) commit(publish func(Group) error) error {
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
	return publish(replacing)
}

func (g Group) syncFolders() error {
	for _, f := range g {
		if !f.Sync {
			continue
		}
		if err := SyncFolder(filepath.Dir(f.target)); err != nil {
			return f.describe("sync", err)
		}
	}
	return nil
}

func (g Group) addAll() error {
	for i, f := range g {
		if err := RenameNew(f.part, f.target); err != nil {
			g[:i].withdraw()
			return f.describe("create", err)
		}
		f.part = ""
	}
	return g.syncFolders()
}

// replaceAll sets the earlier files aside, last first, before any new one gets its name.
// A single file is replaced at once, unless a step follows.
func (g Group) replaceAll(step func() error) (err error) {
	var aside Group
	defer func() {
		if err == nil {
			return
		}
		for _, f := range slices.Backward(aside) {
			_ = os.Rename(asideName(f.target), f.target) // the first error is the one to report
		}
	}()
	for _, f := range slices.Backward(g) {
		if len(g) == 1 && step == nil || !isRegular(f.target) {
			continue
		}
		if err := os.Rename(f.target, asideName(f.target)); err != nil {
			return f.describe("replace", err)
		}
		aside = append(aside, f)
	}
	for i, f := range g {
		if err := os.Rename(f.part, f.target); err != nil {
			g[:i].withdraw()
			return f.describe("create", err)
		}
		f.part = ""
	}
	if step != nil {
		if err = g.syncFolders(); err == nil {
			err = step()
		}
		if err != nil {
			g.withdraw()
			return err
		}
	}
	for _, f := range g {
		_ = os.Remove(asideName(f.target)) // ours or a killed run's, if there is one
	}
	if aside = nil; step != nil {
		return nil // nothing may fail after it
	}
	return g.syncFolders()
}

// withdraw removes files that have got their names, as far as it can.
func (g Group) withdraw() {
	for _, f := range slices.Backward(g) {
		_ = os.Remove(f.target)
	}
}

// asideName is where an earlier file waits during a commit. It follows from the
// target alone, so that the run after a kill finds it.
func asideName(target string) string {
	const maxName = 200 // leaves room within the 255 bytes that disks allow
	folder, name := filepath.Split(target)
	if len(name) > maxName {
		name = fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	}
	return folder + ".xmlrows-" + name + ".old"
}

func isRegular(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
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
