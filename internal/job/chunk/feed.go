package chunk

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output/destination"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
	"github.com/xmlrows/xmlrows/internal/sys/filelock"
)

// Feed runs a command once for each chunk of a file that has rows, in order.
type Feed struct {
	Command string // for the shell; nothing is ever added to it
	Format  destination.Options
	State   string // a path
	// Rejects is a file to append bad records to. Without one, a bad record
	// stops the feed before its chunk is delivered.
	Rejects        string
	Stdout, Stderr io.Writer // the command's
	Warn           func(message string)
	Wording        fault.Wording // of warnings and rejects
}

// Run goes on from the state file. It returns the progress of all runs so far, with an error too.
// When ctx ends, a command that is running gets a few seconds to finish.
func (f Feed) Run(ctx context.Context, r *Reader, file *os.File) (State, error) {
	if target, err := filepath.EvalSymlinks(f.State); err == nil {
		f.State = target // so that two names for it share a lock
	}
	lock, err := filelock.Try(f.State + ".lock")
	if errors.Is(err, filelock.ErrHeld) {
		return State{}, fmt.Errorf("%s is in use by another run of xmlrows", f.State)
	} else if err != nil {
		return State{}, err
	}
	defer lock.Release()
	state, err := loadState(f.State)
	if err != nil {
		return state, err
	}
	if err := f.awaitEarlierCommand(ctx); err != nil {
		return state, err
	}

	r.limits = f.Format.Limits(convert.Specs([]mapfile.Table{r.config.Table})[0].Columns)
	var guarded int64
	err = r.Each(ctx, file, state.Cursor, func(c *Chunk) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, bad := range c.Rejected {
			if bad.IsMissingEnd() {
				c.Warnings = append(c.Warnings, bad.Error())
			} else if f.Rejects == "" && bad.Kind != fault.CutOff {
				return fault.Errorf("%w\nnothing of its chunk has been delivered; %s sets bad records aside and goes on",
					bad, fault.Reject.Name())
			}
		}
		next := state
		next.Cursor, next.Done = c.Cursor, c.EOF
		next.Rows, next.Rejected = next.Rows+int64(c.Len()), next.Rejected+int64(len(c.Rejected))
		// Opened first, so that a wrong path cannot make a chunk go out twice.
		rejects, err := f.openRejects(c)
		if err != nil {
			return err
		}
		defer rejects.Close() //nolint:errcheck // it has been synced, or is nil
		if c.Len() > 0 {
			next.Chunks++
			n, err := f.deliver(ctx, r, c, file.Name(), next)
			if guarded += n; err != nil {
				return err
			}
		}
		if err := f.appendRejects(rejects, c); err != nil {
			return err
		}
		for _, warning := range c.Warnings {
			f.Warn(warning)
		}
		state = next
		return state.save(f.State)
	})
	if guarded > 0 {
		f.Warn(fmt.Sprintf("cells guarded with ' against running as a formula: %d (%s turns this off)",
			guarded, f.Wording.Name(fault.Raw.Name())))
	}
	if errors.Is(err, ErrCursor) {
		err = fmt.Errorf("%w\n%d rows were delivered before that; without its state file, the feed starts again from the first", err, state.Rows)
	}
	return state, err
}

// openRejects returns nil for a chunk that has none, or if they are only counted.
func (f Feed) openRejects(c *Chunk) (*os.File, error) {
	if len(c.Rejected) == 0 || f.Rejects == "" {
		return nil, nil
	}
	return os.OpenFile(f.Rejects, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
}

func (f Feed) appendRejects(file *os.File, c *Chunk) error {
	if file == nil {
		return nil
	}
	var lines bytes.Buffer // for one write, which a kill does not tear
	log := convert.NewRejectLog(&lines, -1, f.Wording)
	for _, record := range c.Rejected {
		if err := log.Add(convert.Reject{RecordError: record}); err != nil {
			return err
		}
	}
	if err := log.Flush(); err != nil {
		return err
	}
	if _, err := file.Write(lines.Bytes()); err != nil {
		return err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return err
	}
	return errors.Join(file.Sync(), atomicfile.SyncFolder(filepath.Dir(file.Name())))
}
