package engine

import (
	"strings"
	"testing"
)

// A result that is remembered for a node of one block must not serve its copy in a later one.
func TestMemosOutliveNoBlock(t *testing.T) {
	document := `<r><h><b k="1">one</b><b k="2">two</b><c/></h>` + strings.Repeat(`<i k="1"/><i k="2"/>`, 200) + "</r>"
	for _, column := range []string{
		"preceding-sibling::h[1]/c/string(../b[@k >= current()/@k][1])",
		"preceding-sibling::h[1]/c/string(../b[@k = current()/@k])",
		"preceding-sibling::h[1]/string(b[@k = current()/@k])",
	} {
		plan := mustCompile(t, tableOf("/r/i", column))
		for size := 64; size < 400; size += 16 {
			got := transcribe(plan.NewRunner(Options{Jobs: 1, BlockSize: size}), seekable(document))
			if rows := strings.Join(got.tables[0].rows, " "); rows != strings.TrimSpace(strings.Repeat("one two ", 200)) {
				t.Fatalf("%s, in blocks of %d: %v\n%s", column, size, got.err, rows)
			}
		}
	}
}
