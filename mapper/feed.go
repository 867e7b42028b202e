package mapper

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/xmlrows/xmlrows/internal/job/chunk"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// Feed hands a table to a command in chunks, and keeps its progress so that a later run goes on from there.
type Feed struct {
	Size    int64  // rows in a chunk
	Command string // for the shell, with a chunk on its standard input; nothing is ever added to it
	Format  Format
	State   string // the file that keeps the progress
	// Rejects is a file to append bad records to. Without one, a bad record
	// stops the feed before its chunk is delivered.
	Rejects        string
	Stdout, Stderr io.Writer // the command's
	Warn           func(message string)
}

// FeedState is how far a [Feed] has got, over all its runs:
//
//	Cursor                 string
//	Chunks, Rows, Rejected int64
//	Done                   bool
type FeedState = chunk.State

// CommandError is the failure of a [Feed]'s command. Its method IsTemporary
// reports whether the command asked for another try, or could not be run.
//
//	File  string
//	Chunk int64
//	Exit  *exec.ExitError
type CommandError = chunk.CommandError

// Feed runs a feed on the job's one table, and returns its state, with an error too.
// When ctx ends, a command that is running gets a few seconds to finish.
//
// Inputs must be one open file, as from [OpenFile]. Of the job's other fields,
// only Map, Tables, Cores, MaxMemory, Budget and Wording are used.
func (j Job) Feed(ctx context.Context, f Feed) (FeedState, error) {
	source, file, err := j.chunkedFile(f.Size)
	if err != nil {
		return FeedState{}, err
	}
	if strings.TrimSpace(f.Command) == "" || f.State == "" {
		return FeedState{}, errors.New("mapper: a Feed needs a Command and a State")
	}
	targets := appendTarget(nil, f.State, nil)
	targets = appendTarget(targets, f.Rejects, nil)
	if err := j.refuseOverwrite(appendTarget(targets, "", f.Stdout)); err != nil {
		return FeedState{}, err
	}
	release, err := j.Budget.admit(ctx, &source.Job, j.Inputs.Size())
	if err != nil {
		return FeedState{}, err
	}
	defer release()
	if f.Warn == nil {
		f.Warn = func(string) {}
	}
	return chunk.Feed{
		Command: f.Command, Format: Output{Format: f.Format}.internal(), State: f.State, Rejects: f.Rejects,
		Stdout: f.Stdout, Stderr: f.Stderr, Warn: f.Warn, Wording: j.Wording,
	}.Run(ctx, chunk.NewReader(source), file)
}

// WriteChunk writes the size rows at a cursor, or the first ones for "", as the JSON object that
// xmlrows chunk prints, and returns them with their warnings. It uses of the job what [Job.Feed] does.
func (j Job) WriteChunk(ctx context.Context, w io.Writer, size int64, cursor string) (Chunk, []string, error) {
	source, file, err := j.chunkedFile(size)
	if err != nil {
		return Chunk{}, nil, err
	}
	if err := j.refuseOverwrite(appendTarget(nil, "", w)); err != nil {
		return Chunk{}, nil, err
	}
	release, err := j.Budget.admit(ctx, &source.Job, 0)
	if err != nil {
		return Chunk{}, nil, err
	}
	defer release()
	reader := newChunkReader(source, nil)
	found, err := reader.reader.Read(ctx, file, cursor)
	if err != nil {
		return Chunk{}, nil, err
	}
	return reader.present(found), found.Warnings, found.WriteJSON(w, source.Table, j.Wording)
}

func (j Job) chunkedFile(size int64) (chunk.Config, *os.File, error) {
	source, err := j.chunkSource(size)
	if err != nil {
		return source, nil, err
	}
	if j.Inputs.only == nil || j.Inputs.Size() < 0 {
		return source, nil, errors.New("mapper: chunks are read from one regular file; use OpenFile")
	}
	return source, j.Inputs.only, nil
}

func (j Job) chunkSource(size int64) (chunk.Config, error) {
	job, err := j.internal()
	var table mapfile.Table
	switch {
	case err != nil:
	case size < 1:
		err = errors.New("mapper: a chunk has at least 1 row")
	case len(j.Tables) > 1:
		err = errors.New("mapper: chunks hold one table")
	default:
		table, err = j.Map.file.Table(strings.Join(j.Tables, ""))
	}
	if err != nil {
		return chunk.Config{}, err
	}
	return chunk.Config{Job: job, Table: table, Params: j.Map.params, Size: size}, nil
}
