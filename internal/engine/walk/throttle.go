package walk

import "github.com/xmlrows/xmlrows/internal/engine/eval"

// throttle keeps specializing from costing more than it saves. Specializing a row takes as long as
// building about a hundred, and a failed search for a layout adds a fifth to the time of a plain row.
type throttle struct {
	specializeAfter int32 // sightings of a layout in one round
	Credit          int   // in misses
	// A round is missesPerRound records without a specialized row.
	hits, misses, poorRounds int
	Rest                     int // records for which no layout is sought
}

const (
	DefaultSpecializeAfter = 32
	missesPerRound         = 2048
	MissesPerSpecializing  = 1024
	freeSpecializings      = 48
	// maxRest is in rounds, and lets a change in a file's layouts be noticed within a few megabytes.
	maxRest = 64
)

// newThrottle starts with a rest, so that a small document never pays for specializing.
func newThrottle(specializeAfter int32) throttle {
	return throttle{
		specializeAfter: specializeAfter, Credit: freeSpecializings * MissesPerSpecializing,
		Rest: int(specializeAfter) - 1,
	}
}

// rests reports whether to pass over a record.
func (t *throttle) rests() bool {
	if t.Rest == 0 {
		return false
	}
	t.Rest--
	return true
}

func (t *throttle) maySpecialize() bool {
	if t.Credit < MissesPerSpecializing {
		return false
	}
	t.Credit -= MissesPerSpecializing
	return true
}

// miss notes a record without a specialized row, and reports whether that ends a round.
func (t *throttle) miss(of *eval.Table) (endsRound bool) {
	t.Credit, t.misses = t.Credit+1, t.misses+1
	if t.misses < missesPerRound {
		return false
	}
	enough := t.misses
	if of.Computed != nil {
		enough /= 4 // each hit saves more
	}
	t.poorRounds++
	if t.hits >= enough {
		t.poorRounds = 0
	} else if t.poorRounds > 1 { // the first may be spent on finding the layouts
		t.Rest = missesPerRound * min(maxRest, 4*t.poorRounds*t.poorRounds)
	}
	t.hits, t.misses = 0, 0
	return true
}
