package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/google/go-cmp/cmp"
)

// Every pipeline here runs on Prism, which starts in this process and listens on localhost.
func TestMain(m *testing.M) {
	flag.Parse()
	defer store.serve()()
	beam.Init()
	m.Run()
}

// ordersMap is made of several files, which must all reach the workers.
const ordersMap = `
extends = "base/items.toml"
lookups.country = { file = "countries.xml", each = "//c", key = "@code", value = "." }
`

const itemsMap = `
params.batch = "none"
lookups.country = { file = "countries.csv", key = "code", value = "name" }
[loops.items]
each = "/Order/Item"
[loops.items.columns]
Batch = "$batch"
Country = "lookup('country', ../@to)"
Qty = { value = ".", type = "integer" }
`

const header = "Batch,Country,Qty\n"

func order(quantities ...string) string {
	return `<Order to="NL"><Item>` + strings.Join(quantities, "</Item><Item>") + "</Item></Order>"
}

// inNewFolder makes a working folder that holds the map and the given files.
func inNewFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	write(t, map[string]string{
		"maps/orders.toml": ordersMap, "maps/countries.xml": `<c code="NL">Netherlands</c>`, "maps/base/items.toml": itemsMap,
	})
	write(t, files)
}

func write(t *testing.T, files map[string]string) {
	t.Helper()
	for name, content := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// under returns every file in a local or remote folder.
func under(t *testing.T, folder string) map[string]string {
	t.Helper()
	if isRemote(folder) {
		return store.under(folder)
	}
	found, files := map[string]string{}, os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		found[name] = string(content)
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return found
}

func expectFiles(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, under(t, folder)); diff != "" {
		t.Errorf("%s (-want +got):\n%.2000s", folder, diff)
	}
}

func parse(t *testing.T, args []string) (settings, *flag.FlagSet) {
	t.Helper()
	var s settings
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	s.register(flags)
	flags.Var(flag.Lookup("runner").Value, "runner", "one of Beam's")
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	return s, flags
}

func expectRun(t *testing.T, line string, wantStatus int, wantMessage string) {
	t.Helper()
	expectArgs(t, strings.Fields(line), wantStatus, wantMessage)
}

func expectArgs(t *testing.T, args []string, wantStatus int, wantMessage string) {
	t.Helper()
	s, flags := parse(t, args)
	status, message := run(t.Context(), s, flags, args)
	if status != wantStatus || !strings.Contains(message, wantMessage) {
		t.Fatalf("%s: status %d and %q, want %d and %q", args, status, message, wantStatus, wantMessage)
	}
}

func gzipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	return packed.String()
}

