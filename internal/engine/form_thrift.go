package engine

// throttle keeps specializing from costing more than it saves. To specialize a row takes
// as long as to build about a hundred, and to look in vain for a layout adds a fifth to a plain one.
type throttle struct {
	specializeAfter int32 // sightings of a layout in one round
	credit      int   // in misses
	// A round is missesPerRound records without a specialized row.
	hits, misses, poorRounds int
	rest                     int // records for which no layout is sought
}

const (
	defaultSpecializeAfter = 32
	missesPerRound     = 2048
	missesPerSpecializing = 1024
	freeSpecializings     = 48
	// maxRest is in rounds, and lets a file that changes its ways be noticed within a few megabytes.
	maxRest = 64
)

// newThrottle rests at first, which spares a small document all of it.
func newThrottle(specializeAfter int32) throttle {
	return throttle{specializeAfter: specializeAfter, credit: freeSpecializings * missesPerSpecializing, rest: int(specializeAfter) - 1}
}

// rests reports whether to pass over a record.
func (t *throttle) rests() bool {
	if t.rest == 0 {
		return false
	}
	t.rest--
	return true
}

func (t *throttle) maySpecialize() bool {
	if t.credit < missesPerSpecializing {
		return false
	}
	t.credit -= missesPerSpecializing
	return true
}

// miss notes a record without a specialized row, and reports whether that ends a round.
func (t *throttle) miss(of *table) (endsRound bool) {
	if t.credit, t.misses = t.credit+1, t.misses+1; t.misses < missesPerRound {
		return false
	}
	enough := t.misses
	if of.computed != nil {
		enough /= 4 // each hit saves more
	}
	if t.poorRounds++; t.hits >= enough {
		t.poorRounds = 0
	} else if t.poorRounds > 1 { // the first may be spent on finding the layouts
		t.rest = missesPerRound * min(maxRest, 4*t.poorRounds*t.poorRounds)
	}
	t.hits, t.misses = 0, 0
	return true
}
