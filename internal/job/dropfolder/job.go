package dropfolder

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
	"github.com/xmlrows/xmlrows/internal/sys/filelock"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
)

// The files in a job's folder.
const (
	lockFile    = "lock"
	journalFile = "journal"
	stateFile   = "state"
	takenFile   = "taken"
)

const jobPrefix = ".xmlrows-job-"

func jobName(file string) string { return jobPrefix + digest(file) }

func isJobName(name string) bool { return strings.HasPrefix(name, jobPrefix) }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:12])
}

// A job is the handling of one name in the watched folder.
type job struct {
	*Watcher
	journal
	folder  string
	seen    fs.FileInfo // the file as it was found, or nil
	started time.Time

	published []any // attributes for the log
	logged    bool
}

func (j *job) own(file string) string { return filepath.Join(j.folder, file) }
func (j *job) path() string           { return filepath.Join(j.Folder, string(j.Name)) }

// run returns nil too if the file is someone else's, gone or still being written.
func (j *job) run(ctx context.Context) error {
	if j.seen != nil {
		j.Name = []byte(j.seen.Name())
	}
	if err := os.Mkdir(j.folder, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if info, err := os.Lstat(j.folder); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is in the way", j.folder)
	}
	lock, err := filelock.Try(j.own(lockFile))
	if errors.Is(err, filelock.ErrHeld) || errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer os.Remove(j.folder) //nolint:errcheck // it stays if there is something to go on with
	defer lock.Release()

	if err := j.recover(); err != nil || j.logged || ctx.Err() != nil {
		return err
	}
	if err := j.attempt(ctx); j.Outcome == nil {
		return errors.Join(err, j.abandon())
	} else if err != nil {
		return err
	}
	return j.finish()
}

// attempt does the work, and sets the outcome if that is final.
func (j *job) attempt(ctx context.Context) error {
	if now, err := os.Lstat(j.path()); err != nil || j.seen == nil || !fingerprint.Unchanged(j.seen, now) {
		return nil //nolint:nilerr // the next look finds it as it is
	}
	file, err := openUnlessWritten(j.path())
	if file == nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	if fingerprint.Check(file, j.seen) != nil {
		return nil //nolint:nilerr // likewise
	}
	result := &outcome{Modified: j.seen.ModTime().UnixNano()}
	if result.File, err = fingerprint.Take(file, j.seen); err != nil {
		return err
	}
	task, err := j.prepare(file, result.File)
	if err != nil {
		return err
	}

	err = fault.Catch(func() (err error) {
		result.Counts, err = j.Work(ctx, task)
		return err
	})
	switch {
	case fingerprint.Check(file, j.seen) != nil, err != nil && ctx.Err() != nil:
		return nil
	case isSystemFault(err):
		return err
	case err != nil:
		result.Reason = j.Wording.Error(err)
		if err := j.stageFailure(result); err != nil {
			return err
		}
	}
	return j.settle(result)
}

func isSystemFault(err error) bool {
	_, isPathError := errors.AsType[*fs.PathError](err)
	_, isErrno := errors.AsType[syscall.Errno](err)
	return isPathError || isErrno || errors.Is(err, ErrLater)
}

func (j *job) prepare(file *os.File, content fingerprint.Print) (Task, error) {
	task := Task{File: file, State: j.own(stateFile)}
	if j.ID == "" {
		j.Version, j.ID = journalVersion, rand.Text()
		if err := errors.Join(j.save(), atomicfile.SyncFolder(j.Folder)); err != nil {
			return task, err
		}
	}
	// The job outlives a crash, after which another file may have taken the name.
	task.ID = fmt.Sprintf("%s %s", digest(fmt.Sprint(j.ID, content)), strings.ToValidUTF8(string(j.Name), "?"))
	task.Unchanged = func() error { return fingerprint.Check(file, j.seen) }
	var outputErr, rejectsErr error
	task.Output, outputErr = j.openStage(outputStage, false)
	task.Rejects, rejectsErr = j.openStage(rejectsStage, exists(task.State))
	return task, errors.Join(outputErr, rejectsErr)
}

// stageFailure puts the reason, and how far the work got, in place of its output.
func (j *job) stageFailure(result *outcome) error {
	if _, err := j.openStage(outputStage, false); err != nil {
		return err
	}
	staged, err := j.openStage(reasonStage, false)
	if err != nil {
		return err
	}
	_, extension := splitName(string(j.Name))
	text := result.Reason + "\n"
	if state, err := os.ReadFile(j.own(stateFile)); err == nil {
		text += fmt.Sprintf("The command has had %d rows, in %d chunks. To go on after them, "+
			"give this file and the .state file beside it to xmlrows chunk %s.\n",
			result.Rows, result.Chunks, j.Wording.Name(fault.Command.Name()))
		if err := atomicfile.WriteSynced(staged+extension+".state", state); err != nil {
			return err
		}
	}
	return atomicfile.WriteSynced(staged+extension+".error.txt", []byte(text))
}

// settle is the step after which the work is never done again.
func (j *job) settle(result *outcome) error {
	for _, s := range allStages {
		if len(j.products(s)) > 0 && s != copyStage && (s != reasonStage || result.Reason != "") {
			result.Stages = append(result.Stages, s)
		}
	}
	j.Outcome = result
	result.Number = j.freeNumber()
	return j.save()
}

func (j *job) finish() error {
	for _, s := range j.Outcome.Stages {
		if err := j.publish(s); err != nil {
			return err
		}
	}
	if err := j.dispose(); err != nil {
		return err
	}
	j.log()
	return j.clear()
}

// abandon clears a job that was not settled, unless it has progress to keep,
// or an id under which it may have committed.
func (j *job) abandon() error {
	if (j.Commits || exists(j.own(stateFile))) && j.ID != "" {
		if exists(j.path()) {
			return nil
		}
		// Someone has taken the file away, but the rejects of its delivered rows still count.
		j.Outcome = &outcome{Number: 1}
		if err := j.publish(rejectsStage); err != nil {
			return err
		}
	}
	return j.clear()
}

// clear removes the journal last, as it alone leads to the rest.
func (j *job) clear() error {
	for _, s := range allStages {
		if err := os.RemoveAll(j.stageFolder(s)); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(j.folder)
	for _, entry := range entries {
		if name := entry.Name(); name != lockFile && name != journalFile && name != takenFile {
			err = errors.Join(err, os.Remove(j.own(name)))
		}
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(j.own(journalFile))
}

func (j *job) log() {
	o, level, status := j.Outcome, slog.LevelInfo, "done"
	details := append([]any{"rows", o.Rows, "rejected", o.Rejected}, j.published...)
	if o.Chunks > 0 {
		details = append(details, "chunks", o.Chunks)
	}
	if o.Guarded > 0 {
		details = append(details, "guarded", o.Guarded)
	}
	if len(o.Warnings) > 0 {
		details = append(details, "warnings", o.Warnings)
	}
	if o.Unconverted {
		level = slog.LevelWarn
	}
	if o.Reason != "" {
		level, status, details = slog.LevelError, "failed", append(details, "reason", o.Reason)
	}
	details = append(details, "bytes", o.File.Size, "seconds", time.Since(j.started).Round(time.Millisecond).Seconds())
	j.Log.With("file", j.path(), "status", status).Log(context.Background(), level, "file", details...)
	j.logged = true
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