func TestAnOutputForEachInputAndRejectsKept(t *testing.T) {
	inNewFolder(t, map[string]string{
		"in/a/1.xml": order("1", "2"), "in/b/1.xml": order("3", "many"), "in/b/1.xml.gz": gzipped(t, order("4")),
		"in/b/cut.xml": `<Order to="NL"><Item>5</Item>`, "in/b/cut.xml.gz": gzipped(t, order("6"))[:20], "in/b/folder/x": "",
	})
	const line = "--map maps/orders.toml --set batch=7 --input ./in/*/* --output out"
	expectRun(t, line, statusRejects, "files converted: 3; rows: 4; rejects: 3")
	got := under(t, "out")
	for name, want := range map[string]string{
		"_rejects/b/1.xml.jsonl":      `"xml":"<Item>many</Item>"`,
		"_rejects/b/cut.xml.jsonl":    `"kind":"file"`,
		"_rejects/b/cut.xml.gz.jsonl": `"kind":"file"`,
	} {
		if !strings.Contains(got[name], want) || strings.Count(got[name], "\n") != 1 {
			t.Errorf("%s holds %q, want one line with %s", name, got[name], want)
		}
		delete(got, name)
	}
	want := map[string]string{
		"a/1.xml.csv":    header + "7,Netherlands,1\n7,Netherlands,2\n",
		"b/1.xml.csv":    header + "7,Netherlands,3\n",
		"b/1.xml.gz.csv": header + "7,Netherlands,4\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	// A later run leaves neither rejects of a mended file nor rows of a spoilt one.
	write(t, map[string]string{"in/b/1.xml": order("3"), "in/a/1.xml": "<Other/>"})
	expectRun(t, line, statusRejects, "files converted: 2")
	got = under(t, "out")
	if got["_rejects/b/1.xml.jsonl"] != "" || got["a/1.xml.csv"] != "" || !strings.Contains(got["_rejects/a/1.xml.jsonl"], "<Other>") {
		t.Errorf("after a second run: %v", got)
	}
}

// Prism fails the job where other runners try the element again, so the second try is a second job.
func TestAnElementIsRetriedAfterBreakingOff(t *testing.T) {
	const items = 300_000 // enough for rows and a reject to be written before the break
	document := `<Order to="NL"><Item>` + strings.Repeat("x", 10_000) + "</Item>" + strings.Repeat("<Item>1</Item>", items) + "</Order>"
	for _, output := range []string{"out", "s3://retry/out"} {
		inNewFolder(t, nil)
		line := "--map maps/orders.toml --input s3://retry/in/*.xml --output " + output
		store.put("s3://retry/in/big.xml", document, true)
		expectRun(t, line, statusFailed, "unexpected EOF")
		expectFiles(t, output, map[string]string{})

		expectRun(t, line, statusRejects, "rows: 300000; rejects: 1")
		done := under(t, output)
		if done["big.xml.csv"] != header+strings.Repeat("none,Netherlands,1\n", items) || len(done) != 2 {
			t.Errorf("%s: the retry left %d files, with %d bytes of rows", output, len(done), len(done["big.xml.csv"]))
		}

		// A runner may also repeat an element that has succeeded, and that attempt may fail.
		store.put("s3://retry/in/big.xml", document, true)
		expectRun(t, line, statusFailed, "unexpected EOF")
		expectFiles(t, output, done)
	}
}

func TestAnElementDeliveredSeveralTimesInOneJob(t *testing.T) {
	inNewFolder(t, map[string]string{"in/1.xml": order("1", "many")})
	s, _ := parse(t, strings.Fields("--map maps/orders.toml --input in/*.xml --output out"))
	j, err := s.job(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	pipeline, root := beam.NewPipelineWithRoot()
	for range 2 { // stages that Prism may run at once
		paths := listFiles(root, j.Layout)
		convertFiles(root, j, beam.Flatten(root, paths, listFiles(root, j.Layout)))
	}
	// Workers get the map and its lookups from the job alone.
	if err := os.RemoveAll("maps"); err != nil {
		t.Fatal(err)
	}
	result, err := beam.Run(t.Context(), "prism", pipeline)
	if err != nil {
		t.Fatal(err)
	}
	got := under(t, "out")
	if attempts := totals(result)[convertedFiles]; attempts != 4 || len(got) != 2 ||
		got["1.xml.csv"] != header+"none,Netherlands,1\n" || strings.Count(got["_rejects/1.xml.jsonl"], "\n") != 1 {
		t.Errorf("%d attempts left %v", attempts, got)
	}
}

func TestACatalogMapAndAnotherFormat(t *testing.T) {
	sample, err := os.ReadFile("../../maps/ecb.xml")
	if err != nil {
		t.Fatal(err)
	}
	inNewFolder(t, map[string]string{"rates.xml": string(sample)})
	expectRun(t, "--map ecb --format jsonl --input rates.xml --output out", statusDone, "files converted: 1")
	if got := under(t, "out"); len(got) != 1 || !strings.Contains(got["rates.xml.jsonl"], `"USD"`) {
		t.Errorf("got %v", got)
	}
}

func TestRefusals(t *testing.T) {
	inNewFolder(t, map[string]string{"in/1.xml": order("1"), "bad.toml": "loop = 1"})
	write(t, map[string]string{"unique.toml": "loops.a = { each = 'a', columns.K = 'k', unique = ['K'] }"})
	const files = "--input in/*.xml --output out "
	const good = "--map maps/orders.toml " + files
	for line, want := range map[string]string{
		"--map ecb --input in/*.xml --output=": "give --map, --input and --output",
		files + "--map nothing":                "neither a map file",
		files + "--map bad.toml":               "bad.toml:1:1",
		files + "--map unique.toml":            "unique = false",
		files + "--map gs://maps/none.toml":    "gs://maps/none.toml",
		good + "in/2.xml":                      "in quotes",
		good + "--format yaml":                 "yaml",
		good + "--table lines":                 "lines",
		good + "--set other=1":                 "other",
		good + "--encoding x-y":                "x-y",
		good + "--raw --raw -output=b":         `--output is given twice, as "out" and "b"`,
		good + "--set batch=1 --set batch=2":   "--set batch is given twice",
		good + "--runner prism --runner prism": "--runner is given twice",
	} {
		expectRun(t, line, statusUsage, want)
	}
	for _, name := range []string{"up/../1.xml", "twins/a/1.xml", "twins/a//1.xml", "parts/a-0000-of-0002.unfinished-split.xml"} {
		store.put("s3://names/"+name, order("1"), false)
	}
	for pattern, want := range map[string]string{
		"in/*.json":              "no file matches in/*.json",
		"s3://names/up/*/*.xml":  "cannot have an output of its own name",
		"s3://names/twins/**":    "would both be written to",
		"s3://names/parts/*.xml": "parts are missing",
		"s3://na*/1.xml":         "bucket's whole name",
		"s3://names/[9-1]":       "not valid",
	} {
		expectRun(t, "--map maps/orders.toml --output out --input "+pattern, statusFailed, want)
	}
	expectRun(t, "--map maps/orders.toml --input in/*.xml --output in", statusFailed, "inside the output folder")
	expectFiles(t, "out", map[string]string{})
	expectFiles(t, "in", map[string]string{"1.xml": order("1")})
}
