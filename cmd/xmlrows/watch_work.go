package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/atomicfile"
	"github.com/xmlrows/xmlrows/internal/chunk"
	"github.com/xmlrows/xmlrows/internal/convert"
	"github.com/xmlrows/xmlrows/internal/dropfolder"
	"github.com/xmlrows/xmlrows/internal/mapfile"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

const rejectsExtension = ".rejects.jsonl"

func (c *watchCommand) feeding(cmd *cobra.Command, source chunk.Source) (dropfolder.Work, error) {
	template, err := c.feed(cmd)
	if err == nil && source.Job.Map != nil {
		_, err = c.table(source.Job.Map)
	}
	return func(ctx context.Context, t dropfolder.Task) (counts dropfolder.Counts, err error) {
		source, err := c.forFile(cmd, source, t.File, mapSearch{quiet: true})
		if err != nil {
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

func (c *watchCommand) converting(cmd *cobra.Command, source chunk.Source) (dropfolder.Work, error) {
	where, err := c.format.destination(cmd, c.watcher.Output+string(filepath.Separator))
	if err == nil && source.Job.Map != nil {
		_, err = c.format.chooseTables(source.Job.Map, where)
	}
	where.Sync = true
	return func(ctx context.Context, t dropfolder.Task) (dropfolder.Counts, error) {
		job := source.Job
		if err := c.findMap(cmd, &job, t.File, mapSearch{rejects: t.Rejects != "", quiet: true}); err != nil {
			return dropfolder.Counts{}, err
		}
		tables, err := c.format.chooseTables(job.Map, where)
		if err != nil {
			return dropfolder.Counts{}, err
		}
		where := where
		where.Path = t.Output + where.Suffix(len(tables))
		return convertTask(ctx, job, t, where, tables)
	}, err
}

func convertTask(ctx context.Context, job convert.Job, t dropfolder.Task, where destination.Options, tables []mapfile.Table) (counts dropfolder.Counts, err error) {
	out, opened, err := convert.Open(where, tables)
	if err != nil {
		return counts, err
	}
	defer out.Abort()
	job.Tables = opened
	var rejects *atomicfile.File
	var log *convert.RejectLog
	if t.Rejects != "" {
		if rejects, err = atomicfile.Create(t.Rejects + rejectsExtension); err != nil {
			return counts, err
		}
		defer rejects.Abort()
		rejects.Sync, log = true, convert.NewRejectLog(rejects, -1)
		job.Reject = log.Add
	}
	result, err := job.Reader(ctx, t.File.Name(), t.File)
	if err != nil {
		return counts, err
	}
	if err := out.Commit(); err != nil {
		return counts, err
	}
	counts = dropfolder.Counts{Rows: result.Rows, Rejected: result.RejectedRecords + result.RejectedFiles, Guarded: result.Guarded, Warnings: result.Warnings()}
	if counts.Rejected > 0 {
		err = cmp.Or(log.Flush(), rejects.Commit())
	}
	return counts, err
}
