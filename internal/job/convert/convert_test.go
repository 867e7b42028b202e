package convert

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/output/csv"
)

const testMap = `
[loops.rows]
each = "/r/a"
warn."not the third" = "@id != 2"
columns = { doc = "../@id", id = "@id", n = { value = "n", type = "integer" } }

[loops.keys]
each = "/r"
columns = { key = "generate-id()", none = "nn" }
`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// outcome is everything that a run shows.
type outcome struct {
	Rows, Keys, Rejects, Err string
	Stats                    Stats
	Warnings                 []string
}

func newJob(t testing.TB, rows, keys *strings.Builder) Job {
	t.Helper()
	m, err := mapfile.Parse("map.toml", []byte(testMap), nil)
	must(t, err)
	job := Job{Map: m}
	job.Plan, err = m.Compile(nil)
	must(t, err)
	for i, w := range []*strings.Builder{rows, keys} {
		table, err := csv.New(w, Specs(m.Tables)[i].Columns, csv.Options{NoHeader: true})
		must(t, err)
		job.Tables = append(job.Tables, Table{m.Tables[i], table})
	}
	return job
}

// writeFiles puts each content in a file of its own.
func writeFiles(t testing.TB, contents ...[]byte) []input.File {
	t.Helper()
	folder := t.TempDir()
	var paths []string
	for i, content := range contents {
		paths = append(paths, filepath.Join(folder, fmt.Sprint(i, ".xml")))
		must(t, os.WriteFile(paths[i], content, 0o666))
	}
	files, err := input.Expand(paths, input.Options{})
	must(t, err)
	return files
}

func convertFiles(t *testing.T, files []input.File, jobs int, withRejects bool, limit int64) outcome {
	t.Helper()
	var rows, keys, rejects strings.Builder
	job := newJob(t, &rows, &keys)
	job.Jobs, job.Limit = jobs, limit
	log := NewRejectLog(&rejects, -1, nil)
	if withRejects {
		job.Reject = log.Add
	}
	result, err := job.Files(t.Context(), files)
	must(t, log.Flush())
	o := outcome{Rows: rows.String(), Keys: keys.String(), Rejects: rejects.String()}
	if err != nil {
		o.Err = err.Error()
	} else {
		o.Stats, o.Warnings = result.Stats, result.Warnings()
	}
	return o
}

// document returns XML and its good rows. If bad is not negative, that record is bad.
func document(id, records, bad int) (xml []byte, rows string) {
	var want strings.Builder
	xml = fmt.Appendf(nil, "<r id='%d'>\n", id)
	for i := range records {
		if i == bad {
			xml = fmt.Appendf(xml, "<a id='%d'><n>bad</n></a>\n", i)
			continue
		}
		xml = fmt.Appendf(xml, "<a id='%d'><n>%d</n></a>\n", i, i*7)
		fmt.Fprintf(&want, "%d,%d,%d\n", id, i, i*7)
	}
	return append(xml, "</r>"...), want.String()
}

func gzipped(t testing.TB, data []byte) []byte {
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	_, err := w.Write(data)
	must(t, errors.Join(err, w.Close()))
	return buffer.Bytes()
}

func tarred(t testing.TB, members ...[]byte) []byte {
	var buffer bytes.Buffer
	w := tar.NewWriter(&buffer)
	for i, member := range members {
		must(t, w.WriteHeader(&tar.Header{Name: fmt.Sprint("m", i, ".xml"), Size: int64(len(member)), Mode: 0o666}))
		_, err := w.Write(member)
		must(t, err)
	}
	must(t, w.Close())
	return buffer.Bytes()
}

func TestAnyNumberOfJobsGivesTheSameOutcome(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var contents [][]byte
	var want strings.Builder
	var badRecords, badFiles, documents int64
	for id := range 300 {
		records, bad := 1+random.IntN(300), -1
		if id%100 >= 98 {
			records = 45_000 // more than smallDocument
		}
		if id > 150 && random.IntN(10) == 0 {
			bad = random.IntN(records)
		}
		xml, rows := document(id, records, bad)
		cut := id == 299 || id > 150 && random.IntN(10) == 0
		if cut {
			xml = xml[:len(xml)-3]
			badFiles++
		} else {
			want.WriteString(rows)
			documents++
			if bad >= 0 {
				badRecords++
			}
		}
		switch {
		case id%100 == 98 || id%7 == 0:
			xml = gzipped(t, xml)
		case id%11 == 0:
			xml = tarred(t, xml)
		}
		contents = append(contents, xml)
	}
	files := writeFiles(t, contents...)

	for _, withRejects := range []bool{true, false} {
		serial := convertFiles(t, files, 1, withRejects, 0)
		if withRejects {
			s := serial.Stats
			if serial.Rows != want.String() || s.RejectedRecords != badRecords || s.RejectedFiles != badFiles || s.Documents != documents {
				t.Errorf("got %d bytes of rows, error %q and %+v; want %d bytes, %d bad records, %d bad files",
					len(serial.Rows), serial.Err, s, want.Len(), badRecords, badFiles)
			}
			keys := strings.Fields(serial.Keys)
			slices.Sort(keys)
			if distinct := len(slices.Compact(keys)); int64(distinct) != documents {
				t.Errorf("%d distinct keys for %d documents", distinct, documents)
			}
		} else if serial.Err == "" {
			t.Error("the bad files were accepted")
		}
		for _, jobs := range []int{2, 5} {
			if diff := cmp.Diff(serial, convertFiles(t, files, jobs, withRejects, 0)); diff != "" {
				t.Errorf("%d jobs, rejects %t (-serial +parallel):\n%.2000s", jobs, withRejects, diff)
			}
		}
	}
}

