package main

import (
	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
)

type inspectCommand struct {
	input  inputFlags
	asJSON bool
}

func newInspectCommand() *cobra.Command {
	var c inspectCommand
	cmd := &cobra.Command{
		Use:   "inspect [--json] [FILE...]",
		Short: "Print the outline of XML, with counts and sample values",
		Long: `Print the outline of XML: each element and attribute, how many there are, the
least and most in one parent, and some of their values. Several files give one
outline. A faulty file gives the outline as far as the fault, and then the error.`,
		Example: `  xmlrows inspect orders.xml
  xmlrows inspect --json huge.xml.gz | jq -r '.paths[] | select(.repeats).path'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args) })
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&c.asJSON, "json", false, "print JSON, for programs")
	c.input.registerReading(cmd)
	return cmd
}

func (c *inspectCommand) run(cmd *cobra.Command, args []string) error {
	in, err := c.input.inputs(cmd, args)
	if err != nil {
		return err
	}
	defer in.Close()
	progress, stop := progressBar(cmd, false)
	options := mapper.InspectOptions{NoPivot: true, Progress: progress, Warn: warner(cmd)}
	found, fault := mapper.Inspect(cmd.Context(), in, options)
	stop()
	switch {
	case fault != nil && (c.asJSON || cmd.Context().Err() != nil || len(found.Paths) == 0):
	case c.asJSON:
		err = writeOutlineJSON(cmd.OutOrStdout(), found)
	default:
		err = writeOutlineTree(cmd.OutOrStdout(), found)
	}
	if fault != nil {
		return fault
	}
	return err
}
