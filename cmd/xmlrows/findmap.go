package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/mapper"
)

// load returns the map that a name stands for, a file or else a ready map, with the parameters of --set.
func (f *mapFlags) load(name string) (*mapper.Map, error) {
	if name == "" {
		return nil, usagef("a map is needed; give one with -m MAP")
	}
	params, err := f.params()
	if err != nil {
		return nil, err
	}
	ready, err := findMap(name)
	if err != nil {
		return nil, err
	}
	m, err := ready.Load(params)
	return m, asUsage(err)
}

// findMap takes a name for that of a file, or else of a ready map.
func findMap(name string) (mapper.ReadyMap, error) {
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() || strings.ContainsAny(name, `/\`) || isMapName(name) {
		return mapper.UserMap(name), nil
	}
	return findInCatalog(name)
}

func isMapName(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".toml") }

// A mapSearch says how to find the map when -m is not given.
type mapSearch struct {
	rejects bool // faulty files will be rejected, so they decide nothing
	quiet   bool
	mixed   bool // the output can take several formats
	// note takes the line about unread values, perhaps during the run. Without it, the line is printed unless quiet.
	note func(string)
}

// find returns the map for the inputs: by -m, else by detection, else by inference.
func (f *mapFlags) find(cmd *cobra.Command, in *mapper.Inputs, search mapSearch) (*mapper.Map, error) {
	job := mapper.Job{Inputs: in}
	err := f.complete(cmd, &job, search)
	return job.Map, err
}

// complete gives a job its Map or, if none is named and the search allows several formats, its Choices.
func (f *mapFlags) complete(cmd *cobra.Command, job *mapper.Job, search mapSearch) (err error) {
	switch {
	case f.name == "" && !cmd.Flags().Changed("map"):
		return f.detect(cmd, job, search)
	case f.infer:
		return usagef("give either -m MAP or --infer")
	}
	job.Map, err = f.load(f.name)
	return err
}

// catalog returns nil under --infer, which needs none.
func (f *mapFlags) catalog() (*mapper.Catalog, error) {
	if f.infer {
		return nil, nil
	}
	catalog, err := mapper.UserCatalog()
	return catalog, asUsage(err)
}

func (f *mapFlags) detect(cmd *cobra.Command, job *mapper.Job, s mapSearch) (err error) {
	chooser := mapper.Chooser{SkipFaulty: s.rejects}
	if chooser.Params, err = f.params(); err != nil {
		return err
	}
	if chooser.Catalog, err = f.catalog(); err != nil {
		return err
	}
	if s.note == nil && !s.quiet {
		s.note = func(note string) { printNote(cmd, note) }
	}
	if s.note != nil {
		chooser.Unread = func(u mapper.UnreadPaths) { s.note(describeUnread(u)) }
	}
	var stop func()
	chooser.Progress, stop = progressBar(cmd, s.quiet)
	choices := make([]*mapper.Choice, 1)
	if s.mixed {
		choices, err = chooser.ChooseEach(cmd.Context(), job.Inputs)
	} else {
		choices[0], err = chooser.Choose(cmd.Context(), job.Inputs)
	}
	stop()
	_, tied := errors.AsType[mapper.TieError](err)
	if _, faulty := errors.AsType[mapper.ReadyMapError](err); tied || faulty {
		return asUsage(err)
	} else if err != nil {
		return err
	}
	if !s.quiet {
		for _, choice := range choices {
			f.announce(cmd, choice)
		}
	}
	if s.mixed {
		job.Choices = choices
	} else {
		job.Map = choices[0].Map
	}
	return nil
}

func (f *mapFlags) announce(cmd *cobra.Command, choice *mapper.Choice) {
	if choice.Folder != "" {
		cmd.PrintErrf("%s/: ", display.Text(choice.Folder))
	}
	switch name := display.Text(choice.Document); {
	case choice.FromHeader && choice.Folder != "":
		cmd.PrintErrf("copying the columns of %s\n", name)
	case choice.FromHeader:
	case choice.Ready != nil:
		cmd.PrintErrf("using the map %s, which fits %s\n", choice.Ready, name)
	case f.infer:
		cmd.PrintErrf("using a map inferred from %s; 'xmlrows init' prints it to edit\n", name)
	case choice.Declined != nil:
		cmd.PrintErrf("the map %s would leave much of %s unread, so one was inferred; "+
			"'xmlrows init' prints it to edit, and -m %[1]s insists\n", choice.Declined.Name, name)
	default:
		cmd.PrintErrf("no ready map fits %s, so one was inferred; 'xmlrows init' prints it to edit\n", name)
	}
}

func describeUnread(u mapper.UnreadPaths) string {
	const shown = 2
	paths := strings.Join(u.Paths[:min(len(u.Paths), shown)], ", ")
	if more := len(u.Paths) - shown; more > 0 {
		paths += " and " + counted(int64(more), "more path")
	}
	return fmt.Sprintf("the map %s leaves values of %s unread, at %s; --infer reads them all", u.Map, u.Document, paths)
}
