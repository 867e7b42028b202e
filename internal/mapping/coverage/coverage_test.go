package coverage

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

const itemsMap = `[loops.items]
each = "/Orders/Order/Item"
columns.qty = { value = "@qty", type = "integer" }
columns.customer = "../Customer"
`

func jobOf(t *testing.T, text string) (job convert.Job) {
	t.Helper()
	var err error
	if job.Map, err = mapfile.Parse("m.toml", []byte(text), nil); err != nil {
		t.Fatal(err)
	}
	if job.Plan, err = job.Map.Compile(nil); err != nil {
		t.Fatal(err)
	}
	return job
}

func tried(t *testing.T, text, document string) *Trial {
	t.Helper()
	job := jobOf(t, text)
	job.Input.Stdin = strings.NewReader(document)
	files, err := input.Expand(nil, job.Input)
	if err != nil {
		t.Fatal(err)
	}
	files[0].Record()
	defer files[0].Close()
	trial, err := Try(t.Context(), job, files)
	if err != nil {
		t.Fatal(err)
	}
	return trial
}

func surveyed(t *testing.T, document string) *outline.Survey {
	t.Helper()
	s := outline.NewSurvey(nil, input.Options{})
	if _, err := s.Add(t.Context(), input.Document{Reader: strings.NewReader(document)}); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestExplainTellsStreamedFromWaiting(t *testing.T) {
	job := jobOf(t, itemsMap+`columns.share = "@qty div sum(//Item/@qty)"`)
	costs := Explain(job.Map, job.Plan)[0].Expressions
	if own := costs[1]; own.Name != "qty" || len(own.Waits)+len(own.Holds) > 0 {
		t.Errorf("an own attribute costs %+v", own)
	}
	if total := costs[3]; !slices.Equal(total.Waits, []string{"the end of the document"}) {
		t.Errorf("a total costs %+v", total)
	}
}

func TestATrialKeepsTheFirstRowsAndRejects(t *testing.T) {
	long := "x" + strings.Repeat("é", maxCellBytes)
	trial := tried(t, itemsMap, `<Orders><Order><Item/><Customer>`+long+`</Customer></Order><Order note="n">`+
		strings.Repeat(`<Item qty="2"/><Item qty="two"/>`, 9)+`</Order></Orders>`)
	rows := trial.Tables[0].FirstRows
	if len(rows) != shown || rows[0][0] != nil || string(rows[1][0]) != "2" {
		t.Fatalf("rows: %.20q", rows)
	}
	if cell := rows[0][1]; len(cell) != maxCellBytes-1 || !utf8.Valid(cell) {
		t.Errorf("a long value was cut to %d bytes", len(cell))
	}
	if len(trial.Bad) != shown || trial.Result.RejectedRecords != 9 {
		t.Errorf("kept %d of %d rejects", len(trial.Bad), trial.Result.RejectedRecords)
	}
	if len(trial.Unread) != 1 || trial.Unread[0].Path != "/Orders/Order/@note" {
		t.Errorf("unread: %+v", trial.Unread)
	}
}

func TestParentsWithoutRowsAreCounted(t *testing.T) {
	const document = `<Orders><Order><Item/><Item/></Order><Order/><Order><Item/></Order></Orders>`
	const nested = "[loops.order]\neach = '/Orders/Order'\n[loops.items]\nin = 'order'\neach = 'Item'\ncolumns.q = '@qty'\n"
	for text, want := range map[string]Parents{
		itemsMap: {Elements: []string{"Order"}, Count: 3, WithRows: 2},
		nested:   {Loop: "order", Count: 3, WithRows: 2},
	} {
		if diff := cmp.Diff(want, tried(t, text, document).Tables[0].Parents); diff != "" {
			t.Errorf("%s(-want +got):\n%s", text, diff)
		}
	}
}

func TestLossWeighsForeignFieldsMost(t *testing.T) {
	plan := jobOf(t, "[loops.r]\neach = '/a/r'\ncolumns.id = 'id'\n").Plan
	for fields, want := range map[string]float64{
		``:                                0,
		`<b>1</b>`:                        familiarWeight,
		`<x:b>1</x:b>`:                    foreignWeight,
		`<g><x:b>1</x:b><x:c>1</x:c></g>`: 2 * carriedWeight,
		`<b detail="1"/>`:                 0,
	} {
		found := surveyed(t, `<a xmlns:x="urn:x"><r><id>1</id>`+fields+`</r></a>`).Unfolded()
		if got := Measure(found, plan).Loss(); got != want {
			t.Errorf("%s loses %v, want %v", fields, got, want)
		}
	}
}

func TestUsesFindWhatIsReadDeepInARecursiveElement(t *testing.T) {
	job := jobOf(t, "[loops.inner]\neach = '/s/s'\ncolumns.n = '@n'\ncolumns.t = 't'\n")
	s := surveyed(t, `<s n="1" k="1"><s n="2"><t><b>x</b></t><u>y</u></s></s>`)
	folded := s.Snapshot().Fold()
	uses := Uses(job.Map, job.Plan, s.Snapshot(), folded)
	var got []string
	paths, nodes := folded.Paths()
	for i, p := range paths {
		got = append(got, fmt.Sprint(p.Path, " ", uses[nodes[i]]))
	}
	want := []string{
		"/s {false [inner]}", "/s/@n {true []}", "/s/@k {false []}", "/s/s {false [inner]}",
		"/s/t {true []}", "/s/t/b {true []}", "/s/u {false []}",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
