package mapper

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/catalog"
	"github.com/xmlrows/xmlrows/internal/mapping/detect"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

// SampleOutcome is how one sample fared, or a map that could not be tested.
type SampleOutcome struct {
	Path     string
	Err      error // every difference and fault, or nil
	Warnings []string
	Updated  []string // the files that were rewritten
}

// CheckSamples converts the samples beside the map at path, and compares their rows
// with the expected ones. With update, it rewrites those that differ instead.
func CheckSamples(ctx context.Context, path string, update bool) []SampleOutcome {
	t, err := newTester(path, update)
	if mapfile.IsOnlyGroups(err) {
		return nil // the maps that include it test it
	}
	if err != nil {
		return []SampleOutcome{{Path: path, Err: err}}
	}
	outcomes := make([]SampleOutcome, len(t.samples))
	for i, s := range t.samples {
		outcomes[i] = t.test(ctx, s)
	}
	return outcomes
}

// MapsIn lists the maps in a folder, as a [Catalog] would.
func MapsIn(folder string) ([]ReadyMap, error) {
	entries, err := catalog.InFolder(folder)
	found := make([]ReadyMap, len(entries))
	for i := range entries {
		found[i] = *readyMap(&entries[i])
	}
	return found, err
}

type tester struct {
	m        *Map
	detector *catalog.Detector // for this map alone
	samples  []catalog.Sample
	update   bool
}

func newTester(path string, update bool) (t *tester, err error) {
	t = &tester{update: update}
	entry := catalog.File(path)
	if t.m, err = compile(entry.Load()); err != nil {
		return nil, err
	}
	if t.detector, err = (catalog.Catalog{entry}).NewDetector(); err != nil {
		return nil, err
	}
	if t.samples, err = catalog.SamplesOf(path, t.m.file); err == nil && len(t.samples) == 0 {
		err = fault.Errorf("the map has no sample; save one beside it as %s%s, then write its rows with %s",
			entry.Name, catalog.SampleExtension, fault.Update.Name())
	}
	return t, err
}

func (t *tester) test(ctx context.Context, s catalog.Sample) SampleOutcome {
	outcome := SampleOutcome{Path: s.Path}
	document, err := os.ReadFile(s.Path)
	var tables []bytes.Buffer
	var result *Result
	// Without its folder, source-file() gives the same rows wherever the test is run from.
	name := filepath.Base(s.Path)
	if err == nil {
		tables, result, err = t.convert(ctx, name, document)
	}
	if err != nil {
		outcome.Err = err
		return outcome
	}
	outcome.Warnings = result.Warnings()
	faults := []error{t.checkDetected(ctx, name, document)}
	for i, path := range s.Tables {
		// A table without rows needs no file, unless the sample would be left with none.
		optional := result.Loops[t.m.file.Tables[i].Loop].Rows == 0 && (result.Rows > 0 || i > 0)
		err := compareRows(path, tables[i].Bytes(), optional)
		if _, differs := errors.AsType[difference](err); differs && t.update {
			if err = atomicfile.WriteSynced(path, tables[i].Bytes()); err == nil {
				outcome.Updated = append(outcome.Updated, path)
			}
		}
		faults = append(faults, err)
	}
	for _, path := range s.Strays {
		faults = append(faults, fmt.Errorf("%s is named after no table of the map; rename or delete it", path))
	}
	outcome.Err = errors.Join(faults...)
	return outcome
}

// convert returns each table as CSV.
func (t *tester) convert(ctx context.Context, name string, document []byte) ([]bytes.Buffer, *Result, error) {
	in, err := Open(ReadOptions{}, Input{Path: name, Reader: bytes.NewReader(document)})
	if err != nil {
		return nil, nil, err
	}
	defer in.Close()
	tables := &csvBuffers{}
	result, err := Job{Map: t.m, Inputs: in, Sink: tables}.Run(ctx)
	return tables.texts, result, err
}

// csvBuffers is a sink that keeps each table as CSV in memory.
type csvBuffers struct {
	texts []bytes.Buffer
	open  []Transaction
}

func (b *csvBuffers) Begin(ctx context.Context, tables []Schema) (Transaction, error) {
	b.texts = make([]bytes.Buffer, len(tables))
	for i := range tables {
		table, err := Output{Writer: &b.texts[i]}.Begin(ctx, tables[i:i+1])
		if err != nil {
			b.Abort()
			return nil, err
		}
		b.open = append(b.open, table)
	}
	return b, nil
}

func (b *csvBuffers) NewEncoder(table int) Encoder       { return b.open[table].NewEncoder(0) }
func (b *csvBuffers) Write(table int, rows []byte) error { return b.open[table].Write(0, rows) }

func (b *csvBuffers) Commit(result *Result) (err error) {
	for _, table := range b.open {
		err = errors.Join(err, table.Commit(result))
	}
	return err
}

func (b *csvBuffers) Abort() {
	for _, table := range b.open {
		table.Abort()
	}
}

func (t *tester) checkDetected(ctx context.Context, name string, document []byte) error {
	if t.m.file.Detect.Text == "" {
		return nil
	}
	for d, err := range input.Documents(name, bytes.NewReader(document), input.Options{Context: ctx}) {
		if err != nil {
			return err
		}
		head, err := detect.ReadHead(d.Reader, nil)
		if err != nil {
			return err
		}
		if _, found, err := t.detector.Detect(ctx, d.Name, head); err != nil {
			return err
		} else if !found {
			return fmt.Errorf("%s: the sample does not pass the map's detect test", t.m.file.Place(t.m.file.Detect))
		}
	}
	return nil
}

// A difference is what updating mends.
type difference struct{ error }

func (d difference) Unwrap() error { return d.error }

func compareRows(path string, got []byte, optional bool) error {
	want, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && optional:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return difference{fault.Errorf("%s is missing; %s writes it", path, fault.Update.Name())}
	case err != nil:
		return err
	}
	if changes := diff.Diff(path, asSaved(want), "what the map gives", asSaved(got)); changes != nil {
		_, changes, _ = bytes.Cut(changes, []byte("\n")) // the first line repeats the names
		return difference{errors.New(strings.TrimSuffix(string(changes), "\n"))}
	}
	return nil
}

// asSaved evens out what editors and Git change: a byte-order mark, line ends, and the last of them.
func asSaved(rows []byte) []byte {
	rows = bytes.ReplaceAll(bytes.TrimPrefix(rows, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	return append(bytes.TrimSuffix(rows, []byte("\n")), '\n')
}
