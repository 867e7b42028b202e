package uploads

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/mapper"
)

// A conversion is one try at a job.
type conversion struct {
	service *Service
	job     job
	task    *task
	cores   int

	maps        []string // the ready ones that it uses
	notes       []string // warnings besides those of the result
	firstReject error
}

// run leaves the tables, the rejects and the report on the disk.
func (c *conversion) run(ctx context.Context) (outcome, error) {
	s, id := c.service, c.job.ID
	if err := errors.Join(s.folder.removeResults(id), os.MkdirAll(c.tablesFolder(), private)); err != nil {
		return outcome{}, err
	}
	file, err := os.Open(s.folder.upload(id, uploadName))
	if err != nil {
		return outcome{}, err
	}
	defer file.Close() //nolint:errcheck // only read
	options := c.job.readOptions()
	options.MaxUnpacked = s.config.Limits.Unpacked
	inputs, err := mapper.Open(options, mapper.Input{Path: c.job.Name, Reader: file})
	if err != nil {
		return outcome{}, err
	}
	defer inputs.Close()

	work := mapper.Job{Inputs: inputs, Cores: c.cores, MaxMemory: s.config.MaxMemory}
	work.Progress = c.task.meter("converting")
	if err := c.findMap(ctx, &work); err != nil {
		return outcome{}, err
	}
	sink, err := c.newSink(work)
	if err != nil {
		return outcome{}, err
	}
	var preview previewer = &tap{Sink: sink}
	if out, ok := sink.(mapper.Output); ok && slices.Contains([]string{"csv", "tsv"}, out.Format.Name) {
		preview = delimitedFiles{out}
	}
	work.Sink = preview.sink()
	result, err := c.convert(ctx, work)
	if err != nil {
		return outcome{}, err
	}
	return c.writeReport(result, sink, preview)
}

func (c *conversion) tablesFolder() string { return c.service.folder.result(c.job.ID, tablesName) }

// findMap gives the work its Map or its Choices.
func (c *conversion) findMap(ctx context.Context, work *mapper.Job) (err error) {
	switch {
	case c.job.Map != "":
		ready, err := c.service.findMap(c.job.Map)
		if err == nil {
			c.maps = []string{ready.Name}
			work.Map, err = ready.Load(c.job.params())
		}
		return err
	case c.job.SentMap && !c.job.Infer:
		work.Map, err = c.service.loadSentMap(c.job)
		return err
	}
	chooser := mapper.Chooser{Params: c.job.params(), SkipFaulty: true, Cores: c.cores}
	chooser.Progress = c.task.meter("detecting")
	if !c.job.Infer {
		chooser.Catalog = c.service.config.Catalog
	}
	chooser.Unread = func(u mapper.UnreadPaths) { c.notes = append(c.notes, describeUnread(u)) }
	if work.Choices, err = chooser.ChooseEach(ctx, work.Inputs); err != nil {
		return err
	}
	for _, choice := range work.Choices {
		if choice.Ready != nil {
			c.maps = append(c.maps, choice.Ready.Name)
		} else if c.service.config.Database != nil { // or any file could add tables to the operator's database
			return refusef(http.StatusUnprocessableEntity,
				"no map of this service fits %s; choose one, or ask the operator to add one", choice.Document)
		}
	}
	return nil
}

// loadSentMap lets the map open nothing but the files of its own upload.
func (s *Service) loadSentMap(j job) (*mapper.Map, error) {
	root, err := os.OpenRoot(s.folder.upload(j.ID, ""))
	if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // only read
	m, err := mapper.LoadFS(root.FS(), sentMapName)
	if err != nil {
		return nil, err
	}
	return m.WithParams(j.params())
}

