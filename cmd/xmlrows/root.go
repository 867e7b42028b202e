package main

import (
	"cmp"
	"context"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by release builds, with -ldflags "-X main.version=...".
var version string

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "xmlrows",
		Short: "Flatten parent-child XML of any size into tables",
		Long: `xmlrows flattens parent-child XML of any size into CSV, JSON Lines, Parquet, a
workbook, PostgreSQL or SQLite. A short TOML map names the repeating elements
and the columns. Without one, convert picks a ready map or infers one.

Exit status: 0 done; 1 bad input or I/O; 2 bad usage or map; 3 done, with rejects.`,
		Example: `  xmlrows convert statement.xml
  xmlrows design orders.xml
  xmlrows init orders.xml > orders.toml
  xmlrows convert -m orders.toml -o orders.csv orders.xml`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addGroup(root, "Convert:", newConvertCommand(), newChunkCommand(), newWatchCommand(), newServeCommand())
	addGroup(root, "Make a map:",
		newDesignCommand(), newInitCommand(), newCheckCommand(), newMapsCommand(), newTestCommand(), newDDLCommand())
	addGroup(root, "Work on the XML itself:", newInspectCommand(), newValidateCommand(), newSplitCommand())
	return root
}

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return cmp.Or(info.Main.Version, "(devel)")
	}
	return version
}

// run is the whole program, and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.DisableFlagParsing { // shell completion, whose line is still being typed
			return nil
		}
		return refuseRepeats(cmd, args)
	}
	markFailures(root)
	cmd, err := root.ExecuteContextC(ctx)
	return report(cmd, err)
}
