package engine

// thrift keeps tailoring from costing more than it saves. To tailor a row takes
// as long as to build about a hundred, and to look in vain for a form adds a fifth to a plain one.
type thrift struct {
	tailorAfter int32 // sightings of a form in one round
	credit      int   // in misses
	// A round is missesPerRound records without a tailored row.
	hits, misses, poorRounds int
	rest                     int // records for which no form is sought
}

const (
	defaultTailorAfter = 32
	missesPerRound     = 2048
	missesPerTailoring = 1024
	freeTailorings     = 48
	// maxRest is in rounds, and lets a file that changes its ways be noticed within a few megabytes.
	maxRest = 64
)

// newThrift rests at first, which spares a small document all of it.
func newThrift(tailorAfter int32) thrift {
	return thrift{tailorAfter: tailorAfter, credit: freeTailorings * missesPerTailoring, rest: int(tailorAfter) - 1}
}

// rests reports whether to pass over a record.
func (t *thrift) rests() bool {
	if t.rest == 0 {
		return false
	}
	t.rest--
	return true
}

func (t *thrift) mayTailor() bool {
	if t.credit < missesPerTailoring {
		return false
	}
	t.credit -= missesPerTailoring
	return true
}

// miss notes a record without a tailored row, and reports whether that ends a round.
func (t *thrift) miss(of *table) (endsRound bool) {
	if t.credit, t.misses = t.credit+1, t.misses+1; t.misses < missesPerRound {
		return false
	}
	enough := t.misses
	if of.computed != nil {
		enough /= 4 // each hit saves more
	}
	if t.poorRounds++; t.hits >= enough {
		t.poorRounds = 0
	} else if t.poorRounds > 1 { // the first may be spent on finding the forms
		t.rest = missesPerRound * min(maxRest, 4*t.poorRounds*t.poorRounds)
	}
	t.hits, t.misses = 0, 0
	return true
}
