package outline

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

func pathsOf(o *Outline) []Path {
	paths, _ := o.Paths()
	return paths
}

func TestSnapshotsCountOpenElementsAndDisturbNothing(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 2))
		var text strings.Builder
		budget := []int{200, 3 * foldEvery}[seed%2]
		text.WriteString("<r>")
		writeRandom(r, &text, "r", &budget, map[string]counted{})
		text.WriteString("</r>")

		s := newSurvey(xmlscan.Options{BlockSize: 16 + text.Len()/8}, 2)
		var first *Outline
		var firstPaths []Path
		s.AfterBlock = func() {
			snapshot := s.Snapshot().Fold()
			if first == nil {
				first, firstPaths = snapshot, pathsOf(s.Snapshot().Fold())
			}
			inParents := map[*Element]int64{}
			for _, e := range snapshot.Document.Reach() {
				for _, c := range e.Children {
					inParents[c.Element] += c.Total
				}
			}
			for e, total := range inParents {
				if total != e.Count {
					t.Errorf("seed %d: %d of <%s>, but %d in its parents", seed, e.Count, e.Local, total)
				}
			}
		}
		if _, err := s.Add(t.Context(), input.Document{Reader: strings.NewReader(text.String())}); err != nil {
			t.Fatal(err)
		}
		want := pathsOf(surveyed(t, 0, 1, text.String()).Outline())
		if diff := cmp.Diff(want, pathsOf(s.Snapshot().Fold())); diff != "" {
			t.Fatalf("seed %d, the last snapshot (-want +got):\n%s", seed, diff)
		}
		if diff := cmp.Diff(firstPaths, pathsOf(first)); diff != "" {
			t.Fatalf("seed %d, the first snapshot changed:\n%s", seed, diff)
		}
	}
}
