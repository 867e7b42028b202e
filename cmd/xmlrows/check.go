package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
)

type checkCommand struct {
	maps  mapFlags
	input inputFlags
	xsd   []string
}

func newCheckCommand() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:   "check MAP [--xsd SCHEMA] [FILE...]",
		Short: "Find the mistakes in a map, and try it on files",
		Long: `Report every mistake in a map at once. If there is none, say for each loop and
column whether it is streamed, what it waits for and what it holds in memory.

With files (- is standard input), also show the first rows, how often each column
is filled, how many parents gave no row, the bad records, what never matched, and
the values that the map does not read. The exit status is then 3 if there are bad
records.

With --xsd, also show the paths that cannot exist, those that may match twice where
one value is needed, and the required values that the map does not read.`,
		Example: `  xmlrows check orders.toml
  xmlrows check orders.toml orders.xml
  xmlrows check orders.toml --xsd orders.xsd
  xmlrows check camt053 statement.xml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args[0], args[1:]) })
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringArrayVar(&c.xsd, "xsd", nil,
		"compare the map with the XML Schema in `FILE`; repeat it to supply imports")
	c.maps.registerSettings(cmd)
	c.input.register(cmd)
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, name string, paths []string) error {
	options, err := c.input.readOptions(cmd)
	if err != nil {
		return err
	}
	job := c.input.newJob()
	if job.Map, err = c.maps.load(name); err != nil {
		return err
	}
	if len(paths) == 0 {
		printWarnings(cmd, job.Map.Warnings()...)
	}
	text := describeCosts(job.Map.Name(), job.Map.Explain())
	if len(c.xsd) > 0 {
		schema, err := mapper.LoadXSD(c.xsd...)
		if err != nil {
			return err
		}
		text += describeXSDFindings(schema.Check(job.Map))
	}
	if _, err := io.WriteString(cmd.OutOrStdout(), text); err != nil {
		return err
	}
	if job.Inputs, err = mapper.OpenPaths(options, paths...); err != nil || len(paths) == 0 {
		return err
	}
	defer job.Inputs.Close()
	found, err := job.Check(cmd.Context())
	if err != nil {
		return err
	}
	if _, err := io.WriteString(cmd.OutOrStdout(), describeFindings(found)); err != nil || len(found.Rejects) == 0 {
		return err
	}
	return &exitError{status: statusRejects}
}
