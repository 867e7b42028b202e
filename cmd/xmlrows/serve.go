package main

import (
	"cmp"
	"errors"
	"log"
	"math"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/server/uploads"
	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

type serveCommand struct {
	listen   listenFlags
	database databaseFlags
	data     string
	maps     []string
	keep     time.Duration

	maxUpload, maxUnpacked, minFree, maxMemory byteSize
	maxQueue, jobs                             count
}

func newServeCommand() *cobra.Command {
	c := serveCommand{
		maxUpload: 10e9, maxUnpacked: 100e9, minFree: 1e9, maxMemory: mapper.DefaultMaxMemory,
		maxQueue: count{n: 1000},
	}
	cmd := &cobra.Command{
		Use:   "serve --data DIR [--listen ADDR]",
		Short: "Take uploads over HTTP, convert them and show their status",
		Long: `Take uploads over HTTP, convert them and show their status.

An upload is answered as soon as it is on the disk, and is then converted exactly
once, even if the server is killed. Every request needs a token. XMLROWS_TOKEN
sets the operator's; without it, one is made and printed in a link.`,
		Example: `  xmlrows serve --data uploads
  xmlrows serve --data uploads --maps team-maps --keep 720h
  xmlrows serve --data uploads --database postgres://host/shop
  xmlrows serve --data uploads --listen :8443 --tls-cert cert.pem --tls-key key.pem`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.run(cmd) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.data, "data", "", "keep uploads, results and the history in `DIR`")
	c.listen.register(cmd, "127.0.0.1:8080")
	flags.StringArrayVar(&c.maps, "maps", nil, "offer the maps in `DIR`; repeatable (default those of 'xmlrows maps')")
	flags.DurationVar(&c.keep, "keep", 7*24*time.Hour, "remove a job this `TIME` after it has ended")
	flags.StringVar(&c.database.Target, "database", "", "send all rows to `DB`, postgres://... or FILE.sqlite")
	c.database.register(cmd, "append or merge (default append)")
	flags.Var(&c.maxUpload, "max-upload", "refuse a larger file")
	flags.Var(&c.maxUnpacked, "max-unpacked", "fail a file that unpacks to more")
	flags.Var(&c.maxQueue, "max-queue", "refuse uploads while N jobs have yet to end")
	flags.Var(&c.minFree, "min-free", "refuse uploads, and fail jobs, that would leave less on the disk")
	flags.VarP(&c.jobs, "jobs", "j", "share N cores among the jobs (default all)")
	flags.Var(&c.maxMemory, "max-memory", "the most XML that a job may hold in memory for one subtree")
	for _, name := range []string{"max-upload", "max-unpacked", "min-free"} { // in the units that the screen shows
		flag := flags.Lookup(name)
		flag.DefValue = humanize.Bytes(uint64(*flag.Value.(*byteSize)))
	}
	return cmd
}

func (c *serveCommand) run(cmd *cobra.Command) (err error) {
	config, err := c.config(cmd)
	if err != nil {
		return err
	}
	service, err := uploads.Open(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, service.Close()) }()
	server, err := c.listen.listen(service.Lookup)
	if err != nil {
		return err
	}
	cmd.PrintErrln("the upload service is at", linkToPrint(server))
	return server.Serve(cmd.Context(), service.Handler())
}

func (c *serveCommand) config(cmd *cobra.Command) (config uploads.Config, err error) {
	switch {
	case c.data == "":
		return config, usagef("give a folder for the service's data with --data DIR")
	case c.keep <= 0:
		return config, usagef("--keep needs a time above zero, such as 72h")
	case c.maxQueue.n == 0:
		return config, usagef("--max-queue needs a number above zero")
	}
	config = uploads.Config{
		Data: c.data, Keep: c.keep, Cores: int(min(c.jobs.n, maxJobs)), MaxMemory: int64(c.maxMemory),
		Limits: uploads.Limits{
			Upload: int64(c.maxUpload), Unpacked: int64(c.maxUnpacked), MinFree: int64(c.minFree),
			Queue: int(min(c.maxQueue.n, math.MaxInt32)),
		},
		Log: log.New(cmd.ErrOrStderr(), "", log.LstdFlags),
	}
	if config.Database, err = c.sink(cmd); err != nil {
		return config, err
	}
	if len(c.maps) > 0 {
		config.Catalog, err = mapper.NewCatalog(c.maps...)
	} else {
		config.Catalog, err = mapper.UserCatalog()
	}
	return config, asUsage(err)
}

// sink returns nil if the tables are to be files.
func (c *serveCommand) sink(cmd *cobra.Command) (*database.Sink, error) {
	sink := c.database.Sink
	if !cmd.Flags().Changed("database") {
		if sink.IfExists != "" || sink.Schema != "" || sink.TablePrefix != "" {
			return nil, usagef("--if-exists, --db-schema and --table-prefix need --database")
		}
		return nil, nil
	}
	sink.IfExists = cmp.Or(sink.IfExists, database.Append)
	switch {
	case !database.IsTarget(sink.Target):
		return nil, usagef("--database takes postgres://... or FILE.sqlite")
	case sink.IfExists != database.Append && sink.IfExists != database.Merge:
		return nil, usagef("all uploads go to the same tables, so --if-exists takes append or merge")
	}
	return &sink, asUsage(sink.Validate())
}
