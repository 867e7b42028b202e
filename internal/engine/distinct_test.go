package engine

import (
	"slices"
	"strings"
	"testing"
)

func TestDistinctValuesHoldsOnlyItsValues(t *testing.T) {
	document := "<r>" + strings.Repeat(`<a k="x1"/><a k="y2"/><a k="x3"/>`, 3000) + "</r>"
	plan := mustCompile(t, tableOf("/r",
		"string-join(distinct-values(a/@k), ' ')", "string-join(distinct-values(a/substring(@k, 1, 1)), ' ')"))
	got := transcribe(plan.NewRunner(Options{BlockSize: 512, MaxMemory: 32 << 10}), seekable(document))
	if got.err != nil || !slices.Equal(got.tables[0].rows, []string{"x1 y2 x3|x y"}) {
		t.Error(got)
	}
}
