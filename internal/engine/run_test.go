package engine

import (
	gocontext "context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
)

func mustCompile(t *testing.T, loops ...spec.Loop) *Plan {
	t.Helper()
	plan, faults := Compile(specOf(loops...))
	if faults != nil {
		t.Fatal(faults)
	}
	return plan
}

// watcher counts rows and keeps none.
type watcher struct {
	rows    int
	largest int
	last    string
	onWrite func() error
}

func (*watcher) NewEncoder() output.Encoder { return lineEncoder{} }

func (w *watcher) Write(rows []byte) error {
	text := string(rows[:len(rows)-1])
	w.rows, w.largest = w.rows+strings.Count(text, "\n")+1, max(w.largest, len(rows))
	if w.last = text[strings.LastIndexByte(text, '\n')+1:]; w.onWrite != nil {
		return w.onWrite()
	}
	return nil
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestOneHugeParentNeedsLittleMemory(t *testing.T) {
	const records = 200_000
	body := strings.Repeat("<e><n>12</n><t>some text</t></e>", records)
	for _, c := range []struct{ head, tail, column, want string }{
		{"<name>A</name>", "", "../name", "A"},
		{"", "<name>A</name>", "../name", "A"},
		{"", "", "../name", "~"},
		{"", "", "count(../e)", "200000"},
		{"", "", "n div sum(../e/n) * last()", "1"},
		{"<h>top</h>", "", "concat(preceding-sibling::h[1], count(preceding-sibling::e))", "top199999"},
		{"", "<z>end</z>", "following-sibling::z[1]", "end"},
		{"", "", "../e/t != t", "false"},
	} {
		document := "<r><g>" + c.head + body + c.tail + "</g></r>"
		for _, in := range []Input{seekable(document), piped(document)} {
			before, peak, next := liveHeap(), uint64(0), 0
			w := &watcher{}
			w.onWrite = func() error {
				if w.rows >= next {
					peak, next = max(peak, liveHeap()), next+records*9/10
				}
				return nil
			}
			runner := mustCompile(t, tableOf("/r/g/e", c.column)).NewRunner(Options{Jobs: 2, BlockSize: 4 << 10})
			if _, err := runner.Run(t.Context(), in, Output{Tables: []Table{{Rows: w}}}); err != nil {
				t.Fatal(err)
			}
			if grown := int64(peak - before); w.rows != records || w.last != c.want || grown > int64(len(document))/3 {
				t.Errorf("%s: %d rows, the last %q, in %d bytes", c.column, w.rows, w.last, grown)
			}
			runtime.KeepAlive(document)
		}
	}
}

type discard struct{}

func (discard) NewEncoder() output.Encoder { return output.Packer{} }
func (discard) Write([]byte) error         { return nil }

func TestPlainPathsAllocateNothingPerRow(t *testing.T) {
	const records = 100_000
	document := "<r><id>1</id>" + strings.Repeat(`<g k="1"><name>A &amp; B</name><e a="x"><n>12</n><t><![CDATA[text]]></t></e></g>`, records) + "</r>"
	group := spec.Loop{Each: spec.Expr{Text: "/r/g"}, Stash: []spec.Named{{Name: "name", Expr: spec.Expr{Text: "name"}}}}
	group.Loops = []spec.Loop{tableOf("e", "/r/id", "../@k", "$name", "@a", "n", "t")}
	runner := mustCompile(t, group).NewRunner(Options{Jobs: 1})
	allocations := testing.AllocsPerRun(2, func() {
		if stats, err := runner.Run(t.Context(), seekable(document), Output{Tables: []Table{1: {Rows: discard{}}}}); err != nil || stats.Loops[1].Rows != records {
			t.Fatal(stats, err)
		}
	})
	if allocations > records/100 {
		t.Errorf("%v allocations for %d rows", allocations, records)
	}
}

func TestHoldingTooMuchIsRefused(t *testing.T) {
	document := "<r><g>" + strings.Repeat("<e>some text</e>", 200_000) + "</g></r>"
	for _, column := range []string{"string-join(e)", "."} {
		for _, in := range []Input{seekable(document), piped(document)} {
			got := transcribe(mustCompile(t, tableOf("/r/g", column)).NewRunner(Options{MaxMemory: 1 << 20, BlockSize: 4096}), in)
			var failed *fault.DocumentError
			if !errors.As(got.err, &failed) || failed.Kind != fault.OverLimit || !strings.Contains(failed.Reason, "/r/g") {
				t.Errorf("%s: got %v", column, got.err)
			}
		}
	}
}

func TestAParentsFarSecondMatchRejectsOnlyItsRecords(t *testing.T) {
	document := "<r><g><name>A</name>" + strings.Repeat("<e/>", 5000) + "<name>B</name></g><g><name>C</name><e/></g></r>"
	for _, in := range []Input{seekable(document), piped(document)} {
		got := transcribe(mustCompile(t, tableOf("/r/g/e", "../name")).NewRunner(Options{Rejects: true, BlockSize: 64}), in)
		if got.err != nil || len(got.events) != 5000 || !cmp.Equal(got.tables[0].rows, []string{"C"}) {
			t.Errorf("%d rejects, the rows %q and the error %v", len(got.events), got.tables[0].rows, got.err)
		}
	}
}

func TestACutOffParentsOnlyValueReachesItsRows(t *testing.T) {
	document := "<r><g><name>A</name>" + strings.Repeat("<e/>", 5000) + "<e"
	for _, in := range []Input{seekable(document), piped(document)} {
		got := transcribe(mustCompile(t, tableOf("/r/g/e", "../name")).NewRunner(Options{Rejects: true, BlockSize: 64}), in)
		if rows := got.tables[0].rows; got.err == nil || strings.Join(rows, "") != strings.Repeat("A", 5000) {
			t.Errorf("%d rows and the error %v", len(rows), got.err)
		}
	}
}

func TestARecordsOwnSecondMatchRejectsOnlyIt(t *testing.T) {
	document := "<r><o><a>1</a>" + strings.Repeat("<p/>", 1000) + "<a>2</a></o><o><a>3</a></o></r>"
	got := transcribe(mustCompile(t, tableOf("/r/o", "a")).NewRunner(Options{Rejects: true, BlockSize: 64}), seekable(document))
	if got.err != nil || len(got.events) != 1 || !cmp.Equal(got.tables[0].rows, []string{"3"}) {
		t.Errorf("got %s", got)
	}
}

func TestAnUnclosedRecordSwallowsNoNeighbour(t *testing.T) {
	document := "<r><a><a>good</a>" + strings.Repeat("<p/>", 100) + "<n></m></a><a>good</a></r>"
	for _, size := range []int{0, 32} {
		got := transcribe(mustCompile(t, tableOf("/r/a", ".")).NewRunner(Options{Rejects: true, BlockSize: size}), seekable(document))
		if got.err == nil || len(got.events) > 0 {
			t.Errorf("blocks of %d: got %s", size, got)
		}
	}
}

func TestRowsLargerThanTheirInputAreWrittenAsTheyCome(t *testing.T) {
	const records = 3000
	// The last group waits for its name after the first has filled the buffer many times.
	document := "<r><g><name>" + strings.Repeat("n", 10_000) + "</name>" + strings.Repeat("<e/>", records) + "</g><g><e/>" +
		strings.Repeat("<p/>", 100_000) + "<name>late</name></g></r>"
	for jobs := 1; jobs <= 3; jobs++ {
		w := &watcher{}
		runner := mustCompile(t, tableOf("/r/g/e", "../name")).NewRunner(Options{Jobs: jobs, BlockSize: 32 << 10})
		_, err := runner.Run(t.Context(), seekable(document), Output{Tables: []Table{{Rows: w}}})
		if err != nil || w.rows != records+1 || w.last != "late" || w.largest > 2*walk.MaxOutcome {
			t.Errorf("%d jobs: %d rows, the last %.10q, up to %d bytes at once, %v", jobs, w.rows, w.last, w.largest, err)
		}
	}
}

func TestALimitHidesWhatFollows(t *testing.T) {
	var document strings.Builder
	for i := range 500 {
		fmt.Fprintf(&document, "<e>%d</e>", i)
	}
	for _, size := range []int{0, 50} {
		w := &watcher{}
		runner := mustCompile(t, tableOf("/r/e", ". * 1")).NewRunner(Options{Jobs: 2, BlockSize: size})
		stats, err := runner.Run(t.Context(), seekable("<r>"+document.String()+"<e>bad</e><cut"), Output{Tables: []Table{{Rows: w, Limit: 500}}})
		if err != nil || w.rows != 500 || w.last != "499" || stats.Loops[0].Rows != 500 {
			t.Errorf("blocks of %d: %d rows, %+v, %v", size, w.rows, stats, err)
		}
	}
}

func TestRowsFromASlowReaderAreNotHeldBack(t *testing.T) {
	r, feed := io.Pipe()
	ctx, cancel := gocontext.WithCancel(t.Context())
	defer cancel()
	go func() { _, _ = io.WriteString(feed, "<r><e>first</e>") }() // and nothing more, ever
	w := &watcher{onWrite: func() error { cancel(); return nil }}
	_, err := mustCompile(t, tableOf("/r/e", ".")).NewRunner(Options{Jobs: 2}).Run(ctx, Input{Reader: r}, Output{Tables: []Table{{Rows: w}}})
	if !errors.Is(err, gocontext.Canceled) || w.last != "first" {
		t.Errorf("got %q and %v", w.last, err)
	}
	_ = feed.Close()
}

func TestAFileThatChangesBetweenTwoReadingsIsRefused(t *testing.T) {
	document := "<r>" + strings.Repeat("<e>1</e>", 5000) + "<name>A</name></r>"
	in := seekable(document)
	in.Reread = strings.NewReader(strings.ReplaceAll(document, "1", "2"))
	got := transcribe(mustCompile(t, tableOf("/r/e", ".", "../name")).NewRunner(Options{BlockSize: 64}), in)
	if got.err == nil || !strings.Contains(got.err.Error(), "changed") || strings.Contains(got.String(), "2|A") {
		t.Errorf("got %v", got.err)
	}
}

func TestRepeatsAmongSiblings(t *testing.T) {
	document := `<r><g><a k="x"/><a k="y"/><b k="z"/><a k="x"/><a k="z"/><a/></g><g><a k="y"/></g></r>`
	plan := mustCompile(t, tableOf("/r/g/a", "@k = preceding-sibling::a/@k", "following-sibling::*/@k = @k", "@k = preceding-sibling::*/@k"))
	want := []string{"false|true|false", "false|false|false", "true|false|true", "false|false|true", "false|false|false", "false|false|false"}
	for _, size := range []int{0, 8} {
		if got := transcribe(plan.NewRunner(Options{BlockSize: size}), seekable(document)); !cmp.Equal(got.tables[0].rows, want) {
			t.Errorf("blocks of %d: got %s", size, got)
		}
	}
}
