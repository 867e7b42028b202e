package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

type ddlCommand struct {
	maps     mapFlags
	database databaseFlags
	dialect  string
	tables   []string
}

func newDDLCommand() *cobra.Command {
	var c ddlCommand
	cmd := &cobra.Command{
		Use:   "ddl MAP --for DATABASE",
		Short: "Print the CREATE TABLE statements for a map",
		Long: `Print the CREATE TABLE statements for a map.

For PostgreSQL and SQLite, they are those that 'xmlrows convert' runs.`,
		Example: `  xmlrows ddl orders.toml --for postgres
  xmlrows ddl camt053 --for duckdb --table entries`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeMap,
		RunE:              func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.dialect, "for", "", "write for `DATABASE`: postgres, sqlite or duckdb")
	complete(cmd, "for", cobra.ShellCompDirectiveNoFileComp, "postgres", "sqlite", "duckdb")
	flags.StringArrayVar(&c.tables, "table", nil, "print only the table `NAME`; repeatable")
	c.database.registerPlace(cmd)
	c.maps.registerSettings(cmd)
	return cmd
}

func (c *ddlCommand) run(cmd *cobra.Command, name string) error {
	if c.dialect == "" {
		return usagef("--for must name the database: postgres, sqlite or duckdb")
	}
	m, err := c.maps.load(name)
	if err != nil {
		return err
	}
	schemas, err := mapper.Job{Map: m, Tables: c.tables}.Schemas()
	if err != nil {
		return asUsage(err)
	}
	statements, err := c.database.DDL(database.Dialect(c.dialect), schemas)
	if err != nil {
		return asUsage(err)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), statements)
	return err
}
