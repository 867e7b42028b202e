package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/mapper"
)

func newTestCommand() *cobra.Command {
	var update bool
	cmd := &cobra.Command{
		Use:   "test MAP|DIR...",
		Short: "Check that maps give the rows kept beside them",
		Long: `Check that a map, or each map in a folder, gives the rows kept beside it.

The samples of NAME.toml are NAME.xml and any NAME.VARIANT.xml. The rows that a
sample should give are in NAME.TABLE.csv or NAME.VARIANT.TABLE.csv; a table
without rows needs no file. A sample must also pass the map's detect test, if
it has one. A map without a sample fails.`,
		Example: `  xmlrows test team-maps/
  xmlrows test --update team-maps/orders.toml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return testMaps(cmd, args, update) })
		},
	}
	cmd.Flags().BoolVar(&update, "update", false, "rewrite the expected rows that differ")
	return cmd
}

func testMaps(cmd *cobra.Command, args []string, update bool) error {
	var paths []string
	for _, arg := range args {
		more, err := mapsToTest(arg)
		if err != nil {
			return asUsage(err)
		}
		paths = append(paths, more...)
	}
	var total, failed int64
	status := statusFailed
	for _, path := range paths {
		for _, outcome := range mapper.CheckSamples(cmd.Context(), path, update) {
			_, err := io.WriteString(cmd.OutOrStdout(), describeTest(outcome))
			if err != nil {
				err = &exitError{statusFailed, err} // a closed pipe must not pass for success
			}
			if err := cmp.Or(cmd.Context().Err(), err); err != nil {
				return err
			}
			if total++; outcome.Err != nil {
				failed++
			}
			if _, badMap := errors.AsType[*mapper.MapError](outcome.Err); badMap {
				status = statusUsage
			}
		}
	}
	if failed > 0 {
		return &exitError{status, fmt.Errorf("%d of %s failed", failed, counted(total, "test"))}
	}
	return nil
}

// mapsToTest takes a file, a folder, or the name of a team's map.
func mapsToTest(arg string) ([]string, error) {
	info, err := os.Stat(arg)
	if err != nil {
		entry, notNamed := findInCatalog(arg)
		switch {
		case notNamed != nil:
			return nil, err
		case entry.Path == "":
			return nil, fmt.Errorf("%s is built in, without its samples; to test it on yours, copy it with 'xmlrows maps show %[1]s > %[1]s.toml'", arg)
		}
		return []string{entry.Path}, nil
	}
	if !info.IsDir() {
		return []string{arg}, nil
	}
	entries, err := mapper.MapsIn(arg)
	if err == nil && len(entries) == 0 {
		err = fmt.Errorf("%s holds no .toml map", arg)
	}
	var paths []string
	for _, entry := range entries {
		paths = append(paths, entry.Path)
	}
	return paths, err
}

func describeTest(outcome mapper.SampleOutcome) string {
	lines := []string{"ok    " + outcome.Path}
	if outcome.Err != nil {
		lines = []string{"FAIL  " + outcome.Path, inFlags.Error(outcome.Err)}
	}
	for _, path := range outcome.Updated {
		lines = append(lines, "wrote "+path)
	}
	for _, warning := range outcome.Warnings {
		lines = append(lines, "warning: "+warning)
	}
	return display.Message(strings.Join(lines, "\n") + "\n")
}
