package main

import (
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
)

type splitCommand struct {
	each       string
	namespaces []string
	size       count
	bytes      byteSize
	maxTotal   byteSize
	output     string
	input      inputFlags
	quiet      bool
}

func newSplitCommand() *cobra.Command {
	var c splitCommand
	cmd := &cobra.Command{
		Use:   "split --each PATH (--size N | --bytes SIZE) -o DIR [FILE]",
		Short: "Cut an XML file into smaller ones, at any depth",
		Long: `Cut an XML file into smaller ones, at any depth.

Each part is well-formed and holds some of the records that PATH selects, with
their ancestors and the ancestors' other fields, so that converting the parts
in order gives the rows of the whole. The parts appear all together or not at
all, and replace nothing. FILE may be compressed. With none, or -, the input is
standard input.`,
		Example: `  xmlrows split --each /Message/Employer/Employee --size 1000 -o parts payroll.xml
  xmlrows split --each '/osm/node | /osm/way | /osm/relation' --bytes 100MB -o parts map.osm.bz2`,
		Args: cobra.MaximumNArgs(1),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.each, "each", "", "the records, as an XPath `PATH`")
	flags.Var(&c.size, "size", "put N records in each part")
	flags.Var(&c.bytes, "bytes", "put as many records in each part as fit in SIZE")
	flags.StringVarP(&c.output, "output", "o", "", "write the parts into the folder `DIR`")
	flags.StringArrayVar(&c.namespaces, "namespace", nil, "declare a prefix for --each, as `PREFIX=URI`; repeatable")
	flags.Var(&c.maxTotal, "max-total", "refuse if all parts would take more (default 10 times the XML, plus 1 GiB)")
	flags.Lookup("bytes").DefValue, flags.Lookup("max-total").DefValue = "", ""
	c.input.register(cmd)
	_, _ = flags.MarkHidden("input-delimiter"), flags.MarkHidden("header-line") // for CSV, which is refused
	_ = flags.MarkHidden("salvage")
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print errors only: no warnings or summary")
	complete(cmd, "output", cobra.ShellCompDirectiveFilterDirs)
	return cmd
}

func (c *splitCommand) run(cmd *cobra.Command, args []string) error {
	if c.input.salvage {
		return usagef("split cannot salvage: a part would hide that its records lack later values; use convert or chunk")
	}
	splitter, err := c.splitter()
	if err != nil {
		return err
	}
	in, err := c.input.inputs(cmd, args)
	if err != nil {
		return err
	}
	defer in.Close()
	if in.Len() != 1 {
		return usagef("split takes one file, and %s stands for %d", args[0], in.Len())
	}
	started := time.Now()
	result, err := splitter.Split(cmd.Context(), in, c.output)
	if err != nil || c.quiet {
		return err
	}
	for _, warning := range result.Warnings {
		printWarnings(cmd, inFlags.Error(warning))
	}
	if isTerminal(cmd.ErrOrStderr()) {
		cmd.PrintErrf("%s in %s (%s) in %.2f s\n", counted(result.Records, "record"), counted(result.Parts, "part"),
			humanize.Bytes(uint64(result.Bytes)), time.Since(started).Seconds())
	}
	return nil
}

func (c *splitCommand) splitter() (o mapper.Splitter, err error) {
	switch {
	case c.each == "":
		return o, usagef("name the records with --each, such as --each /Orders/Order")
	case c.size.given == (c.bytes > 0):
		return o, usagef("give either --size or --bytes")
	case c.size.given && c.size.n == 0:
		return o, usagef("--size must be at least 1")
	case c.output == "" || c.output == standardStream:
		return o, usagef("name a folder for the parts with -o")
	}
	namespaces, err := pairs("--namespace", "PREFIX=URI", c.namespaces)
	if err != nil {
		return o, err
	}
	limits := c.input.newJob()
	o = mapper.Splitter{
		Each: c.each, Namespaces: namespaces, Records: c.size.n, Bytes: int64(c.bytes), MaxTotal: int64(c.maxTotal),
		Cores: limits.Cores, MaxMemory: limits.MaxMemory,
	}
	if err := o.Validate(); err != nil {
		return o, usagef("--each: %w", err)
	}
	return o, nil
}
