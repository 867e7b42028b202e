package dropfolder

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
)

// holds reports whether the file at path is the one that the outcome is about.
func (j *job) holds(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.ModTime().UnixNano() != j.Outcome.Modified {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	found, err := fingerprint.Take(file, info)
	return err == nil && found == j.Outcome.File
}

// dispose moves or deletes the file. A new upload may take its name at any
// moment, so it checks afterwards which one it got.
func (j *job) dispose() error {
	if !j.holds(j.path()) {
		return nil
	}
	folder := j.destination(copyStage)
	if folder == "" || slices.Contains(j.Outcome.Stages, copyStage) {
		return j.delete()
	}
	if err := makeFolder(folder); err != nil {
		return err
	}
	_, extension := splitName(string(j.Name))
	moved, err := j.move(j.path(), copyStage, extension)
	switch {
	case errors.Is(err, errOtherDisk):
		return j.copyAndDelete(extension)
	case err != nil:
		return err
	case !j.holds(moved):
		return atomicfile.RenameNew(moved, j.path())
	}
	j.published = append(j.published, string(copyStage), moved)
	return errors.Join(atomicfile.SyncFolder(folder), atomicfile.SyncFolder(j.Folder))
}

func (j *job) copyAndDelete(extension string) error {
	staged, err := j.openStage(copyStage, false)
	if err != nil {
		return err
	}
	if err := copyFile(j.path(), staged+extension, time.Unix(0, j.Outcome.Modified)); err != nil {
		return err
	}
	if !j.holds(j.path()) {
		return nil
	}
	j.Outcome.Stages = append(j.Outcome.Stages, copyStage)
	if err := errors.Join(atomicfile.SyncFolder(j.stageFolder(copyStage)), j.save()); err != nil {
		return err
	}
	if err := j.publish(copyStage); err != nil {
		return err
	}
	return j.delete()
}

// copyFile keeps the permissions and the time, as a rename would.
func copyFile(from, to string, modified time.Time) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // only read
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close(), os.Chtimes(to, time.Time{}, modified))
}

func (j *job) delete() error {
	if err := os.Rename(j.path(), j.own(takenFile)); err != nil {
		return err
	}
	return errors.Join(j.emptyTaken(), atomicfile.SyncFolder(j.Folder))
}

// emptyTaken deletes the file that was taken, or puts it back if it is a newer one.
func (j *job) emptyTaken() error {
	taken := j.own(takenFile)
	if j.holds(taken) {
		return os.Remove(taken)
	}
	if _, err := os.Lstat(taken); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return atomicfile.RenameNew(taken, j.path())
}
