package engine

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// withIdleLoops adds many loops that match nothing beside each of a loop's own.
func (g *generator) withIdleLoops(l spec.Loop) spec.Loop {
	inner := l.Loops
	l.Loops = nil
	for _, one := range inner {
		for i := range 9 {
			idle := tableOf(fmt.Sprint(g.pick("", "*/", "r/", ".//", ".//", ".//a/"), "idle", i), "@id")
			l.Loops = append(l.Loops, idle)
		}
		l.Loops = append(l.Loops, g.withIdleLoops(one))
	}
	return l
}

func TestLoopsThatMatchNothingChangeNothing(t *testing.T) {
	given := func(plan *Plan, options Options, document string) string {
		got := transcribe(plan.NewRunner(options), seekable(document))
		got.tables = slices.DeleteFunc(got.tables, func(table *tableText) bool { return len(table.rows) == 0 })
		return got.String()
	}
	compared := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds/2; seed++ {
		g := newGenerator(seed)
		plan, document := g.plan(), g.oneDocument(60)
		padded := plan.spec
		padded.Document = g.withIdleLoops(padded.Document)
		wide, faults := Compile(&padded)
		// A loop over values has no nodes to loop over, and an idle loop may accept a wrong root.
		if faults != nil || transcribe(plan.NewRunner(Options{Rejects: true}), seekable(document)).err != nil {
			continue
		}
		compared++
		for _, size := range []int{0, 32 + g.IntN(300)} {
			options := Options{Rejects: true, Jobs: 1 + g.IntN(2), BlockSize: size, SpecializeAfter: int32(g.IntN(3))}
			if diff := cmp.Diff(given(plan, options, document), given(wide, options, document)); diff != "" {
				t.Fatalf("seed %d, %+v\n%s%q\n%s", seed, options, describeLoop(&plan.spec.Document, ""), document, diff)
			}
		}
	}
	if compared < int(*seeds)/4 {
		t.Errorf("only %d maps were compared", compared)
	}
}
