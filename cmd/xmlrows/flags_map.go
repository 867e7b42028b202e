package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// mapFlags say which map to use, and with which parameters.
type mapFlags struct {
	name     string
	infer    bool
	settings []string
}

func (f *mapFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.name, "map", "m", "", "the `MAP` that describes the tables: a file, or the name of a ready map")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("map", completeMap))
	cmd.Flags().BoolVar(&f.infer, "infer", false, "infer the map from the input, even if a ready map fits")
	f.registerSettings(cmd)
}

func (f *mapFlags) registerSettings(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.settings, "set", nil, "set one of the map's [params], as `NAME=VALUE`; repeatable")
}

func (f *mapFlags) params() (map[string]string, error) {
	return pairs("--set", "NAME=VALUE", f.settings)
}

// completeMap offers the ready maps that start with what is typed, and failing those, files.
func completeMap(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names, directive := completeMapNames(cmd, args, typed)
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, typed) })
	if files, _ := filepath.Glob(typed + "*.toml"); len(names) > 0 { // a bad pattern matches no file
		return append(files, names...), directive
	}
	return []cobra.Completion{"toml"}, cobra.ShellCompDirectiveFilterFileExt
}

// completeTables offers the tables of the map named so far.
func (f *mapFlags) completeTables(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	m, err := f.load(f.name)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return tableNames(m), cobra.ShellCompDirectiveNoFileComp
}
