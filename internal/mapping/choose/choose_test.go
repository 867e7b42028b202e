package choose

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/catalog"
)

const (
	feed   = `<rss version="2.0"><channel><item><title>A</title><link>a</link></item></channel></rss>`
	orders = `<Orders><Order id="1"/><Order id="2"/></Orders>`
	// export passes the test for RSS, but its substance is in fields of its own.
	export = `<rss version="2.0" xmlns:x="urn:x"><channel><item><title>A</title>
		<x:key>1</x:key><x:state>open</x:state><x:owner>Ada</x:owner><x:due>May</x:due></item></channel></rss>`
	ordersMap = "detect = '/Orders'\n[loops.orders]\neach = '/Orders/Order'\ncolumns.id = '@id'\n"
)

// saved writes pairs of a name and a text into a new folder.
func saved(t *testing.T, pairs ...string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	for pair := range slices.Chunk(pairs, 2) {
		if err := os.WriteFile(filepath.Join(folder, pair[0]), []byte(pair[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func filesOf(t *testing.T, pairs ...string) []input.File {
	t.Helper()
	folder := saved(t, pairs...)
	var paths []string
	for pair := range slices.Chunk(pairs, 2) {
		paths = append(paths, filepath.Join(folder, pair[0]))
	}
	files, err := input.Expand(paths, input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for i := range files {
			files[i].Close()
		}
	})
	return files
}

func chooserWith(t *testing.T, teamMaps ...string) *Chooser {
	t.Helper()
	team, err := catalog.InFolder(saved(t, teamMaps...))
	if err != nil {
		t.Fatal(err)
	}
	detector, err := catalog.New(team).NewDetector()
	if err != nil {
		t.Fatal(err)
	}
	return &Chooser{Detector: detector}
}

func chosen(t *testing.T, c *Chooser, files []input.File) *Choice {
	t.Helper()
	choice, err := c.Choose(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	return choice
}

// admitted returns what the choice says of each document.
func admitted(t *testing.T, choice *Choice, files []input.File) (errs []error) {
	t.Helper()
	for _, file := range files {
		for d, err := range file.Documents(input.Options{}) {
			if err != nil {
				t.Fatal(err)
			}
			errs = append(errs, choice.Admit(&d))
		}
	}
	return errs
}

func nameOf(entry *catalog.Entry) string {
	if entry == nil {
		return ""
	}
	return entry.Name
}

func TestAReadyMapIsTakenOnlyIfItReadsTheRecords(t *testing.T) {
	for _, c := range []struct{ document, entry, declined string }{{feed, "rss", ""}, {export, "", "rss"}, {orders, "", ""}} {
		choice := chosen(t, chooserWith(t), filesOf(t, "in.xml", c.document))
		if nameOf(choice.Entry) != c.entry || nameOf(choice.Declined) != c.declined || len(choice.Map.Tables) == 0 {
			t.Errorf("%s: chose %v and declined %v", c.document, choice.Entry, choice.Declined)
		}
	}
}

func TestWithoutADetectorTheMapIsInferred(t *testing.T) {
	if choice := chosen(t, &Chooser{}, filesOf(t, "in.xml", feed)); choice.Entry != nil {
		t.Errorf("chose %v", choice.Entry)
	}
}

func TestATeamsMapMayReadLittleAndIsToldWhatItLeaves(t *testing.T) {
	c := chooserWith(t, "orders.toml", ordersMap)
	var unread []string
	c.Unread = func(u Unread) { unread = append(unread, u.Paths...) }
	const wide = `<Orders><Order id="1"><A>1</A><B>2</B><C>3</C></Order></Orders>`
	files := filesOf(t, "a.xml", wide, "b.xml", wide)
	choice := chosen(t, c, files)
	if err := errors.Join(admitted(t, choice, files)...); err != nil || nameOf(choice.Entry) != "orders" {
		t.Fatalf("chose %v: %v", choice.Entry, err)
	}
	if want := []string{"/Orders/Order/A", "/Orders/Order/B", "/Orders/Order/C"}; !slices.Equal(unread, want) {
		t.Errorf("told of %v, want %v once", unread, want)
	}
}

func TestMapsThatFitEquallyTie(t *testing.T) {
	_, err := chooserWith(t, "a.toml", ordersMap, "b.toml", ordersMap).Choose(t.Context(), filesOf(t, "in.xml", orders))
	if _, ok := errors.AsType[TieError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestLaterDocumentsOfAnotherFormatAreRefused(t *testing.T) {
	files := filesOf(t, "a.xml", feed, "b.xml", feed, "c.xml", orders, "d.xml", export)
	errs := admitted(t, chosen(t, chooserWith(t), files), files)
	if errs[0] != nil || errs[1] != nil || errs[2] == nil {
		t.Errorf("got %v", errs)
	}
	if _, ok := errors.AsType[*MisfitError](errs[3]); !ok {
		t.Errorf("the export gave %v", errs[3])
	}

	_, err := chooserWith(t).Choose(t.Context(), filesOf(t, "a.xml", orders, "b.xml", "<Staff/>"))
	if err == nil || !strings.Contains(err.Error(), "<Staff>") {
		t.Errorf("two roots gave %v", err)
	}
}

func TestASkippedDocumentAddsNoColumn(t *testing.T) {
	files := filesOf(t, "a.xml", `<Orders><Order stray="1"/><Order>`, "b.xml", orders)
	if _, err := (&Chooser{}).Choose(t.Context(), files); !isFault(err) {
		t.Errorf("without skipping: %v", err)
	}
	choice := chosen(t, &Chooser{SkipFaulty: true}, files)
	if columns := choice.Map.Tables[0].Columns; len(columns) != 1 {
		t.Errorf("inferred %+v", columns)
	}
	if errs := admitted(t, choice, files); !isFault(errs[0]) || errs[1] != nil {
		t.Errorf("got %v", errs)
	}
}

func TestCSVIsMappedByItsHeader(t *testing.T) {
	files := filesOf(t, "a.csv", "id,Full name\n1,Ada\n", "b.csv", "id,other\n2,x\n")
	choice := chosen(t, chooserWith(t), files)
	if columns := choice.Map.Tables[0].Columns; len(columns) != 2 || columns[1].Name != "Full name" {
		t.Errorf("got %+v", columns)
	}
	if errs := admitted(t, choice, files); errs[0] != nil || !isFault(errs[1]) {
		t.Errorf("got %v", errs)
	}
}
