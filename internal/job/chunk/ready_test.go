package chunk

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/maps"
)

func sourceFor(t *testing.T, text, table string) Config {
	t.Helper()
	m, err := mapfile.Parse("map.toml", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	s := Config{Job: convert.Job{Map: m}, Size: 1}
	if s.Table, err = m.Table(table); err != nil {
		t.Fatal(err)
	}
	if s.Job.Plan, err = m.Compile(nil); err != nil {
		t.Fatal(err)
	}
	return s
}

// readerAs reads with the given text as if that were the ready map ubl-invoice.
func readerAs(t *testing.T, text, table string) *Reader {
	t.Helper()
	r := NewReader(sourceFor(t, text, table))
	r.identity.readyName = "ubl-invoice"
	r.identity.ready = identifyReady(r.config, r.identity.readyName)
	return r
}

func fileWith(t *testing.T, text string) *os.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in.xml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

// readAll returns the first cell of each row, and the cursor after each chunk.
func readAll(t *testing.T, r *Reader, file *os.File, token string) (ids, cursors []string, err error) {
	t.Helper()
	err = r.Each(t.Context(), file, token, func(c *Chunk) error {
		for i := range c.Len() {
			ids = append(ids, string(c.Row(i)[0]))
		}
		cursors = append(cursors, c.Cursor)
		return nil
	})
	return ids, cursors, err
}

func TestEveryReadyMapIsNamedAndAnEditedOneIsNot(t *testing.T) {
	for _, name := range maps.Names() {
		text, _ := maps.Text(name)
		if got := NewReader(sourceFor(t, text, "")).identity.readyName; got != name {
			t.Errorf("%s is named %q", name, got)
		}
		if got := NewReader(sourceFor(t, text+"\n[loops.more]\neach = '/a'", "")).identity.readyName; got != "" {
			t.Errorf("%s, edited, is named %q", name, got)
		}
	}
}

func TestAMendThatChangesWarningsLosesAndRepeatsNoRow(t *testing.T) {
	const (
		groups = "[loops.g]\neach = '/r/g'\n"
		items  = "[loops.t]\nin = 'g'\neach = 'i'\noptional = true\ncolumns.id = 'concat(../@id, @id)'\n"
		warns  = "warn.a = 'none'\nwarn.b = 'none'\n"
		xml    = "<r><g id='a'><i id='1'/><i id='2'/></g><g id='b'/><g id='c'/><g id='d'><i id='1'/></g>"
	)
	want := []string{"a1", "a2", "b", "c", "d1"}
	texts := []string{groups + items, groups + warns + items, groups + items + warns}
	for _, end := range []string{"</r>", "</wrong>"} {
		file := fileWith(t, xml+end)
		for _, before := range texts {
			_, cursors, _ := readAll(t, readerAs(t, before, ""), file, "")
			if len(cursors) != len(want) {
				t.Fatalf("got %d chunks, want %d", len(cursors), len(want))
			}
			for _, after := range texts {
				for i, token := range cursors {
					got, _, err := readAll(t, readerAs(t, after, ""), file, token)
					if !slices.Equal(got, want[i+1:]) || (err == nil) != (end == "</r>") {
						t.Errorf("from %q to %q after row %d: got %q, %v", before, after, i+1, got, err)
					}
				}
			}
		}
	}
}

// asVersion1 returns a cursor with only what version 1 holds.
func asVersion1(t *testing.T, token string) fileCursor {
	t.Helper()
	c, err := parseCursor(token)
	if err != nil {
		t.Fatal(err)
	}
	c.version, c.ready, c.mark.Warnings = 1, 0, 0
	return c
}

func TestACursorOfVersion1IsCarriedOverOnlyWithItsOptions(t *testing.T) {
	text := version1Map("ubl-invoice")
	file := fileWith(t, "<r>"+strings.Repeat("<Invoice><AccountingSupplierParty/></Invoice>", 2)+"</r>")
	_, cursors, err := readAll(t, readerAs(t, text, "lines"), file, "")
	if err != nil {
		t.Fatal(err)
	}
	mended := text + "\n[loops.more]\neach = '/a'"
	for table, want := range map[string]bool{"lines": true, "invoices": false} {
		r := readerAs(t, mended, table)
		if _, got := r.carryOver(asVersion1(t, cursors[0]), ""); got != want {
			t.Errorf("table %s: got %v, want %v", table, got, want)
		}
		if _, _, err := readAll(t, r, file, cursors[0]); errors.Is(err, ErrCursor) == want {
			t.Errorf("table %s, version 2: got %v", table, err)
		}
	}
}
