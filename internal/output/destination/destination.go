// Package destination opens the outputs of a run: standard output, a file, or a
// folder with a file per table. Files appear together on Commit or not at all.
package destination

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/output/csv"
	"github.com/xmlrows/xmlrows/internal/output/deflate"
	"github.com/xmlrows/xmlrows/internal/output/jsonl"
	"github.com/xmlrows/xmlrows/internal/output/parquet"
	"github.com/xmlrows/xmlrows/internal/output/xlsx"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

// Destination is the open outputs of a run. One goroutine writes all its tables.
type Destination struct {
	options Options
	tables  []output.Rows
	files   atomicfile.Group
	gzip    deflate.Group
	zstd    zstdGroup

	openColumns int // of Parquet tables

	madeFolders   []string  // outermost first
	settleFolders sync.Once // keeps them or removes them
	aborted       atomic.Bool

	mutex    sync.Mutex     // held while the formats are in use
	err      error          // the first failed write
	closers  []io.Closer    // complete the files' content, in this order
	discards []func() error // free what the formats hold
}

// Open starts the outputs for tables, making the folder if Path names one.
func Open(o Options, tables []Spec) (*Destination, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if len(tables) == 0 {
		return nil, errors.New("there is no table to write")
	}
	if len(tables) > 1 && !o.HoldsMany() {
		return nil, fmt.Errorf("%d tables need a folder or a workbook", len(tables))
	}
	for _, table := range tables {
		if len(table.Columns) == 0 {
			return nil, fmt.Errorf("table %q has no columns", table.Name)
		}
	}
	d := &Destination{options: o}
	if err := d.open(tables); err != nil {
		d.Abort()
		return nil, err
	}
	return d, nil
}

func (d *Destination) open(tables []Spec) error {
	o := d.options
	f, err := o.format()
	if err != nil {
		return err
	}
	if o.isStdout() {
		return d.addTables(stoppable{o.Stdout, &d.aborted}, f, tables, 1)
	}
	isFolder, paths := o.IsFolder(), o.Files(tables)
	for i, path := range paths {
		if isFolder {
			folder, _ := filepath.Split(path)
			if err := d.makeFolder(folder); err != nil {
				return err
			}
		}
		file, err := atomicfile.Create(path)
		if err != nil {
			return err
		}
		file.Sync = o.Sync
		d.files = append(d.files, file)
		own := tables
		if len(paths) > 1 {
			own = tables[i : i+1]
		}
		if err := d.addTables(file, f, own, len(paths)); err != nil {
			return err
		}
	}
	return nil
}

func (d *Destination) makeFolder(path string) error {
	made := len(d.madeFolders)
	for folder := filepath.Clean(path); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		d.madeFolders = slices.Insert(d.madeFolders, made, folder)
	}
	return os.MkdirAll(path, 0o777)
}

// addTables starts the tables of one of so many files: just one, unless it is a workbook.
func (d *Destination) addTables(w io.Writer, f format, tables []Spec, files int) error {
	switch f.kind {
	case formatXLSX:
		return d.addWorkbook(w, tables)
	case formatParquet:
		d.addParquet(w, tables[0].Columns, files)
		return nil
	}
	text, err := d.compress(w, f.compression, files)
	if err != nil {
		return err
	}
	var table output.Table
	if f.kind == formatJSONL {
		table = jsonl.New(text, tables[0].Columns)
	} else if table, err = csv.New(text, tables[0].Columns, d.options.csvOptions(f)); err != nil {
		return err
	}
	d.tables, d.closers = append(d.tables, table), append(d.closers, table, text)
	return nil
}

func (d *Destination) addParquet(w io.Writer, columns []output.Column, files int) {
	var table interface {
		output.Table
		Discard() error
	}
	if d.openColumns > 0 && d.openColumns+len(columns) > parquet.MaxOpenColumns {
		table = parquet.NewDeferred(w, columns)
	} else {
		table = parquet.New(w, columns, files)
		d.openColumns += len(columns)
	}
	d.tables, d.closers = append(d.tables, table), append(d.closers, table)
	d.discards = append(d.discards, table.Discard)
}

func (d *Destination) addWorkbook(w io.Writer, tables []Spec) error {
	book, err := xlsx.New(w)
	if err != nil {
		return err
	}
	d.closers, d.discards = append(d.closers, book), append(d.discards, book.Discard)
	for _, table := range tables {
		rows, err := book.AddTable(table.Name, table.Columns)
		if err != nil {
			return err
		}
		d.tables = append(d.tables, rows)
	}
	return nil
}

// Table returns the rows of the table at index i of those given to Open.
func (d *Destination) Table(i int) output.Rows { return guardedRows{d.tables[i], d} }

// guardedRows keeps a failed write from being committed.
type guardedRows struct {
	output.Rows
	d *Destination
}

func (r guardedRows) Write(rows []byte) error {
	return r.d.use(func() error { return r.Rows.Write(rows) })
}

// use runs step unless an earlier one failed or Abort was called.
func (d *Destination) use(step func() error) error {
	defer d.freeIfAborted()
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.err == nil && d.aborted.Load() {
		d.err = fs.ErrClosed
	}
	if d.err == nil {
		d.err = step()
	}
	return d.err
}

// Commit completes every table and puts the files in place. On failure it aborts.
// Any reports, such as the rejects, join the same commit and appear before the tables.
func (d *Destination) Commit(reports ...*atomicfile.File) error {
	defer d.Abort()
	return d.use(func() error { return d.commit(slices.Concat(reports, d.files)) })
}

func (d *Destination) commit(files atomicfile.Group) error {
	for _, closer := range d.closers {
		if err := closer.Close(); err != nil {
			return err
		}
	}
	commit := files.Commit
	if d.options.NoReplace {
		commit = files.CommitNew
	}
	if err := commit(); err != nil {
		return err
	}
	d.settleFolders.Do(func() {})
	if !d.options.Sync {
		return nil
	}
	for _, folder := range d.madeFolders {
		if err := atomicfile.SyncFolder(filepath.Dir(folder)); err != nil {
			return err
		}
	}
	return nil
}

// Abort discards the files and any folder that Open made. It does nothing after
// Commit. Called from another goroutine, it makes a Write or Commit in progress
// fail at its next write, but does not wait: that may be stuck on a full pipe.
func (d *Destination) Abort() {
	d.aborted.Store(true)
	d.files.Abort()
	d.settleFolders.Do(func() {
		for _, folder := range slices.Backward(d.madeFolders) {
			_ = os.Remove(folder) // fails if someone else has put a file there
		}
	})
	d.freeIfAborted()
}

// freeIfAborted frees what the formats hold. If they are in use, use does so later.
func (d *Destination) freeIfAborted() {
	if !d.aborted.Load() || !d.mutex.TryLock() {
		return
	}
	defer d.mutex.Unlock()
	for _, discard := range d.discards {
		_ = discard() // the caller has a better error to report
	}
	d.discards = nil
}

// stoppable lets Abort stop the writes to a stream that it cannot close.
type stoppable struct {
	w       io.Writer
	stopped *atomic.Bool
}

func (s stoppable) Write(p []byte) (int, error) {
	if s.stopped.Load() {
		return 0, fs.ErrClosed
	}
	return s.w.Write(p)
}
