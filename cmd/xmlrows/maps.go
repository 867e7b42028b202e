package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
)

func newMapsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "maps [show NAME]",
		Short: "List the ready maps, or print one",
		Long: `List the ready maps, which convert picks by itself or takes as -m NAME.

Your own maps join them from the folders in XMLROWS_MAPS and from xmlrows/maps
in your config folder. They are searched first, and listed with their files.`,
		Example: `  xmlrows maps
  xmlrows maps show camt053 > statement.toml`,
		DisableFlagsInUseLine: true,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected %q; to print a map, use 'xmlrows maps show NAME'", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return listMaps(cmd.OutOrStdout()) },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "show NAME",
		Short: "Print a ready map, to copy and edit",
		Long: `Print a ready map, or a map file, to copy and edit.

A map that extends or includes others is printed merged with them.`,
		Example:           "  xmlrows maps show camt053 > statement.toml",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeMapNames,
		RunE:              func(cmd *cobra.Command, args []string) error { return showMap(cmd.OutOrStdout(), args[0]) },
	})
	return cmd
}

// listMaps lists a broken map too, and then reports its faults.
func listMaps(w io.Writer) error {
	catalog, err := mapper.UserCatalog()
	if err != nil {
		return asUsage(err)
	}
	var faults []error
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, entry := range catalog.Maps() {
		description, err := entry.Description()
		about := strings.Fields(description)
		if err != nil {
			faults, about = append(faults, err), []string{"Cannot be read"}
		}
		if entry.Path != "" {
			about = append(about, "("+entry.Path+")")
		}
		if _, err := fmt.Fprintf(table, "%s\t%s\n", entry.Name, strings.Join(about, " ")); err != nil {
			return err
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return asUsage(errors.Join(faults...))
}

func showMap(w io.Writer, name string) error {
	entry, err := findInCatalog(name)
	if err != nil { // a ready map comes first, since the shell may just have emptied a file of its name
		entry, err = findMap(name)
	}
	if err != nil {
		return err
	}
	text, err := entry.Text()
	if err != nil {
		return asUsage(err)
	}
	_, err = io.WriteString(w, text)
	return err
}

func findInCatalog(name string) (mapper.ReadyMap, error) {
	catalog, err := mapper.UserCatalog()
	if err != nil {
		return mapper.ReadyMap{}, asUsage(err)
	}
	entry, err := catalog.Find(name)
	return entry, asUsage(err)
}

func completeMapNames(*cobra.Command, []string, string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if catalog, err := mapper.UserCatalog(); err == nil { // completion has nowhere to report an error
		for _, entry := range catalog.Maps() {
			names = append(names, entry.Name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
