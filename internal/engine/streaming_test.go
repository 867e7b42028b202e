package engine

import (
	"flag"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	seeds     = flag.Uint64("seeds", 600, "how many random maps and documents each property test draws")
	firstSeed = flag.Uint64("first-seed", 0, "the first of them")
)

// forSeeds runs a property on random maps and documents, and stops at the first that breaks it.
func forSeeds(t *testing.T, property func(g *generator, plan *Plan, document string) (fault string)) {
	t.Helper()
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g := newGenerator(seed)
		g.damages, g.blemishes = g.oneIn(5), g.oneIn(3)
		g.salvages = g.oneIn(4)
		plan, document := g.plan(), g.file()
		if g.oneIn(4) {
			plan = g.refusingUnread(plan)
		}
		if fault := property(g, plan, document); fault != "" {
			top := &plan.spec.Document
			t.Fatalf("seed %d\n%signore=%v\n%q\n%s", seed, describeLoop(top, ""), top.Ignore, document, fault)
		}
	}
}

func TestBlocksGiveTheRowsOfTheWholeDocument(t *testing.T) {
	rows := 0
	forSeeds(t, func(g *generator, plan *Plan, document string) string {
		whole := transcribe(plan.NewRunner(Options{Rejects: true, Salvage: g.salvages}), seekable(document))
		for _, size := range []int{0, 8 + g.IntN(24), 32 + g.IntN(300)} {
			got := transcribe(plan.NewRunner(Options{
				Rejects: true, Salvage: g.salvages, Jobs: 1, BlockSize: size, SpecializeAfter: int32(g.IntN(3)),
			}), seekable(document))
			switch {
			case whole.err != nil && got.err != nil && got.err.Error() == whole.err.Error():
			case got.String() != whole.String():
				return fmt.Sprintf("blocks of %d:\n%s", size, cmp.Diff(whole.String(), got.String()))
			case !cmp.Equal(whole.stats, got.stats):
				return fmt.Sprintf("blocks of %d:\n%s", size, cmp.Diff(whole.stats, got.stats))
			}
		}
		for _, l := range whole.stats.Loops {
			if rows += int(l.Rows); l.Read != l.Kept+l.Filtered+l.Rejected && whole.err == nil {
				return fmt.Sprintf("the counts do not add up: %+v", l)
			}
		}
		return ""
	})
	if rows < int(*seeds) {
		t.Errorf("only %d rows were compared", rows)
	}
}

func TestJobsChangeNothing(t *testing.T) {
	forSeeds(t, func(g *generator, plan *Plan, document string) string {
		options := Options{Rejects: g.oneIn(2), Salvage: g.salvages, Jobs: 1, BlockSize: 8 + g.IntN(120)}
		serial := transcribe(plan.NewRunner(options), seekable(document))
		options.Jobs, options.SpecializeAfter = 2+g.IntN(3), int32(g.IntN(3))
		runner := plan.NewRunner(options)
		for _, in := range []Input{seekable(document), piped(document)} {
			if got := transcribe(runner, in); got.String() != serial.String() || !cmp.Equal(serial.stats, got.stats) {
				return fmt.Sprintf("%+v:\n%s%s", options, cmp.Diff(serial.String(), got.String()), cmp.Diff(serial.stats, got.stats))
			}
		}
		return ""
	})
}
