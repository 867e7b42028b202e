package catalog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/detect"
	"github.com/xmlrows/xmlrows/internal/output/destination"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

// Outcome is how one sample fared, or a map that could not be tested.
type Outcome struct {
	Path     string
	Err      error // every difference and fault, or nil
	Warnings []string
	Updated  []string // the files that were rewritten
}

// Test converts the samples beside the map at path, and compares their rows
// with the expected ones. With update, it rewrites those that differ instead.
func Test(ctx context.Context, path string, update bool) []Outcome {
	t, err := newTester(path, update)
	if err != nil {
		return []Outcome{{Path: path, Err: err}}
	}
	outcomes := make([]Outcome, len(t.samples))
	for i, s := range t.samples {
		outcomes[i] = t.test(ctx, s)
	}
	return outcomes
}

type tester struct {
	job      convert.Job
	detector *Detector // for this map alone
	samples  []sample
	update   bool
}

func newTester(path string, update bool) (t *tester, err error) {
	t = &tester{update: update}
	name, _ := splitExtension(filepath.Base(path))
	entry := Entry{Name: name, Path: path}
	if t.job.Map, err = entry.Load(); err != nil {
		return nil, err
	}
	if t.job.Plan, err = t.job.Map.Compile(nil); err != nil {
		return nil, err
	}
	if t.detector, err = (Catalog{entry}).NewDetector(); err != nil {
		return nil, err
	}
	if t.samples, err = samplesOf(path, t.job.Map); err == nil && len(t.samples) == 0 {
		err = fmt.Errorf("the map has no sample; save one beside it as %s%s, then write its rows with --update", name, sampleExtension)
	}
	return t, err
}

func (t *tester) test(ctx context.Context, s sample) Outcome {
	outcome := Outcome{Path: s.path}
	document, err := os.ReadFile(s.path)
	var tables [][]byte
	var result *convert.Result
	// Without its folder, source-file() gives the same rows wherever the test is run from.
	name := filepath.Base(s.path)
	if err == nil {
		tables, result, err = t.convert(ctx, name, document)
	}
	if err != nil {
		outcome.Err = err
		return outcome
	}
	outcome.Warnings = result.Warnings()
	faults := []error{t.checkDetected(ctx, name, document)}
	for i, path := range s.tables {
		// A table without rows needs no file, unless the sample would be left with none.
		optional := result.Loops[t.job.Map.Tables[i].Loop].Rows == 0 && (result.Rows > 0 || i > 0)
		err := compare(path, tables[i], optional)
		if _, differs := errors.AsType[difference](err); differs && t.update {
			if err = atomicfile.WriteSynced(path, tables[i]); err == nil {
				outcome.Updated = append(outcome.Updated, path)
			}
		}
		faults = append(faults, err)
	}
	for _, path := range s.strays {
		faults = append(faults, fmt.Errorf("%s is named after no table of the map; rename or delete it", path))
	}
	outcome.Err = errors.Join(faults...)
	return outcome
}

// convert returns each table as CSV.
func (t *tester) convert(ctx context.Context, name string, document []byte) ([][]byte, *convert.Result, error) {
	job := t.job
	buffers := make([]bytes.Buffer, len(job.Map.Tables))
	var outputs []*destination.Destination
	for i := range buffers {
		out, opened, err := convert.Open(destination.Options{Stdout: &buffers[i]}, job.Map.Tables[i:i+1])
		if err != nil {
			return nil, nil, err
		}
		defer out.Abort()
		outputs, job.Tables = append(outputs, out), append(job.Tables, opened...)
	}
	result, err := job.Reader(ctx, name, bytes.NewReader(document))
	tables := make([][]byte, len(outputs))
	for i := 0; i < len(outputs) && err == nil; i++ {
		err = outputs[i].Commit()
		tables[i] = buffers[i].Bytes()
	}
	return tables, result, err
}

func (t *tester) checkDetected(ctx context.Context, name string, document []byte) error {
	if t.job.Map.Detect.Text == "" {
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
			return fmt.Errorf("%s: the sample does not pass the map's detect test", t.job.Map.Place(t.job.Map.Detect))
		}
	}
	return nil
}

// A difference is what --update mends.
type difference string

func (d difference) Error() string { return string(d) }

func compare(path string, got []byte, optional bool) error {
	want, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && optional:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return difference(path + " is missing; --update writes it")
	case err != nil:
		return err
	}
	if changes := diff.Diff(path, asSaved(want), "what the map gives", asSaved(got)); changes != nil {
		_, changes, _ = bytes.Cut(changes, []byte("\n")) // the first line repeats the names
		return difference(bytes.TrimSuffix(changes, []byte("\n")))
	}
	return nil
}

// asSaved evens out what editors and Git change: a byte-order mark, line ends, and the last of them.
func asSaved(rows []byte) []byte {
	rows = bytes.ReplaceAll(bytes.TrimPrefix(rows, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	return append(bytes.TrimSuffix(rows, []byte("\n")), '\n')
}
