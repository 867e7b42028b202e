package engine

import (
	gocontext "context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

var errPause = errors.New("pause")

// onlyTable returns an Output for the last table of the plan.
func (t *transcript) onlyTable(p *Plan) Output {
	out, kept := t.output(p), false
	for i := len(p.tables) - 1; i >= 0; i-- {
		if kept || !p.tables[i] {
			out.Tables[i].Rows = nil
		}
		kept = kept || p.tables[i]
	}
	return out
}

// readChunks reads a document one chunk to a run, and returns the bookmarks between them.
func readChunks(runner func() *Runner, input func() Input, size int64) (all *transcript, bookmarks []Bookmark) {
	all = &transcript{err: errPause}
	out := all.onlyTable(runner().plan)
	out.Chunks = &Chunks{Size: size, Next: func(b Bookmark) error {
		bookmarks = append(bookmarks, b)
		return errPause
	}}
	for errors.Is(all.err, errPause) {
		in := input()
		if len(bookmarks) > 0 {
			in.From = &bookmarks[len(bookmarks)-1]
		}
		_, all.err = runner().Run(gocontext.Background(), in, out)
	}
	return all, bookmarks
}

func TestChunksGiveTheRowsOfOneRun(t *testing.T) {
	forSeeds(t, func(g *generator, plan *Plan, document string) string {
		want := &transcript{}
		whole := plan.NewRunner(Options{Rejects: true, Salvage: g.salvages})
		_, want.err = whole.Run(gocontext.Background(), seekable(document), want.onlyTable(plan))
		size := int64(1 + g.IntN(4) + len(want.String())/2000)
		got, _ := readChunks(func() *Runner {
			return plan.NewRunner(Options{Rejects: true, Salvage: g.salvages, Jobs: 1 + g.IntN(2), BlockSize: 16 + g.IntN(200)})
		}, func() Input { return seekable(document) }, size)
		if want.err != nil && got.err != nil {
			return ""
		}
		return cmp.Diff(want.String(), got.String())
	})
}

func TestChunksRejectTheRowsOfADoubledValue(t *testing.T) {
	records, gap := strings.Repeat("<i>text</i>", 8), strings.Repeat("<pad/>", 30)
	for _, c := range []struct{ name, column, document string }{
		{"a later parent", "../../z/h", "<g>" + records + "</g>" + gap + "<z><h>1</h>" + gap + "<h>2</h></z>"},
		{"a parent that later rows do not read", "if (@k) then following::z/h else ''", "<g><i k='1'/>" + records + records + "</g>" + gap + "<z><h>1</h>" + gap + "<h>2</h></z>"},
		{"a sibling that later rows do not read", "if (@k) then following-sibling::h else ''", "<g><i k='1'/>" + records + records + "<h>1</h>" + gap + "<h>2</h></g>"},
		{"a parent in the same block", "../h", gap + "<g><h>1</h>" + records + gap + gap + "<h>2</h></g>"},
	} {
		plan := mustCompile(t, tableOf("/r/g/i", c.column))
		document := "<r>" + c.document + "</r>"
		want := transcribe(plan.NewRunner(Options{Rejects: true}), seekable(document))
		for first := 16; first < 200; first++ {
			for _, later := range []int{first, 1000} {
				size, reads := first, 0
				got, _ := readChunks(func() *Runner {
					if reads++; reads > 2 { // the first only plans
						size = later
					}
					return plan.NewRunner(Options{Rejects: true, Jobs: 1, BlockSize: size})
				}, func() Input { return seekable(document) }, int64(2+first%7))
				if got.String() != want.String() || len(want.events) == 0 {
					t.Errorf("%s, in blocks of %d and %d:\n%s", c.name, first, later, got)
				}
			}
		}
	}
}

// meter counts the bytes that are read.
type meter struct {
	*strings.Reader
	read *int
}

func (m meter) ReadAt(p []byte, offset int64) (int, error) {
	n, err := m.Reader.ReadAt(p, offset)
	*m.read += n
	return n, err
}

func TestAChunkCostsTheChunk(t *testing.T) {
	const records = 4000
	document := `<r><head><id>7</id></head><k id="1">one</k><k id="2">two</k><g n="a"><h>top</h>` +
		strings.Repeat(`<i ref="2"><q>3</q><unread><x>padding</x></unread></i>`, records) + `<late>L</late></g></r>`
	for _, column := range []string{
		"q", "/r/head/id", "../late", "../never", "../@n", "position()", "last()", "sum(../i/q)", "/r/g/@n",
		"/r/k[@id = current()/@ref]", "preceding-sibling::h[1]", "count(preceding-sibling::i)", "/r/g[late = 'L']/h",
		"preceding-sibling::h", "../../head/id", "//late",
	} {
		plan, faults := Compile(specOf(tableOf("/r/g/i", column)))
		if faults != nil {
			t.Fatal(faults)
		}
		want := transcribe(plan.NewRunner(Options{}), seekable(document))
		read, runner := 0, plan.NewRunner(Options{Rejects: true, Jobs: 1, BlockSize: 512})
		got, bookmarks := readChunks(func() *Runner { return runner }, func() Input {
			text := meter{strings.NewReader(document), &read}
			return Input{Reader: io.NewSectionReader(text, 0, text.Size()), Reread: text}
		}, 100)
		if diff := cmp.Diff(want.String(), got.String()); diff != "" {
			t.Errorf("%s: %s", column, diff)
		}
		// One look-ahead, and for a value of the whole group a second reading of it for each chunk.
		most := 3 * len(document)
		if strings.Contains(column, "[late") {
			most *= records / 100
		}
		if last := bookmarks[len(bookmarks)-1]; read > most || len(last.Hints) > 200 || len(bookmarks) != records/100-1 {
			t.Errorf("%s: %s", column, fmt.Sprint(len(bookmarks), " bookmarks of ", len(last.Hints), " bytes; read ", read, " of ", len(document)))
		}
	}
}

func TestAChunkShowsAllOfARejectedAncestor(t *testing.T) {
	records, parents := tableOf("/r/g/i"), tableOf(". | ..", "@n + 1")
	records.Loops = []spec.Loop{parents}
	plan := mustCompile(t, records)
	document := `<r><g n="x">` + strings.Repeat("<i>some text</i>", 12) + "</g></r>"
	want := &transcript{}
	_, want.err = plan.NewRunner(Options{Rejects: true}).Run(gocontext.Background(), seekable(document), want.onlyTable(plan))
	got, _ := readChunks(func() *Runner { return plan.NewRunner(Options{Rejects: true, BlockSize: 32}) }, func() Input { return seekable(document) }, 2)
	if diff := cmp.Diff(want.String(), got.String()); diff != "" || len(want.events) != 12 {
		t.Errorf("%d rejections (-one run +chunks):\n%s", len(want.events), diff)
	}
}
