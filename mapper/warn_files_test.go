package mapper_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
)

func TestWarnNamesMembersWithoutRows(t *testing.T) {
	const text = `main = "rows"
loops.rows = { each = "/r/i", columns.a = "." }
loops.others = { each = "/r/o", columns.a = "." }
`
	m, err := mapper.Parse("map", text)
	if err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("<x>1</x>", 200_000) // too long to be kept in memory
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, member := range [][2]string{
		{"row.xml", "<r><i>1</i></r>"},
		{"stray.xml", "<r><x>1</x></r>"},
		{"early.xml", "<r><o>1</o>" + long + "</r>"},
		{"long.xml", "<r>" + long + "</r>"},
		{"row.dat", "<r><i>1</i></r>"},
	} {
		file, err := w.Create(member[0])
		if err == nil {
			_, err = io.WriteString(file, member[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}

	var got []string
	o := mapper.Options{Name: "a.zip", Warn: func(message string) { got = append(got, message) }}
	if _, err := m.Convert(t.Context(), io.Discard, &archive, mapper.Format{}, o); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"a.zip/stray.xml holds values, but gave no row in any table of the map",
		"a.zip/long.xml gave no row in the tables that were written",
		"passed over 1 file that is not named as an input: a.zip/row.dat",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
