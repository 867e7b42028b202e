package mapper_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
)

// pipeOf hides that a document could be read at any offset.
func pipeOf(t *testing.T, document string) *mapper.Inputs {
	t.Helper()
	in, err := mapper.Open(mapper.ReadOptions{}, mapper.Input{Reader: io.MultiReader(strings.NewReader(document))})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(in.Close)
	return in
}

func ordersThenLate(n int) string {
	return "<Orders>" + strings.Repeat(`<Order><Item qty="1"/><Item qty="2"/></Order>`, n) + "<Late>x</Late></Orders>"
}

func TestTheFirstOutlineComesEarlyAndGivesAMap(t *testing.T) {
	const count = 100_000
	var first *mapper.Outline
	whole, err := mapper.Inspect(t.Context(), pipeOf(t, ordersThenLate(count)), mapper.InspectOptions{
		Partial: func(o *mapper.Outline) {
			if first == nil {
				first = o
			}
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	if order := first.Paths[1]; len(first.Paths) != 4 || !order.Repeats || order.Count >= count {
		t.Errorf("the first outline has %+v", first.Paths)
	}
	if len(whole.Paths) != 5 || whole.Paths[1].Count != count {
		t.Errorf("the whole outline has %+v", whole.Paths)
	}
	text, err := first.Infer("Item")
	if err != nil || !strings.Contains(text, "@qty") {
		t.Errorf("inferred %q, %v", text, err)
	}
	_, err = first.Infer("Late")
	if _, ok := errors.AsType[*mapper.EachError](err); !ok {
		t.Errorf("a path that is yet to come gave %v", err)
	}
}

func TestCancellingKeepsTheOutlineSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := mapper.InspectOptions{Partial: func(*mapper.Outline) { cancel() }}
	found, err := mapper.Inspect(ctx, pipeOf(t, ordersThenLate(100_000)), options)
	if !errors.Is(err, context.Canceled) || len(found.Paths) != 4 {
		t.Errorf("got %v and %+v", err, found.Paths)
	}
}

func TestAStreamCanBeChosenForCheckedAndRun(t *testing.T) {
	job := mapper.Job{Inputs: pipeOf(t, ordersThenLate(5000)), Sink: mapper.Output{Writer: io.Discard}}
	choice, err := mapper.Chooser{}.Choose(t.Context(), job.Inputs)
	if err != nil {
		t.Fatal(err)
	}
	job.Map = choice.Map
	found, err := job.Check(t.Context())
	if err != nil || found.Stats.Rows != 10_000 || len(found.Unread) > 0 {
		t.Fatalf("found %+v, %v", found, err)
	}
	if result, err := job.Run(t.Context()); err != nil || result.Rows != 10_000 {
		t.Errorf("ran %d rows, %v", result.Rows, err)
	}
}

func TestACatalogListsABrokenMapButChoosesNone(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "rss.toml"), []byte("\ncolums = 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	catalog, err := mapper.NewCatalog(folder)
	if err != nil {
		t.Fatal(err)
	}
	if ready, err := catalog.Find("rss"); err != nil || ready.Path == "" || !slices.Contains(catalog.Maps(), ready) {
		t.Errorf("found %v, %v", ready, err)
	}
	_, err = mapper.Chooser{Catalog: catalog}.Choose(t.Context(), pipeOf(t, orders))
	fault, ok := errors.AsType[*mapper.MapError](err)
	if !ok || !slices.ContainsFunc(fault.Problems, func(p mapper.MapProblem) bool { return p.Line == 2 }) {
		t.Errorf("got %v", err)
	}
}

func TestFunctionsAreThoseThatAMapMayCall(t *testing.T) {
	names := mapper.Functions()
	if !slices.Contains(names, "string-join") || !slices.IsSorted(names) {
		t.Fatalf("got %v", names)
	}
	for _, name := range append(names, "excerpt") {
		_, err := mapper.Parse("m", "[loops.a]\neach = '/a'\ncolumns.b = '"+name+"()'\n")
		if unknown := err != nil && strings.Contains(err.Error(), "unknown function"); unknown != (name == "excerpt") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSplitWritesPartsAndRefusesBadSettings(t *testing.T) {
	splitter := mapper.Splitter{Each: "/Orders/Order", Records: 2}
	result, err := splitter.Split(t.Context(), pipeOf(t, ordersThenLate(5)), t.TempDir())
	if err != nil || result.Parts != 3 || result.Records != 5 {
		t.Errorf("got %+v, %v", result, err)
	}
	for _, bad := range []mapper.Splitter{{Each: "/a"}, {Each: "/a", Records: 1, Bytes: 1}, {Each: "/a[", Records: 1}} {
		if bad.Validate() == nil {
			t.Errorf("%+v is valid", bad)
		}
	}
}
