package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/xmlrows/xmlrows/internal/text/usage"
	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/maps"
)

// job is all that a worker needs. Beam serialises it, hence the exported fields.
type job struct {
	Layout    layout
	MapName   string
	MapFiles  mapFiles
	Params    map[string]string
	Format    mapper.Format
	Table     string
	Encoding  string
	DTD       []byte
	StrictXML bool
	Salvage   bool
}

// settings are the command's own flags.
type settings struct {
	given  job
	dtd    string
	params []string
}

func (s *settings) register(flags *flag.FlagSet) {
	j := &s.given
	flags.StringVar(&j.MapName, "map", "", "xmlrows: a `MAP` file, or the name of one in the catalog")
	flags.StringVar(&j.Layout.Pattern, "input", "", "xmlrows: the files to convert, as a `PATTERN`")
	flags.StringVar(&j.Layout.Output, "output", "", "xmlrows: the folder `DIR` that gets an output for each input")
	flags.StringVar(&j.Format.Name, "format", "csv", "xmlrows: csv, tsv, jsonl, parquet or xlsx; the first three may end in .gz or .zst")
	flags.StringVar(&j.Table, "table", "", "xmlrows: write the table `NAME` of a map that has several")
	flags.StringVar(&j.Format.Null, "null", "", "xmlrows: write `TEXT` for a missing value in CSV")
	flags.BoolVar(&j.Format.Raw, "raw", false, "xmlrows: put no ' before text that a spreadsheet would run")
	flags.StringVar(&j.Encoding, "encoding", "", "xmlrows: read the input in the encoding `NAME`, whatever it declares")
	flags.StringVar(&s.dtd, "dtd", "", "xmlrows: take entities and attribute defaults from this DTD `FILE`")
	flags.BoolVar(&j.StrictXML, "strict-xml", false, "xmlrows: refuse all that XML forbids, even a blemish")
	flags.BoolVar(&j.Salvage, "salvage", false, "xmlrows: of a cut-off file, keep what is certain")
	flags.Func("set", "xmlrows: set one of the map's [params], as `NAME=VALUE`; repeatable", func(setting string) error {
		s.params = append(s.params, setting)
		return nil
	})
}

// refuseRepeats fails if args give a second value to one of flags that takes one, Beam's included.
// It parses them again, because the flags themselves keep only their last value.
func refuseRepeats(flags *flag.FlagSet, args []string) (err error) {
	again, once := flag.NewFlagSet("", flag.ContinueOnError), usage.Once{}
	flags.VisitAll(func(f *flag.Flag) {
		kind := reflect.Slice // a function, which gathers its values
		if getter, ok := f.Value.(flag.Getter); ok {
			kind = reflect.ValueOf(getter.Get()).Kind()
		}
		if kind == reflect.Bool {
			again.Bool(f.Name, false, "")
			return
		}
		again.Func(f.Name, "", func(value string) error {
			if kind != reflect.Slice {
				err = cmp.Or(err, once.Add("--"+f.Name, value))
			}
			return nil
		})
	})
	parseErr := again.Parse(args)
	return cmp.Or(err, parseErr)
}

// job reads the files that the flags name, and finds what faults it can before a cluster is started.
func (s settings) job(ctx context.Context) (j job, err error) {
	j = s.given
	if j.MapName == "" || j.Layout.Pattern == "" || j.Layout.Output == "" {
		return j, errors.New("give --map, --input and --output")
	}
	j.MapName, j.Layout.Extension = filepath.ToSlash(j.MapName), "."+j.Format.Name
	if !isRemote(j.Layout.Pattern) {
		j.Layout.Pattern = filepath.ToSlash(j.Layout.Pattern)
	}
	if j.Params, err = usage.Pairs("--set", "NAME=VALUE", s.params); err != nil {
		return j, err
	}
	if j.MapName, j.MapFiles, err = gatherMap(ctx, j.MapName); err != nil {
		return j, err
	}
	if s.dtd != "" {
		if j.DTD, err = readFile(ctx, s.dtd); err != nil {
			return j, err
		}
	}
	m, err := j.compile()
	if err != nil {
		return j, err
	}
	// With good options, all that is wrong with an empty document is that it is empty.
	trial, err := j.over(m, mapper.Input{Reader: strings.NewReader("")}, io.Discard)
	if err != nil {
		return j, err
	}
	tables, err := trial.Schemas()
	if err != nil {
		return j, err
	}
	for _, table := range tables {
		if table.Unique != nil {
			return j, fmt.Errorf("table %q is unique, but here each file is converted apart from the others; "+
				"use xmlrows convert, or extend the map with unique = false", table.Name)
		}
	}
	if _, err := trial.Run(ctx); !isBadInput(err) {
		return j, err
	}
	return j, nil
}

func (j job) compile() (*mapper.Map, error) {
	m, err := mapper.LoadFS(fileReader(j.MapFiles.read), j.MapName)
	if err != nil {
		return nil, err
	}
	return m.WithParams(j.Params)
}

// over returns the conversion of one file.
func (j job) over(m *mapper.Map, file mapper.Input, rows io.Writer) (conversion mapper.Job, err error) {
	// One core for each file: the runner spreads the files.
	conversion = mapper.Job{Map: m, Sink: mapper.Output{Writer: rows, Format: j.Format}, Cores: 1}
	if j.Table != "" {
		conversion.Tables = []string{j.Table}
	}
	o := mapper.ReadOptions{Encoding: j.Encoding, StrictXML: j.StrictXML, Salvage: j.Salvage}
	if len(j.DTD) > 0 {
		o.DTD = j.DTD
	}
	conversion.Inputs, err = mapper.Open(o, file)
	return conversion, err
}

// mapFiles holds a map and the files that it names by path, since workers do not share the launcher's disk.
type mapFiles map[string][]byte

func (m mapFiles) read(name string) ([]byte, error) {
	if data, ok := m[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

// gatherMap loads a map to learn which files it reads, and returns its name among them.
func gatherMap(ctx context.Context, name string) (string, mapFiles, error) {
	root := ""
	if isRemote(name) { // the files that it names are found from its key, as from a path
		o := parseObject(name)
		root, name = o.root(), o.key
	} else if info, err := os.Stat(name); err != nil || info.IsDir() {
		if text, ok := maps.Text(name); ok {
			return name, mapFiles{name: []byte(text)}, nil
		}
		return "", nil, fmt.Errorf("%s is neither a map file nor one of the catalog's: %s",
			name, strings.Join(maps.Names(), ", "))
	}
	files := mapFiles{}
	_, err := mapper.LoadFS(fileReader(func(path string) (data []byte, err error) {
		files[path], err = readFile(ctx, root+path)
		return files[path], err
	}), name)
	return name, files, err
}

// fileReader is a file system that only reads whole files, by any path.
type fileReader func(name string) ([]byte, error)

func (read fileReader) Open(name string) (fs.File, error) {
	data, err := read(name)
	if err != nil {
		return nil, err
	}
	return memoryFile{bytes.NewReader(data)}, nil
}

type memoryFile struct{ io.Reader }

func (memoryFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
func (memoryFile) Close() error               { return nil }
