package main

import (
	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

// fileOnlyFlags say how a file is written, which means nothing to a database.
var fileOnlyFlags = []string{"format", "delimiter", "crlf", "quote-all", "no-header", "null", "excel", "raw"}

// databaseFlags say where in a database the tables go.
type databaseFlags struct{ database.Sink }

func (f *databaseFlags) register(cmd *cobra.Command, ifExists string) {
	cmd.Flags().StringVar((*string)(&f.IfExists), "if-exists", "",
		"for a table that a database has already, `DO` "+ifExists)
	complete(cmd, "if-exists", cobra.ShellCompDirectiveNoFileComp, "fail", "append", "replace", "merge")
	f.registerPlace(cmd)
}

func (f *databaseFlags) registerPlace(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.Schema, "db-schema", "", "put the tables in the database's schema `NAME`")
	cmd.Flags().StringVar(&f.TablePrefix, "table-prefix", "", "put `TEXT` before the name of each table in a database")
}

// aim reports whether the output is a database, and makes it the target if so.
// Under --format, a name such as rows.db is a plain file.
func (f *databaseFlags) aim(cmd *cobra.Command, output string) (bool, error) {
	changed := cmd.Flags().Changed
	isFile := !database.IsTarget(output) || changed("format") || mapper.Output{Path: output}.IsFolder()
	if isFile && !database.IsURL(output) {
		for _, name := range []string{"if-exists", "db-schema", "table-prefix"} {
			if changed(name) {
				return false, usagef("--%s needs a database: -o postgres://... or -o FILE.sqlite", name)
			}
		}
		return false, nil
	}
	for _, name := range fileOnlyFlags {
		if changed(name) {
			return true, usagef("--%s is not for a database, which gets each value as it is and NULL for missing", name)
		}
	}
	f.Target = output
	return true, asUsage(f.Validate())
}

// withoutPassword returns an argument as a message may quote it.
func withoutPassword(arg string) string {
	if database.IsURL(arg) {
		return database.Sink{Target: arg}.String()
	}
	return arg
}
