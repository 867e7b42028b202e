package mapper_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
)

const checkedMap = `
[loops.row]
each = "/rows/row"
assert = { "is: \"small\"" = "a < 10" }
[loops.row.columns]
a = "a + 0"
b = "b + 0"
`

// lastError ranges over all rows.
func lastError(t *testing.T, r io.Reader, o mapper.Options) (last error) {
	t.Helper()
	m, err := mapper.Parse("map", checkedMap)
	if err != nil {
		t.Fatal(err)
	}
	for _, last = range m.Rows(t.Context(), r, o) {
	}
	return last
}

func TestFaultsHaveFields(t *testing.T) {
	for _, c := range []struct {
		name, text    string
		kind          mapper.FaultKind
		label, option string
	}{
		{"x.xml", "<rows><row><a>11</a></row></rows>", mapper.FailedAssert, `is: "small"`, ""},
		{"x.xml", "<rows><row><a>1</a><b>x</b></row></rows>", mapper.BadValue, "", ""},
		{"x.xml", "<rows><row><a>&e;</a></row></rows>", mapper.UndeclaredEntity, "e", "DTD"},
		{"x.xml", "<rows><row><a>\xE9</a></row></rows>", mapper.BadEncoding, "", "Encoding"},
		{"x.xml", `<?xml version="1.0" encoding="nope"?><rows/>`, mapper.BadEncoding, "", "Encoding"},
		{"x.xml", "<rows><row></rows>", mapper.IllFormed, "", ""},
		{"x.xml", "<other/>", mapper.WrongRoot, "", ""},
		{"x.xml", "<rows>" + strings.Repeat("<a>", 1<<17), mapper.OverLimit, "", ""},
		{"x.csv", "a,b\n1,2\n1,2\n1,2,3\n", mapper.IllFormed, "", ""},
		{"x.csv", "a,b\n1,\xE9\n", mapper.BadEncoding, "", "Encoding"},
		{"x.csv", "a;b,c;d\n1;2,3;4\n", mapper.IllFormed, "", "Delimiter"},
	} {
		for _, rejects := range []bool{false, true} {
			var got *mapper.RecordError
			o := mapper.Options{Name: c.name}
			if rejects {
				o.Reject = func(e *mapper.RecordError) error { return e }
			}
			err := lastError(t, strings.NewReader(c.text), o)
			if e, ok := errors.AsType[*mapper.DocumentError](err); ok {
				got = e.AsRecord()
			} else if !errors.As(err, &got) {
				t.Fatalf("%.50q: got %v", c.text, err)
			}
			option := ""
			if got.Remedy != nil {
				option = string(got.Remedy.Settings[0].Option)
			}
			if got.Kind != c.kind || got.Label != c.label || option != c.option {
				t.Errorf("%.50q: got %q, %q and %q: %v", c.text, got.Kind, got.Label, option, err)
			}
			if strings.Contains(err.Error(), "Options."+c.option) != (c.option != "") {
				t.Errorf("%.50q: the message should name %q: %v", c.text, c.option, err)
			}
		}
	}
}

type panicker struct{}

func (panicker) Read([]byte) (int, error) { panic("boom") }

// A stream is read on goroutines of the run's own, whether it is plain, compressed or CSV.
func TestPanicInReaderFailsTheRun(t *testing.T) {
	rows := "<rows>" + strings.Repeat("<row><a>1</a></row>", 50_000)
	var compressed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&compressed, gzip.NoCompression)
	if _, err := io.WriteString(zipper, rows); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"empty.xml": "", "plain.xml": rows, "x.xml.gz": compressed.String(),
		"x.csv": "a,b\n" + strings.Repeat("1,2\n", 50_000),
	} {
		err := lastError(t, io.MultiReader(strings.NewReader(text), panicker{}), mapper.Options{Name: name, Jobs: 2})
		_, blamesInput := errors.AsType[*mapper.DocumentError](err)
		if p, ok := errors.AsType[*mapper.PanicError](err); !ok || p.Value != "boom" || blamesInput {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
