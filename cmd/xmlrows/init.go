package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
)

type initCommand struct {
	input   inputFlags
	each    string
	pivot   []string
	noPivot bool
}

func newInitCommand() *cobra.Command {
	var c initCommand
	cmd := &cobra.Command{
		Use:   "init [--each PATH] [--pivot PATH] [FILE...]",
		Short: "Print a working map for XML, to edit",
		Long: `Print a working map for XML, to edit. Run as it is, the map puts every attribute
and every text of the files in some cell.

Elements that repeat become loops, and the values of their parents are repeated
in their rows. Lists that stand side by side become tables joined by key.
Name and value pairs, and cells under headings, become columns.`,
		Example: `  xmlrows init orders.xml > orders.toml
  xmlrows init --each Order/Item inbox/ > items.toml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args) })
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&c.each, "each", "", "make one table, with a row for each element at `PATH`, or at the path that ends so")
	cmd.Flags().StringArrayVar(&c.pivot, "pivot", nil,
		"make a column for each name of the elements at `PATH`, such as Ref or 'Ref[@type]'; repeatable")
	cmd.Flags().BoolVar(&c.noPivot, "no-pivot", false, "keep name and value pairs, and cells, as rows")
	c.input.registerReading(cmd)
	return cmd
}

func (c *initCommand) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("each") && c.each == "" {
		return usagef("--each needs a path, such as Order/Item")
	}
	if c.noPivot && len(c.pivot) > 0 {
		return usagef("--pivot and --no-pivot cannot be combined")
	}
	in, err := c.input.inputs(cmd, args)
	if err != nil {
		return err
	}
	defer in.Close()
	progress, stop := progressBar(cmd, false)
	options := mapper.InferOptions{Each: c.each, Pivot: c.pivot, NoPivot: c.noPivot, Progress: progress, Warn: warner(cmd)}
	text, err := mapper.Infer(cmd.Context(), in, options)
	stop()
	_, isPivot := errors.AsType[*mapper.PivotError](err)
	if _, isEach := errors.AsType[*mapper.EachError](err); isEach || isPivot {
		return asUsage(err)
	} else if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}
