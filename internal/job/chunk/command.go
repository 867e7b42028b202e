package chunk

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"time"
)

const (
	// commandGrace is half of what Docker leaves between SIGTERM and SIGKILL.
	commandGrace = 5 * time.Second
	// signalLag is how long our own signal may take to arrive after it has ended the command.
	signalLag = 100 * time.Millisecond
	// awaitInterval is short against any command worth waiting for.
	awaitInterval = 10 * time.Millisecond
)

// CommandError is a command's failure on one chunk.
type CommandError struct {
	File  string
	Chunk int64
	Exit  *exec.ExitError
}

func (e *CommandError) Error() string {
	return fmt.Sprintf("%s: the command failed on chunk %d: %v", e.File, e.Chunk, e.Exit)
}

// IsTemporary reports whether the command asked for another try (EX_TEMPFAIL), or the shell could not run it.
func (e *CommandError) IsTemporary() bool {
	const tryAgain, notExecutable, notFound = 75, 126, 127
	status := e.Exit.ExitCode()
	return status == tryAgain || status == notExecutable || status == notFound
}

// rowsPath holds the chunk in flight. The command reads a file and not a pipe,
// so that it gets the whole chunk even if we are killed.
func (f Feed) rowsPath() string { return f.State + ".chunk" }

// deliver runs the command on a chunk, and counts the cells that were guarded.
func (f Feed) deliver(ctx context.Context, r *Reader, c *Chunk, name string, after State) (guarded int64, err error) {
	rows, err := os.OpenFile(f.rowsPath(), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return 0, err
	}
	defer func() { // a file that stays is for the next run to wait for, or the next chunk to report
		if _ = rows.Close(); err != nil && ctx.Err() != nil {
			_, _ = removeUnlessInUse(rows.Name()) // what the shell started may outlive it
		} else {
			_ = os.Remove(rows.Name())
		}
	}()
	f.Format.Stdout = rows
	if guarded, err = c.writeTable(f.Format, r.config.Table); err != nil {
		return 0, err
	}
	if _, err := rows.Seek(0, io.SeekStart); err != nil {
		return 0, err
	}
	if err := markInUse(rows); err != nil {
		return 0, &fs.PathError{Op: "lock", Path: rows.Name(), Err: err}
	}

	cmd := shell(ctx, f.Command)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = rows, f.Stdout, f.Stderr
	cmd.Env = append(os.Environ(),
		"XMLROWS_FILE="+name,
		"XMLROWS_CHUNK="+strconv.FormatInt(after.Chunks, 10),
		"XMLROWS_CHUNK_ID="+r.pass.chunkID(after.Rows),
		"XMLROWS_ROWS="+strconv.Itoa(c.Len()),
		"XMLROWS_LINE="+strconv.Itoa(c.Line),
		"XMLROWS_EOF="+strconv.FormatBool(c.EOF),
	)
	cmd.Cancel, cmd.WaitDelay = func() error { return os.ErrProcessDone }, commandGrace
	if err = cmd.Run(); cmd.ProcessState != nil && cmd.ProcessState.Success() {
		return guarded, nil
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return 0, err
	}
	select {
	case <-ctx.Done():
	case <-time.After(signalLag):
	}
	return 0, cmp.Or(ctx.Err(), error(&CommandError{name, after.Chunks, exit}))
}

// chunkID is the same whenever the chunk in hand, which ends at the given row, is delivered again.
func (p *pass) chunkID(lastRow int64) string {
	file := p.at.file
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, file.Size, file.Modified, file.Sum, p.startedAs, lastRow) // a hash never fails
	p.startedAs = p.at.identity
	sum.Write(p.packed)
	return fmt.Sprintf("%.16x", sum.Sum(nil))
}

// awaitEarlierCommand waits for a command that outlived a killed run, so that
// two never work at once.
func (f Feed) awaitEarlierCommand(ctx context.Context) error {
	const patience = time.Second // before saying why nothing happens
	for waited := time.Duration(0); ; waited += awaitInterval {
		if removed, err := removeUnlessInUse(f.rowsPath()); removed || errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		if waited == patience {
			f.Warn("waiting for the command of an earlier run, which still has " + f.rowsPath() + " open")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(awaitInterval):
		}
	}
}
