package main

import (
	"io"
	"path/filepath"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/xmlrows/xmlrows/internal/server/design"
	"github.com/xmlrows/xmlrows/mapper"
)

type designCommand struct {
	mapName string
	noOpen  bool
	listen  listenFlags
	input   inputFlags
	reading []*pflag.Flag
}

func newDesignCommand() *cobra.Command {
	var c designCommand
	cmd := &cobra.Command{
		Use:   "design [-m MAP] [--listen ADDR] [--no-open] [FILE...]",
		Short: "Make a map by clicking, in the browser",
		Long: `Make or change a map in the browser: tick values in the outline of the files,
and watch the rows and the map's text follow. Without a file, drop one on the
page or try an example. Stop it with Ctrl-C.

Maps are saved in the folder of MAP, or else the current one, and can name no
file outside it. The page needs the token in the printed link; XMLROWS_TOKEN
sets it.`,
		Example: `  xmlrows design orders.xml
  xmlrows design -m orders.toml huge.xml.gz`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.input.registerReading(cmd)
	flags.VisitAll(func(f *pflag.Flag) { c.reading = append(c.reading, f) })
	flags.StringVarP(&c.mapName, "map", "m", "", "the `MAP` to edit or make: a file, or a ready map to copy")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("map", completeMap))
	flags.BoolVar(&c.noOpen, "no-open", false, "only print the link; do not open a browser")
	c.listen.register(cmd, "127.0.0.1:0")
	return cmd
}

func (c *designCommand) run(cmd *cobra.Command, args []string) error {
	config, err := c.config(cmd, args)
	if err != nil {
		return err
	}
	designer, err := design.New(config)
	if err != nil {
		return err
	}
	defer designer.Close()
	server, err := c.listen.listen(nil)
	if err != nil {
		return err
	}
	cmd.PrintErrf("the designer is at %s\n", linkToPrint(server))
	if !c.noOpen {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func(link string) { // a browser that was not running returns only when it is closed
			if err := browser.OpenURL(link); err != nil {
				cmd.PrintErrln("no browser could be started; open that address yourself")
			}
		}(server.OneTimeLink())
	}
	return server.Serve(cmd.Context(), designer)
}

func (c *designCommand) config(cmd *cobra.Command, args []string) (config design.Config, err error) {
	config = design.Config{Folder: ".", Paths: args, Wording: inFlags, ConvertWords: c.convertWords}
	if config.Read, err = c.input.readOptions(cmd); err != nil {
		return config, err
	}
	if config.Catalog, err = mapper.UserCatalog(); err != nil || c.mapName == "" {
		return config, asUsage(err)
	}
	found, err := findMap(c.mapName)
	switch {
	case err != nil:
	case found.Path == c.mapName:
		config.Folder, config.MapName = filepath.Dir(found.Path), filepath.Base(found.Path)
	default:
		config.MapText, err = found.Text()
	}
	return config, asUsage(err)
}

func (c *designCommand) convertWords(run design.Conversion) []string {
	words := []string{"convert", "-m", run.Map, "-o", run.Output}
	if run.IsFolder && run.Format != "csv" {
		words = append(words, "--format", run.Format)
	}
	words = append(words, "--rejects", run.Rejects)
	for _, f := range c.reading {
		if f.Changed {
			words = append(words, "--"+f.Name+"="+f.Value.String())
		}
	}
	return words
}
