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
	xsd     []string
	root    string
}

func newInitCommand() *cobra.Command {
	var c initCommand
	cmd := &cobra.Command{
		Use:   "init [--each PATH] [--pivot PATH] [--xsd SCHEMA] [FILE...]",
		Short: "Print a working map for XML, to edit",
		Long: `Print a working map for XML, to edit. Run as it is, the map puts every attribute
and every text of the files in some cell.

Elements that repeat become loops, and the values of their parents are repeated
in their rows. Lists that stand side by side become tables joined by key.
Name and value pairs, and cells under headings, become columns.

With --xsd, lists, types and comments come from the schema, and fields that the
files lack get columns too. It needs no file; name - to read standard input.`,
		Example: `  xmlrows init orders.xml > orders.toml
  xmlrows init --each Order/Item inbox/ > items.toml
  xmlrows init --xsd orders.xsd > orders.toml
  xmlrows init --xsd UBL-Invoice-2.2.xsd invoices/ > invoices.toml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args) })
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&c.each, "each", "", "make one table, with a row for each element at `PATH`, or at the path that ends so")
	cmd.Flags().StringArrayVar(&c.pivot, "pivot", nil,
		"make a column for each name of the elements at `PATH`, such as Ref or 'Ref[@type]'; repeatable")
	cmd.Flags().BoolVar(&c.noPivot, "no-pivot", false, "keep name and value pairs, and cells, as rows")
	cmd.Flags().StringArrayVar(&c.xsd, "xsd", nil,
		"draft the map from the XML Schema in `FILE`; repeat it to supply imports")
	cmd.Flags().StringVar(&c.root, "root", "", "with --xsd, the `NAME` of the element that documents start with")
	c.input.registerReading(cmd)
	return cmd
}

func (c *initCommand) run(cmd *cobra.Command, args []string) error {
	if len(c.xsd) > 0 {
		return c.draft(cmd, args)
	}
	if cmd.Flags().Changed("root") {
		return usagef("--root needs --xsd")
	}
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

func (c *initCommand) draft(cmd *cobra.Command, args []string) error {
	for _, flag := range []string{"each", "pivot"} {
		if cmd.Flags().Changed(flag) {
			return usagef("--%s and --xsd cannot be combined", flag)
		}
	}
	schema, err := mapper.LoadXSD(c.xsd...)
	if err != nil {
		return err
	}
	options := mapper.DraftOptions{Root: c.root, Warn: warner(cmd)}
	if len(args) > 0 {
		if options.Samples, err = c.input.inputs(cmd, args); err != nil {
			return err
		}
		defer options.Samples.Close()
	}
	var stop func()
	options.Progress, stop = progressBar(cmd, false)
	text, err := schema.Draft(cmd.Context(), options)
	stop()
	if _, isRoot := errors.AsType[*mapper.RootError](err); isRoot {
		return asUsage(err)
	} else if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}
