package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAJoinHoldsOnlyWhatItReads(t *testing.T) {
	const size, bytesEach = 5000, 90
	var masters, details strings.Builder
	var want []string
	for i := range size {
		name := fmt.Sprint("Name ", i)
		if i == size/2 {
			name = strings.Repeat("too long to pack", 600)
		}
		fmt.Fprintf(&masters, `<c id="c%d" unread="%[1]d"><n>%s</n><city>Unread %[1]d</city></c>`, i, name)
		fmt.Fprintf(&details, `<o c="c%d"/>`, i)
		want = append(want, fmt.Sprintf("%s|c%d", name, i))
	}
	plan := mustCompile(t, tableOf("/r/o", "/r/c[@id = current()/@c]/n", "/r/c[@id = current()/@c]/@id"))
	for _, content := range []string{masters.String() + details.String(), details.String() + masters.String()} {
		document := "<r>" + content + "</r>"
		for _, jobs := range []int{1, 4} {
			options := Options{Jobs: jobs, BlockSize: 4 << 10, MaxMemory: size * bytesEach}
			got := transcribe(plan.NewRunner(options), seekable(document))
			if got.err != nil || !slices.Equal(got.tables[0].rows, want) {
				t.Errorf("%d jobs: %d rows, which are not the right ones: %v", jobs, len(got.tables[0].rows), got.err)
			}
		}
		// The packed records would fit this, but not with their index.
		options := Options{BlockSize: 4 << 10, MaxMemory: size * bytesEach * 2 / 3}
		got := transcribe(plan.NewRunner(options), seekable(document))
		if got.err == nil || !strings.Contains(got.err.Error(), "holds every") {
			t.Errorf("past the limit: got %v", got.err)
		}
	}
}
