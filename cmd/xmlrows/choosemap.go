package main

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/catalog"
	"github.com/xmlrows/xmlrows/internal/choose"
	"github.com/xmlrows/xmlrows/internal/convert"
	"github.com/xmlrows/xmlrows/internal/display"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapfile"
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
	m, err := entry.Load()
	return m, asUsage(err)
}

func isMapName(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".toml") }

// A mapSearch says how to find the map when -m is not given.
type mapSearch struct {
	rejects bool // faulty files will be rejected, so they decide nothing
	quiet   bool
}

// choose gives a job its Map and Plan: by -m, else by detection, else by
// inference. The files can then be read once, pipes too; closeFiles frees them.
func (f *mapFlags) choose(cmd *cobra.Command, job *convert.Job, files []input.File, search mapSearch) (err error) {
	if f.name != "" || cmd.Flags().Changed("map") {
		job.Map, err = chooseMap(f.name)
	} else {
		err = search.run(cmd, job, files)
	}
	if err == nil {
		job.Plan, err = f.compile(job.Map)
	}
	return err
}

func (s mapSearch) run(cmd *cobra.Command, job *convert.Job, files []input.File) error {
	ready, err := catalog.Open()
	if err != nil {
		return asUsage(err)
	}
	chooser := choose.Chooser{Input: job.Input, DTD: job.DTD, SkipFaulty: s.rejects}
	if chooser.Detector, err = ready.NewDetector(); err != nil {
		return asUsage(err)
	}
	stop := showProgress(cmd, &chooser.Input, files, s.quiet)
	choice, err := chooser.Choose(cmd.Context(), files)
	stop()
	if _, tied := errors.AsType[choose.TieError](err); tied {
		return asUsage(err)
	} else if err != nil {
		return err
	}
	for i := range files {
		files[i].StopRecording()
	}
	job.Map, job.Admit = choice.Map, choice.Admit
	switch name := display.Text(choice.Document); {
	case s.quiet, choice.HeaderMap != "":
	case choice.Entry != nil:
		cmd.PrintErrf("using the map %s, which fits %s\n", choice.Entry, name)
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
