package main

import (
	"cmp"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/job/dropfolder"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/mapper"
)

const (
	// defaultMinAge outlasts the usual pauses of an upload.
	defaultMinAge = 5 * time.Second
	defaultPoll   = 500 * time.Millisecond
)

type watchCommand struct {
	chunkFlags
	watcher  dropfolder.Watcher
	database databaseFlags
	patterns []string
	delete   bool
	reading  mapper.ReadOptions
}

func newWatchCommand() *cobra.Command {
	var c watchCommand
	cmd := &cobra.Command{
		Use:   "watch DIR [-m MAP] (-o OUT | --size N --exec COMMAND) (--archive DIR | --delete)",
		Short: "Convert each file that arrives in a folder",
		Long: `Convert each file that arrives in a folder, or feed it to a command in chunks.

A file is taken once it is no longer being written, and is moved or deleted only
after its output is on the disk. A file that fails is put aside with the reason.
Nothing is ever overwritten, and any number of watchers may share a folder.
Each file gets one line of JSON on standard error.`,
		Example: `  xmlrows watch inbox -m orders.toml -o out --archive done --failed failed
  xmlrows watch inbox -m orders.toml -o out --format parquet --delete --once
  xmlrows watch inbox -m orders.toml -o postgres://host/shop --archive done
  xmlrows watch inbox --pattern '*.csv' --size 500 --exec ./load.sh --archive done`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) },
	}
	flags, w := cmd.Flags(), &c.watcher
	flags.SortFlags = false
	c.maps.register(cmd)
	flags.StringVarP(&w.Output, "output", "o", "", "write each file's tables to the folder `OUT`, postgres://... or FILE.sqlite")
	c.register(cmd)
	flags.StringVar(&w.Archive, "archive", "", "move finished files to `DIR`")
	flags.BoolVar(&c.delete, "delete", false, "delete finished files")
	flags.StringVar(&w.Failed, "failed", "", "move failed files to `DIR` (default failed/ in the watched folder)")
	flags.StringVar(&w.Rejects, "rejects", "", "write bad records to a file in `DIR`, and go on")
	flags.StringArrayVar(&c.patterns, "pattern", nil, "take the names that match `GLOB`; repeatable (default XML and CSV files)")
	flags.DurationVar(&w.MinAge, "min-age", defaultMinAge, "take a file only when it has not changed for `TIME`")
	flags.DurationVar(&w.Poll, "poll", defaultPoll, "look at the folder every `TIME`")
	flags.BoolVar(&w.Once, "once", false, "take the files that are there now, and end")
	c.format.register(cmd, &c.maps)
	c.database.register(cmd, "append or merge (default append)")
	c.input.register(cmd)
	c.input.registerXSD(cmd)
	flags.Lookup("jobs").Usage = "work on N files at a time (default 1)"
	return cmd
}

func (c *watchCommand) validate(cmd *cobra.Command) error {
	w, feeds := &c.watcher, cmd.Flags().Changed("exec")
	switch {
	case (w.Output != "" || w.Commits) == feeds:
		return usagef("give either -o FOLDER, or --size N and --exec COMMAND")
	case w.Output == standardStream, w.Rejects == standardStream:
		return usagef("watch writes to folders, not to standard output")
	case c.delete && c.input.salvage:
		return usagef("--salvage needs --archive DIR: --delete would lose the records that are not certain")
	case (w.Archive != "") == c.delete:
		return usagef("give either --archive DIR or --delete, to say what becomes of a finished file")
	case c.size.given && !feeds:
		return usagef("--size needs --exec")
	case w.MinAge < 0 || w.Poll <= 0:
		return usagef("--min-age cannot be negative, and --poll must be more than 0")
	}
	for _, pattern := range c.patterns {
		if !doublestar.ValidatePattern(pattern) || pattern == "" || strings.Contains(pattern, "/") {
			return usagef("--pattern %q is not a pattern for a file's name, such as '*.xml'", pattern)
		}
	}
	folder, err := os.Stat(w.Folder)
	if err != nil {
		return err
	} else if !folder.IsDir() {
		return usagef("%s is not a folder", w.Folder)
	}
	for _, path := range []string{w.Output, w.Rejects, w.Archive, w.Failed} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return usagef("%s is not a folder", path)
		} else if path != "" && (os.SameFile(info, folder) || atomicfile.Resolve(path) == atomicfile.Resolve(w.Folder)) {
			return usagef("%s is the watched folder, so what is put there would be taken again; a subfolder will do", path)
		}
	}
	if feeds {
		return c.chunkFlags.validate(cmd)
	}
	return nil
}

func (c *watchCommand) run(cmd *cobra.Command, folder string) (err error) {
	w := &c.watcher
	w.Folder, w.Failed = folder, cmp.Or(w.Failed, filepath.Join(folder, "failed"))
	if err := c.aimAtDatabase(cmd); err != nil {
		return err
	}
	if err := c.validate(cmd); err != nil {
		return err
	}
	job, reading, err := c.prepare(cmd)
	if err != nil {
		return err
	}
	c.reading = reading
	w.Jobs, job.Cores = max(job.Cores, 1), 0
	if w.Jobs > 1 {
		job.Cores = max(runtime.GOMAXPROCS(0)/w.Jobs, 1)
	}
	switch {
	case c.exec != "":
		w.Work, err = c.feeding(cmd, job)
	case w.Commits:
		w.Work, err = c.loading(cmd, job)
	default:
		w.Work, err = c.converting(cmd, job)
	}
	if err != nil {
		return err
	}
	if !cmd.Flags().Changed("min-age") {
		w.Patience = defaultMinAge
	}
	w.Wants, w.Log = c.wants(job.Map), slog.New(slog.NewJSONHandler(visibleJSON{cmd.ErrOrStderr()}, nil))

	w.Wording = inFlags
	summary, err := w.Run(cmd.Context())
	switch {
	case err != nil, cmd.Context().Err() != nil:
		return err
	case summary.Postponed > 0:
		return &exitError{status: statusFailed}
	case summary.Failed+summary.WithRejects > 0:
		return &exitError{status: statusRejects}
	}
	return nil
}

// visibleJSON escapes the invisible characters in each line of a log.
type visibleJSON struct{ io.Writer }

func (w visibleJSON) Write(line []byte) (int, error) {
	_, err := io.WriteString(w.Writer, display.JSON(string(line)))
	return len(line), err
}

// wants says which names to take: never one of the files that the run itself reads.
func (c *watchCommand) wants(m *mapper.Map) func(name string) bool {
	own := []string{c.input.dtd}
	if m != nil {
		own = append(own, m.Files()...)
	} else if catalog, _ := c.maps.catalog(); catalog != nil { // a faulty catalog is reported with the first file
		for _, ready := range catalog.Maps() {
			if ready.Path == "" {
				continue
			}
			if m, err := ready.Load(nil); err == nil {
				own = append(own, m.Files()...)
			}
		}
	}
	var spared []string
	for _, path := range own {
		if atomicfile.Resolve(filepath.Dir(path)) == atomicfile.Resolve(c.watcher.Folder) {
			spared = append(spared, filepath.Base(path))
		}
	}
	return func(name string) bool {
		matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) }
		return !slices.Contains(spared, name) && (slices.ContainsFunc(c.patterns, matches) || c.patterns == nil && mapper.IsInputName(name))
	}
}
