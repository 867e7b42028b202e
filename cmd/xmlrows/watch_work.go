package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/job/chunk"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/job/dropfolder"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output/destination"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

const rejectsExtension = ".rejects.jsonl"

func (c *watchCommand) feeding(cmd *cobra.Command, source chunk.Config) (dropfolder.Work, error) {
	template, err := c.feed(cmd)
	if err == nil && source.Job.Map != nil {
		_, err = c.table(source.Job.Map)
	}
	return func(ctx context.Context, t dropfolder.Task) (counts dropfolder.Counts, err error) {
		source, err := c.forFile(cmd, source, t.File, mapSearch{quiet: true, note: counts.Warn})
		if err != nil {
			return counts, err
		}
		// Before the first chunk, so that a file that fails for this has delivered nothing.
		found, err := findRowless(ctx, source.Job, t)
		if err != nil {
			return counts, err
		}
		if err := c.account(&counts, found); err != nil {
			return counts, err
		}
		feed := template
		if feed.State = t.State; t.Rejects != "" {
			feed.Rejects = t.Rejects + rejectsExtension
		}
		feed.Warn = counts.Warn
		state, err := feed.Run(ctx, chunk.NewReader(source), t.File)
		counts.Rows, counts.Rejected, counts.Chunks = state.Rows, state.Rejected, state.Chunks
		if failure, ok := errors.AsType[*chunk.CommandError](err); ok && failure.IsTemporary() {
			err = fmt.Errorf("%w; %w", err, dropfolder.ErrLater)
		}
		return counts, err
	}, err
}

func (c *watchCommand) converting(cmd *cobra.Command, source chunk.Config) (dropfolder.Work, error) {
	where, err := c.format.destination(cmd, c.watcher.Output+string(filepath.Separator))
	if err == nil && source.Job.Map != nil {
		_, err = c.format.chooseTables(source.Job.Map, where)
	}
	where.Sync = true
	return func(ctx context.Context, t dropfolder.Task) (counts dropfolder.Counts, err error) {
		job := source.Job
		search := mapSearch{rejects: t.Rejects != "", quiet: true, note: counts.Warn}
		if err := c.findMap(cmd, &job, t.File, search); err != nil {
			return counts, err
		}
		tables, err := c.format.chooseTables(job.Map, where)
		if err != nil {
			return counts, err
		}
		where := where
		where.Path = t.Output + where.Suffix(len(tables))
		err = c.convertTask(ctx, job, t, where, tables, &counts)
		return counts, err
	}, err
}

func (c *watchCommand) convertTask(
	ctx context.Context, job convert.Job, t dropfolder.Task,
	where destination.Options, tables []mapfile.Table, counts *dropfolder.Counts,
) error {
	out, opened, err := convert.Open(where, tables)
	if err != nil {
		return err
	}
	defer out.Abort()
	job.Tables = opened
	var rejects *atomicfile.File
	var log *convert.RejectLog
	if t.Rejects != "" {
		if rejects, err = atomicfile.Create(t.Rejects + rejectsExtension); err != nil {
			return err
		}
		defer rejects.Abort()
		rejects.Sync, log = true, convert.NewRejectLog(rejects, -1, inFlags)
		job.Reject = log.Add
	}
	result, err := job.Reader(ctx, t.File.Name(), t.File)
	if err != nil {
		return err
	}
	rejected := result.RejectedRecords + result.RejectedFiles
	// The run judges only an archive's members, and may not have seen all the tables of those.
	if result.Rows+rejected == 0 || result.Rowless.Count > 0 {
		found, err := findRowless(ctx, job, t)
		if err != nil {
			return err
		}
		result.Rowless = found.Rowless
	}
	if err := c.account(counts, result); err != nil {
		return err
	}
	if err := out.Commit(); err != nil {
		return err
	}
	counts.Rows, counts.Rejected, counts.Guarded = result.Rows, rejected, result.Guarded
	if counts.Rejected > 0 {
		err = cmp.Or(log.Flush(), rejects.Commit())
	}
	return err
}

func findRowless(ctx context.Context, job convert.Job, t dropfolder.Task) (*convert.Result, error) {
	info, err := t.File.Stat()
	if err != nil {
		return nil, err
	}
	return job.FindRowless(ctx, t.File.Name(), io.NewSectionReader(t.File, 0, info.Size()))
}

// account logs a result's warnings, and fails a file whose values would be deleted without a row.
func (c *watchCommand) account(counts *dropfolder.Counts, result *convert.Result) error {
	counts.Warnings = append(counts.Warnings, result.Warnings()...)
	counts.Unconverted = result.Rowless.Count > 0
	if counts.Unconverted && c.delete {
		return fmt.Errorf("%s\nthe file was not deleted, since those values would be lost",
			strings.Join(result.Rowless.Warnings(), "\n"))
	}
	return nil
}
