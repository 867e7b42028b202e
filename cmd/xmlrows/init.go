package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/choose"
	"github.com/xmlrows/xmlrows/internal/mapping/infer"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

type initCommand struct {
	input inputFlags
	each  string
}

func newInitCommand() *cobra.Command {
	var c initCommand
	cmd := &cobra.Command{
		Use:   "init [--each PATH] [FILE...]",
		Short: "Print a working map for XML, to edit",
		Long: `Print a working map for XML, to edit. Run as it is, the map puts every attribute
and every text of the files in some cell.

Elements that repeat become loops, and the values of their parents are repeated
in their rows. Lists that stand side by side become tables joined by key.`,
		Example: `  xmlrows init orders.xml > orders.toml
  xmlrows init --each Order/Item inbox/ > items.toml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args) })
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&c.each, "each", "", "make one table, with a row for each element at `PATH`, or at the path that ends so")
	c.input.registerReading(cmd)
	return cmd
}

func (c *initCommand) run(cmd *cobra.Command, args []string) error {
	job, files, err := c.input.open(cmd, args)
	if err != nil {
		return err
	}
	defer closeFiles(files)
	job.Input.Context = cmd.Context()
	text, err := c.mapText(cmd, choose.Chooser{Input: job.Input, DTD: job.DTD}, files)
	if err == nil {
		_, err = io.WriteString(cmd.OutOrStdout(), text)
	}
	return err
}

func (c *initCommand) mapText(cmd *cobra.Command, chooser choose.Chooser, files []input.File) (string, error) {
	files[0].Record()
	if choice, err := choose.ByHeader(files, chooser.Input); err != nil {
		return "", err
	} else if choice != nil {
		return choice.HeaderMap, nil
	}
	files[0].StopRecording()

	stop := showProgress(cmd, &chooser.Input, files, false)
	batch, err := chooser.Survey(cmd.Context(), files)
	stop()
	if err != nil {
		return "", err
	}
	found := batch.Outline()
	var record *outline.Element
	if cmd.Flags().Changed("each") {
		if record, err = infer.FindRecord(found, c.each); err != nil {
			return "", asUsage(err)
		}
	}
	return infer.Text(found, record), nil
}
