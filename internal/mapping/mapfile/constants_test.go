package mapfile

import (
	"errors"
	"strings"
	"testing"
)

// problemsAfter compiles a map whose loop "rows" goes on with the given lines.
func problemsAfter(lines string) []Problem {
	const start = "[loops.outer]\neach = '/r'\n[loops.rows]\neach = '/r/a'\n"
	m, err := Parse("m.toml", []byte(start+lines+"\n"), nil)
	if err == nil {
		_, err = m.Compile(nil)
	}
	if faults, ok := errors.AsType[*Error](err); ok {
		return faults.Problems
	}
	return nil
}

func TestConstantsWithoutQuotesShowTheirFix(t *testing.T) {
	// The marks stand where quotes are missing.
	lines := []string{
		`columns.a = "a[Day > «2026-03-01»]"`, `columns.a = "«2026-03-01» <= Day and b"`, `columns.a = "Code = «007»"`,
		`columns.a = "Month > «2026-03»"`, `columns.a = "Phone != «555-1234»"`, `columns.a = "At < «12:30»"`,
		`columns.a = "concat('1-2-3', «1.10»)"`, `columns.a = "coalesce(b, «00»)"`, `columns.a = "if (b) then «01» else 2"`,
		`columns.a = "format-number(b, «0.00»)"`, `columns.a = "Day = «1 March 2026»"`,
		`columns = { a = "b", c = { value = "«2026-03-01»", type = "date" } }`,
		"stash.s = \"«007»\"\ncolumns.a = 'b'", "stash.s = \"«1.10»\"\nstash.t = '$s'\ncolumns.a = '$t'",
		"where = \"Day > «01/03/2026»\"\ncolumns.a = 'b'", "assert.x = \"Day > «2026-3-1»\"\ncolumns.a = 'b'",
	}
	for _, constant := range []string{
		"2026-03-01", "1-3-2026", "2026 - 03 - 01", "2026-03", "01/03/2026", "2026/03/01", "03/2026", "1.3.2026",
		"1-Mar-2026", "2026-Mar-01", "1 Mar 2026", "March 1, 2026", "2026-Q1", "2026-03-01T09:30:00+01:00",
		"2026-03-01 09:30", "09:30", "9:30 pm", "007", "-007", "00.5", "555-1234", "1-800-555-1234", "+44 20 7946 0000",
		"(555) 123-4567", "12-AB-34", "007-X", "12AB", "1.10", "1.0", "1e5", "1.2.3", "1,50",
	} {
		lines = append(lines, `columns.a = "«`+constant+`»"`)
	}
	for _, marked := range lines {
		mended := strings.NewReplacer("«", "'", "»", "'").Replace(marked)
		want, _, _ := strings.Cut(mended, "\n")
		got := problemsAfter(strings.NewReplacer("«", "", "»", "").Replace(marked))
		if len(got) != 1 || got[0].Fix != want {
			t.Errorf("%s: got %v", marked, got)
		}
		if got := problemsAfter(mended); got != nil {
			t.Errorf("%s: got %v", mended, got)
		}
	}
	if got := problemsAfter(`columns.a = '007'`); len(got) != 1 || got[0].Fix != `columns.a = '"007"'` {
		t.Errorf("in single quotes: got %v", got)
	}
}

func TestNumbersAndArithmeticNeedNoQuotes(t *testing.T) {
	for _, value := range []string{
		"1", "0", "-1", "100", "0.5", ".5", "60 * 60", "10 - 3", "12345678901234567890123", "1-Discount", "b[last()-1]",
		"Price * 1.10", "Price * (100-15) div 100", "Qty*2-1", "Price div 1e6", "Price = 1.50", "Month = 01", "Hour < 09",
		"coalesce(Tax, 0.00)", "if (b) then 0.20 else 0.05", "substring(b, 5-1)", "round(1.50)", "b-2026-03-01",
		"@x007", "concat('007', 7)", "1-0.25", "100-Dec",
	} {
		if got := problemsAfter(`columns.a = "` + value + `"`); got != nil {
			t.Errorf("%s: got %v", value, got)
		}
	}
	for _, lines := range []string{
		"stash.rate = '0.20'\ncolumns.a = 'Price * $rate'", "columns.a = { value = '1.10', type = 'decimal' }",
	} {
		if got := problemsAfter(lines); got != nil {
			t.Errorf("%s: got %v", lines, got)
		}
	}
}

func TestLoopKeysAmongColumns(t *testing.T) {
	const columns = "[loops.rows.columns]\nId = '@id'\n"
	for line, want := range map[string]string{
		`where = "@id > 1"`: "", `where = "not(b)"`: "", `in = "outer"`: "", `optional = true`: "",
		`stash.s = "@id"`: "", `warn = { low = "b > 1" }`: "", `assert."is there" = "b"`: "",
		`optional = "true"`: "optional = true", `assert = "b > 1"`: `assert.LABEL = "b > 1"`,
	} {
		if want == "" {
			want = line
		}
		if got := problemsAfter(columns + line); len(got) != 1 || got[0].Fix != want+"  # under [loops.rows]" {
			t.Errorf("%s: got %v", line, got)
		}
	}
	got := problemsAfter(columns + "[loops.more.columns]\neach = '/r/b'\nb = '.'")
	if len(got) != 1 || got[0].Fix != "each = '/r/b'  # under [loops.more]" {
		t.Errorf("each: got %v", got)
	}
	for _, line := range []string{
		`where = "Where"`, `where = "child::where"`, `where = { value = "@id > 1" }`, `in = "in"`, `in = "@in"`,
		`each = "Each"`, `optional = "@optional"`, `stash = "stash"`, `warn = "Warn"`, `assert.value = "b"`,
	} {
		if got := problemsAfter(columns + line); got != nil {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