func (c *conversion) newSink(work mapper.Job) (mapper.Sink, error) {
	target := c.service.config.Database
	if (target != nil) != (c.job.Format == databaseFormat) {
		return nil, badRequestf("this service no longer has the format %q; retry with another", c.job.Format)
	}
	if target != nil {
		load := *target
		load.LoadID = c.job.ID
		load.Repeated = func() {
			c.notes = append(c.notes, "an earlier try at this job had stored its rows already, so this one stored none")
		}
		if len(c.maps) == 1 {
			return namedByMap{load, c.maps[0]}, nil
		}
		return load, nil
	}
	out := mapper.Output{Path: c.tablesFolder() + "/", Format: mapper.Format{Name: c.job.Format}, Sync: true}
	if c.job.Format == "xlsx" && len(work.Choices) <= 1 {
		out.Path += "workbook.xlsx"
	}
	return out, nil
}

// namedByMap keeps the tables of different maps apart, as a job with several formats does. A TablePrefix
// would also give each map its own record of loads, and a retry with another map could store a file twice.
type namedByMap struct {
	mapper.Sink
	name string
}

func (n namedByMap) Begin(ctx context.Context, tables []mapper.Schema) (mapper.Transaction, error) {
	for i := range tables {
		tables[i].Folder = n.name
	}
	return n.Sink.Begin(ctx, tables)
}

// convert runs the work, with its rejects on the disk before it commits.
func (c *conversion) convert(ctx context.Context, work mapper.Job) (result *mapper.Result, err error) {
	file, err := os.Create(c.service.folder.result(c.job.ID, rejectsName))
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // Sync has reported any failure
	rejects := bufio.NewWriter(file)
	work.Reject = func(r mapper.Reject) error {
		if r.Kind == mapper.OverLimit && r.Label == input.UnpackedLabel { // the rest of the archive is lost too
			return r.InDocument()
		}
		r = c.service.rejectForUsers(c.job.ID, r)
		if c.firstReject == nil {
			c.firstReject = r.InDocument()
		}
		return r.WriteJSON(rejects, forUsers)
	}
	work.BeforeCommit = func(r *mapper.Result) error {
		if r.Documents == 0 && c.firstReject != nil {
			return fmt.Errorf("no file of the archive could be converted; the first is %w", c.firstReject)
		}
		return errors.Join(rejects.Flush(), file.Sync())
	}
	return work.Run(ctx)
}

func (c *conversion) writeReport(result *mapper.Result, sink mapper.Sink, preview previewer) (outcome, error) {
	r := report{Stats: result.Stats, Warnings: []string{}}
	r.Warnings = append(r.Warnings, slices.Concat(c.notes, result.Warnings(), notesOn(result.Stats))...)
	var files []string
	if out, ok := sink.(mapper.Output); ok {
		files = out.Files(result.Tables)
	}
	firstRows, err := preview.firstRows(result.Tables)
	if err != nil {
		return outcome{}, err
	}
	for i, schema := range result.Tables {
		table := tableReport{Name: path.Join(schema.Folder, schema.Name), FirstRows: firstRows[i]}
		for _, field := range schema.Fields {
			table.Columns = append(table.Columns, field.Name)
		}
		isItsLoop := func(l mapper.LoopStats) bool { return l.Name == table.Name }
		if at := slices.IndexFunc(result.Loops, isItsLoop); at >= 0 {
			table.Rows = result.Loops[at].Rows
		}
		if len(files) > 0 {
			file := files[min(i, len(files)-1)] // a workbook has them all
			info, err := os.Stat(file)
			if err != nil {
				return outcome{}, err
			}
			table.File, table.Size = filepath.ToSlash(strings.TrimPrefix(file, c.tablesFolder()+"/")), info.Size()
		}
		r.Tables = append(r.Tables, table)
	}
	folder := c.service.folder.result(c.job.ID, "")
	encode := func(w io.Writer) error { return json.NewEncoder(w).Encode(r) }
	err = errors.Join(writeDurably(filepath.Join(folder, reportName), encode), syncWithParent(folder))
	rejects := result.RejectedRecords + result.RejectedFiles
	return outcome{Maps: c.maps, Rows: result.Rows, Rejects: rejects, WarningCount: len(r.Warnings)}, err
}
