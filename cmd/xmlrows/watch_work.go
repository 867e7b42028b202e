package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/job/dropfolder"
	"github.com/xmlrows/xmlrows/mapper"
)

const rejectsExtension = ".rejects.jsonl"

func (c *watchCommand) feeding(cmd *cobra.Command, template mapper.Job) (dropfolder.Work, error) {
	templateFeed, err := c.feed(cmd)
	if err == nil && template.Map != nil {
		err = checkOneTable(template)
	}
	return func(ctx context.Context, t dropfolder.Task) (counts dropfolder.Counts, err error) {
		job, feed := template, templateFeed
		if job.Inputs, err = c.open(t); err != nil {
			return counts, err
		}
		defer job.Inputs.Close()
		if err := c.completeJob(cmd, &job, mapSearch{quiet: true, note: counts.Warn}); err != nil {
			return counts, err
		}
		if err := checkOneTable(job); err != nil {
			return counts, err
		}
		// Before the first chunk, so that a file that fails for this has delivered nothing.
		found, err := job.FindRowless(ctx)
		if err != nil {
			return counts, err
		}
		if c.delete {
			if found.SkippedDocuments, err = c.countSkipped(ctx, job, t); err != nil {
				return counts, err
			}
		}
		if err := c.account(&counts, found); err != nil {
			return counts, err
		}
		feed.State, feed.Rejects, feed.Warn = t.State, rejectsPath(t), counts.Warn
		state, err := job.Feed(ctx, feed)
		counts.Rows, counts.Rejected, counts.Chunks = state.Rows, state.Rejected, state.Chunks
		if failure, ok := errors.AsType[*mapper.CommandError](err); ok && failure.IsTemporary() {
			err = fmt.Errorf("%w; %w", err, dropfolder.ErrLater)
		}
		return counts, err
	}, err
}

func (c *watchCommand) converting(cmd *cobra.Command, template mapper.Job) (dropfolder.Work, error) {
	folder, err := c.format.output(cmd, c.watcher.Output+string(filepath.Separator))
	if err == nil && template.Map != nil {
		_, err = countTables(template, folder)
	}
	return func(ctx context.Context, t dropfolder.Task) (dropfolder.Counts, error) {
		return c.convert(ctx, cmd, template, t, func(job mapper.Job) (mapper.Sink, error) {
			tables, err := countTables(job, folder)
			if err != nil {
				return nil, err
			}
			suffix := folder.Suffix(tables)
			if len(job.Choices) > 1 {
				suffix = string(filepath.Separator)
			}
			return mapper.Output{Path: t.Output + suffix, Format: folder.Format, Sync: true}, nil
		})
	}, err
}

// convert runs the job for one file. sinkFor gets the job once its map is known.
func (c *watchCommand) convert(
	ctx context.Context, cmd *cobra.Command, job mapper.Job, t dropfolder.Task,
	sinkFor func(mapper.Job) (mapper.Sink, error),
) (counts dropfolder.Counts, err error) {
	if job.Inputs, err = c.open(t); err != nil {
		return counts, err
	}
	defer job.Inputs.Close()
	search := mapSearch{rejects: t.Rejects != "", quiet: true, mixed: true, note: counts.Warn}
	if job.Map == nil {
		if err := c.maps.complete(cmd, &job, search); err != nil {
			return counts, err
		}
	}
	if job.Sink, err = sinkFor(job); err != nil {
		return counts, err
	}
	job.Rejects = mapper.Report{Path: rejectsPath(t), Sync: true, OmitEmpty: true}
	job.BeforeCommit = func(result *mapper.Result) error {
		if err := c.recheckRowless(ctx, job, t, result); err != nil {
			return err
		}
		if err := t.Unchanged(); err != nil {
			return err
		}
		return c.account(&counts, result)
	}
	result, err := job.Run(ctx)
	if err == nil {
		counts.Rows, counts.Guarded = result.Rows, result.Guarded
		counts.Rejected = result.RejectedRecords + result.RejectedFiles + result.CutOffFiles
	}
	return counts, err
}

// open returns a task's file from its start.
func (c *watchCommand) open(t dropfolder.Task) (*mapper.Inputs, error) {
	if _, err := t.File.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return mapper.Open(c.reading, mapper.Input{Path: t.File.Name(), Reader: t.File})
}

func rejectsPath(t dropfolder.Task) string {
	if t.Rejects == "" {
		return ""
	}
	return t.Rejects + rejectsExtension
}

// recheckRowless completes a result. A run judges only an archive's members,
// and may not have seen all the tables of those.
func (c *watchCommand) recheckRowless(
	ctx context.Context, job mapper.Job, t dropfolder.Task, result *mapper.Result,
) (err error) {
	if result.Rows+result.RejectedRecords+result.RejectedFiles > 0 && result.Rowless.Count == 0 {
		return nil
	}
	if job.Inputs, err = c.open(t); err != nil {
		return err
	}
	defer job.Inputs.Close()
	found, err := job.FindRowless(ctx)
	if err == nil {
		result.Rowless = found.Rowless
	}
	return err
}

// countSkipped reads a whole file for the documents at whose root no loop starts.
// Faults are left for the feed to report.
func (c *watchCommand) countSkipped(ctx context.Context, job mapper.Job, t dropfolder.Task) (_ int64, err error) {
	if job.Inputs, err = c.open(t); err != nil {
		return 0, err
	}
	defer job.Inputs.Close()
	job.Sink = mapper.Output{Writer: io.Discard}
	job.Reject = func(mapper.Reject) error { return nil }
	result, _ := job.Run(ctx)
	return result.SkippedDocuments, ctx.Err()
}

// account logs a result's warnings, and fails a file whose values would be deleted without a row.
func (c *watchCommand) account(counts *dropfolder.Counts, result *mapper.Result) error {
	counts.Warnings = append(counts.Warnings, result.Warnings()...)
	for _, blemish := range result.Blemishes {
		counts.Warnings = append(counts.Warnings, "read despite a blemish: "+blemish.String())
	}
	if result.SkippedDocuments > 0 && c.delete {
		return fmt.Errorf("no loop starts at the root of %s in it\nthe file was not deleted, since their values would be lost",
			counted(result.SkippedDocuments, "document"))
	}
	counts.Unconverted = result.Rowless.Count > 0
	if counts.Unconverted && c.delete {
		return fmt.Errorf("%s\nthe file was not deleted, since those values would be lost",
			strings.Join(result.Rowless.Warnings(), "\n"))
	}
	return nil
}
