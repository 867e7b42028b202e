package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/mapfile"
)

// mapFlags say which map to use, and with which parameters.
type mapFlags struct {
	name     string
	settings []string
}

func (f *mapFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.name, "map", "m", "", "the `MAP` that describes the tables: a file, or the name of a ready map")
	complete(cmd, "map", cobra.ShellCompDirectiveFilterFileExt, "toml")
	f.registerSettings(cmd)
}

func (f *mapFlags) registerSettings(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.settings, "set", nil, "set one of the map's [params], as `NAME=VALUE`; repeatable")
}

func (f *mapFlags) params() (map[string]string, error) {
	params := map[string]string{}
	for _, setting := range f.settings {
		name, value, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, usagef("--set takes NAME=VALUE, and %q has no =", setting)
		}
		params[name] = value
	}
	return params, nil
}

// compile plans a map with the parameters of --set.
func (f *mapFlags) compile(m *mapfile.Map) (*engine.Plan, error) {
	params, err := f.params()
	if err != nil {
		return nil, err
	}
	plan, err := m.Compile(params)
	return plan, asUsage(err)
}

// completeTables offers the tables of the map named so far.
func (f *mapFlags) completeTables(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	m, err := chooseMap(f.name)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return m.TableNames(), cobra.ShellCompDirectiveNoFileComp
}
