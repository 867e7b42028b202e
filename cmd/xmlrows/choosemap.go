package main

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/catalog"
	"github.com/xmlrows/xmlrows/internal/mapping/choose"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/text/display"
)

// chooseMap returns the map that the value of -m names: a file, or else a ready map.
func chooseMap(name string) (*mapfile.Map, error) {
	if name == "" {
		return nil, usagef("a map is needed; give one with -m MAP")
	}
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() || strings.ContainsAny(name, `/\`) || isMapName(name) {
		m, err := mapfile.Load(name)
		return m, asUsage(err)
	}
	entry, err := findInCatalog(name)
	if err != nil {
		return nil, err
	}
	m, err := catalog.Entry{Name: entry.Name, Path: entry.Path}.Load()
	return m, asUsage(err)
}

// choose gives a job its Map and Plan: by -m, else by detection, else by
// inference. The files can then be read once, pipes too; closeFiles frees them.
func (f *mapFlags) choose(cmd *cobra.Command, job *convert.Job, files []input.File, search mapSearch) (err error) {
	switch {
	case f.name == "" && !cmd.Flags().Changed("map"):
		err = f.search(cmd, job, files, search)
	case f.infer:
		err = usagef("give either -m MAP or --infer")
	default:
		job.Map, err = chooseMap(f.name)
	}
	if err == nil && job.Plan == nil {
		job.Plan, err = f.compile(job.Map)
	}
	return err
}

// detector returns nil under --infer, which needs no catalog.
func (f *mapFlags) detector() (*catalog.Detector, error) {
	if f.infer {
		return nil, nil
	}
	ready, err := catalog.Open()
	if err != nil {
		return nil, asUsage(err)
	}
	detector, err := ready.NewDetector()
	return detector, asUsage(err)
}

func (f *mapFlags) search(cmd *cobra.Command, job *convert.Job, files []input.File, s mapSearch) (err error) {
	chooser := choose.Chooser{Input: job.Input, DTD: job.DTD, SkipFaulty: s.rejects}
	if chooser.Params, err = f.params(); err != nil {
		return err
	}
	if chooser.Detector, err = f.detector(); err != nil {
		return err
	}
	if s.note == nil && !s.quiet {
		s.note = func(note string) { printNote(cmd, note) }
	}
	if s.note != nil {
		chooser.Unread = func(u choose.Unread) { s.note(describeUnread(u)) }
	}
	stop := showProgress(cmd, &chooser.Input, files, s.quiet)
	choice, err := chooser.Choose(cmd.Context(), files)
	stop()
	_, tied := errors.AsType[choose.TieError](err)
	if _, faulty := errors.AsType[choose.MapError](err); tied || faulty {
		return asUsage(err)
	} else if err != nil {
		return err
	}
	for i := range files {
		files[i].StopRecording()
	}
	job.Map, job.Plan = choice.Map, choice.Plan
	job.Admit = choice.Admit
	switch name := display.Text(choice.Document); {
	case s.quiet, choice.HeaderMap != "":
	case choice.Entry != nil:
		cmd.PrintErrf("using the map %s, which fits %s\n", choice.Entry, name)
	case f.infer:
		cmd.PrintErrf("using a map inferred from %s; 'xmlrows init' prints it to edit\n", name)
	case choice.Declined != nil:
		cmd.PrintErrf("the map %s would leave much of %s unread, so one was inferred; "+
			"'xmlrows init' prints it to edit, and -m %[1]s insists\n", choice.Declined.Name, name)
	default:
		cmd.PrintErrf("no ready map fits %s, so one was inferred; 'xmlrows init' prints it to edit\n", name)
	}
	return nil
}

func closeFiles(files []input.File) {
	for i := range files {
		files[i].Close()
	}
}