func TestBrokenArchiveIsOneRejectAndGivesNoRows(t *testing.T) {
	good, rows := document(1, 2, -1)
	member, _ := document(2, 50, 1)
	archive := tarred(t, member, member, member)
	for _, cut := range []int{len(archive) / 2, len(archive) - 1024 - 600} {
		files := writeFiles(t, good, archive[:cut], good)
		for _, jobs := range []int{1, 3} {
			got := convertFiles(t, files, jobs, true, 0)
			if got.Rows != rows+rows || strings.Count(got.Rejects, "\n") != 1 || got.Stats.RejectedFiles != 1 || got.Stats.Documents != 2 {
				t.Errorf("cut at %d, %d jobs: %+v", cut, jobs, got)
			}
			if alone := convertFiles(t, files[1:2], jobs, true, 0); alone.Err == "" {
				t.Errorf("cut at %d, %d jobs: the archive alone is no error", cut, jobs)
			}
		}
	}
}

func TestFailedMemberLeavesTheOthers(t *testing.T) {
	good, rows := document(1, 2, -1)
	got := convertFiles(t, writeFiles(t, tarred(t, good[:40], good)), 2, true, 0)
	if got.Rows != rows || !strings.Contains(got.Rejects, "m0.xml") || got.Stats.RejectedFiles != 1 {
		t.Errorf("%+v", got)
	}
}

func TestLimitHoldsForEachTable(t *testing.T) {
	xml, rows := document(1, 2, -1)
	files := writeFiles(t, xml, tarred(t, xml, xml, xml), []byte("never read"))
	for _, withRejects := range []bool{false, true} {
		got := convertFiles(t, files, 4, withRejects, 3)
		if got.Err != "" || got.Rows != rows+"1,0,0\n" || strings.Count(got.Keys, "\n") != 3 || got.Rejects != "" {
			t.Errorf("rejects %t: %+v", withRejects, got)
		}
	}
}

// rowsFunc is a table that calls itself for each write.
type rowsFunc func() error

func (rowsFunc) NewEncoder() output.Encoder { return output.Packer{} }
func (f rowsFunc) Write([]byte) error       { return f() }

func TestFailedWriteOrCancellingIsNoReject(t *testing.T) {
	xml, _ := document(1, 2000, -1)
	files := writeFiles(t, slices.Repeat([][]byte{xml}, 100)...)
	for _, want := range []error{errors.New("disk full"), context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		job := newJob(t, &strings.Builder{}, &strings.Builder{})
		job.Jobs = 3
		job.Reject = func(r Reject) error { return fmt.Errorf("rejected: %s", r.Reason) }
		writes := 0
		job.Tables[0].Rows = rowsFunc(func() error {
			if writes++; writes < 10 {
				return nil
			}
			if !errors.Is(want, context.Canceled) {
				return want
			}
			cancel()
			return nil
		})
		if _, err := job.Files(ctx, files); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		cancel()
	}
}

func TestNearestPaths(t *testing.T) {
	seen := []string{"/r", "/r/a", "/r/a/@id", "/r/a/Quantity", "/r/a/box", "/r/a/box/price", "/r/b", "/r/b/Quantity"}
	for wanted, want := range map[string]string{
		"/r/a/Quantty":  "/r/a/Quantity /r/b/Quantity",
		"/r/a/id":       "/r/a/@id",
		"/r/a/price":    "/r/a/box/price",
		"//PRICE":       "/r/a/box/price",
		"/r/b/nothing":  "/r/b/Quantity",
		"/r/b/x/y/else": "/r/b/Quantity",
		"/r/*/Quantity": "",
		"/r//price":     "",
		"//a/@*":        "",
	} {
		if got := strings.Join(NearestPaths([]string{wanted}, seen), " "); got != want {
			t.Errorf("%s: got %q, want %q", wanted, got, want)
		}
	}
}
