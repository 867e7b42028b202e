package mapper_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
)

func mapWithColumn(t *testing.T, column string) *mapper.Map {
	t.Helper()
	m, err := mapper.Parse("m.toml", "[loops.rows]\neach = '/r/p/a'\ncolumns.n = '@n'\ncolumns.v = "+column)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Enough records of one form reach the engine's short cuts, which must check limits too.
func TestLimitsHoldInLongRuns(t *testing.T) {
	for _, c := range []struct{ format, column, good, bad string }{
		{"csv", "{ value = 'v', type = 'decimal(4,2)' }", "1.25", "1.255"},
		{"csv", "{ value = 'v * 2', type = 'decimal(4,2)' }", "1.25", "50"},
		{"parquet", "{ value = 'v', type = 'integer' }", "7", "9223372036854775808"},
		{"parquet", "{ value = 'v', type = 'date', required = true }", "2026-03-01", "2026-03-01+01:00"},
		{"xlsx", "'v'", "x", strings.Repeat("x", 40_000)},
	} {
		const records, every = 20_000, 3001
		var document strings.Builder
		var want, got []int
		for line := 1; line <= records; line++ {
			value := c.good
			if line%every == 0 {
				value, want = c.bad, append(want, line)
			}
			fmt.Fprintf(&document, "<a n='%d'><v>%s</v></a>\n", line, value)
		}
		options := mapper.Options{Reject: func(e *mapper.RecordError) error {
			if got = append(got, e.Line); e.Field != "v" {
				return e
			}
			return nil
		}}
		in := strings.NewReader("<r><p>" + document.String() + "</p></r>")
		stats, err := mapWithColumn(t, c.column).Convert(t.Context(), io.Discard, in, mapper.Format{Name: c.format}, options)
		if err != nil || !slices.Equal(got, want) || stats.Rows != int64(records-len(want)) {
			t.Errorf("%s, %s: %d rows, rejected %v, want %v; %v", c.format, c.column, stats.Rows, got, want, err)
		}
	}
}

func TestRowsKeepToDeclaredDigits(t *testing.T) {
	m := mapWithColumn(t, "{ value = '../@v', type = 'decimal(18, 2)' }")
	if got := m.Tables()[0].Columns[1].Type; got != "decimal(18,2)" {
		t.Errorf("the type is %s", got)
	}
	var last error
	for _, err := range m.Rows(t.Context(), strings.NewReader(`<r><p v="1.005"><a/></p></r>`), mapper.Options{}) {
		last = err
	}
	if bad, ok := errors.AsType[*mapper.RecordError](last); !ok || bad.Field != "v" {
		t.Errorf("got %v", last)
	}
}

func TestFormatForExcel(t *testing.T) {
	var out bytes.Buffer
	in := strings.NewReader(`<r><p><a n="-5">@kim</a></p></r>`)
	_, err := mapWithColumn(t, "'.'").Convert(t.Context(), &out, in, mapper.Format{Excel: true}, mapper.Options{})
	if want := "\uFEFFn,v\r\n-5,'@kim\r\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", &out, err, want)
	}
}
