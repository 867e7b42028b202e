package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/job/dropfolder"
	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

// aimAtDatabase takes -o for a database if it names one, and then leaves the watcher no output folder.
func (c *watchCommand) aimAtDatabase(cmd *cobra.Command) (err error) {
	w := &c.watcher
	if w.Commits, err = c.database.aim(cmd, w.Output); err != nil || !w.Commits {
		return err
	}
	w.Output = ""
	c.database.IfExists = cmp.Or(c.database.IfExists, database.Append)
	if c.database.IfExists != database.Append && c.database.IfExists != database.Merge {
		return usagef("watch adds each file to the tables, so --if-exists takes append or merge")
	}
	return nil
}

func (c *watchCommand) loading(cmd *cobra.Command, template mapper.Job) (dropfolder.Work, error) {
	if template.Map != nil {
		if _, err := template.Schemas(); err != nil {
			return nil, asUsage(err)
		}
	}
	return func(ctx context.Context, t dropfolder.Task) (dropfolder.Counts, error) {
		const repeatedNote = "its rows had been committed by an earlier try, and were not loaded again"
		repeated := false
		sink := c.database.Sink
		sink.LoadID, sink.Repeated = t.ID, func() { repeated = true }
		counts, err := c.convert(ctx, cmd, template, t, func(mapper.Job) (mapper.Sink, error) { return sink, nil })

		// A map that was given fits the tables for every file or for none.
		failure, ok := errors.AsType[*database.Error](err)
		switch {
		case ok && (failure.Cause == database.Unavailable || failure.Cause == database.Mismatch && template.Map != nil):
			err = fmt.Errorf("%w; %w", err, dropfolder.ErrLater)
		case repeated && err != nil:
			err = fmt.Errorf("%w\n%s", err, repeatedNote)
		case repeated:
			counts.Warnings = append(counts.Warnings, repeatedNote)
		}
		return counts, err
	}, nil
}
