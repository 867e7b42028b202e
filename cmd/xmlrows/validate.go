package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/mapper"
)

// defaultMaxFaults fills a few screens. A file with more usually has one cause for them all.
const defaultMaxFaults = 100

type validateCommand struct {
	input     inputFlags
	asJSON    bool
	maxFaults count
	quiet     bool
}

func newValidateCommand() *cobra.Command {
	var c validateCommand
	cmd := &cobra.Command{
		Use:   "validate --xsd SCHEMA [FILE...]",
		Short: "Check XML against an XML Schema",
		Long: `Check XML against an XML Schema 1.0, and list each fault with its line, column,
path and what was expected. A FILE may be anything that convert takes. No URL is
fetched, and a document's own schemaLocation is never followed.

Exit status: 0 all are valid; 1 some are not; 2 bad usage or a faulty schema.`,
		Example: `  xmlrows validate --xsd camt.053.001.08.xsd statements/
  xmlrows validate --xsd invoice.xsd --xsd xmldsig.xsd --json export.zip`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.input.registerXSD(cmd)
	flags.BoolVar(&c.asJSON, "json", false, "print a line of JSON for each fault")
	c.maxFaults.n = defaultMaxFaults
	flags.Var(&c.maxFaults, "max-faults", "go on to the next file after N faults; 0 lists all")
	c.input.register(cmd)
	flags.Lookup("max-memory").Usage = "the most memory for the values of keys and references"
	flags.Lookup("salvage").Hidden = true // a cut-off file is invalid either way
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print faults only: no progress or summary")
	return cmd
}

func (c *validateCommand) run(cmd *cobra.Command, args []string) error {
	if len(c.input.xsd) == 0 {
		return usagef("name the schema with --xsd FILE; a document's own schemaLocation is never followed")
	}
	reading, err := c.input.readOptions(cmd)
	if err != nil {
		return err
	}
	in, err := openArguments(reading, args)
	if err != nil {
		return err
	}
	defer in.Close()

	out := bufio.NewWriter(cmd.OutOrStdout())
	limits := c.input.newJob()
	progress, stop := progressBar(cmd, c.quiet)
	found, err := reading.XSD.Validate(cmd.Context(), in, mapper.ValidateOptions{
		MaxViolations: c.maxFaults.n, Cores: limits.Cores, MaxMemory: limits.MaxMemory, Progress: progress,
		Violation: func(v mapper.Violation) error {
			_, err := out.WriteString(c.format(v))
			return err
		},
	})
	stop()
	// A reader that has had enough does not make the files valid.
	if err = cmp.Or(err, out.Flush()); err != nil && !isClosedStdout(err) {
		return err
	}
	if !c.quiet && err == nil {
		for _, warning := range found.Warnings {
			printNote(cmd, warning)
		}
		cmd.PrintErrln(summarizeValidity(found))
	}
	if found.InvalidFiles > 0 {
		return &exitError{status: statusFailed}
	}
	return nil
}

func (c *validateCommand) format(v mapper.Violation) string {
	reason := inFlags.Reason(v.Reason, v.Remedy)
	if c.asJSON {
		var line strings.Builder
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(struct { // strings and numbers cannot fail
			File   string           `json:"file"`
			Line   int              `json:"line"`
			Column int              `json:"column"`
			Path   string           `json:"path"`
			Kind   mapper.FaultKind `json:"kind"`
			Reason string           `json:"reason"`
		}{v.File, v.Line, v.Column, v.Path, v.Kind, reason})
		return display.JSON(line.String())
	}
	place := v.File
	if v.Line > 0 {
		place += fmt.Sprintf(":%d:%d", v.Line, v.Column)
	}
	if v.Path != "" {
		place += ": " + v.Path
	}
	return display.Text(place+": "+reason) + "\n"
}

func summarizeValidity(v mapper.Validity) string {
	if v.InvalidFiles == 0 {
		return fmt.Sprintf("%s valid", counted(v.Files, "file"))
	}
	summary := fmt.Sprintf("%d of %s invalid, with %s",
		v.InvalidFiles, counted(v.Files, "file"), counted(v.Violations, "fault"))
	if v.Unfinished > 0 {
		summary += " and more; --max-faults 0 lists all"
	}
	return summary
}
