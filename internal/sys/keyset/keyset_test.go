package keyset

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestSetAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	set, want := New(1<<30), map[string]bool{}
	for range 300 {
		mark := set.Mark()
		var added []string
		for range random.IntN(400) {
			key := fmt.Sprint(random.IntN(30_000))
			if random.IntN(500) == 0 {
				key = strings.Repeat("x", pageSize-20+random.IntN(40))
			}
			if isNew, err := set.Add([]byte(key)); err != nil || isNew == want[key] {
				t.Fatalf("Add(%.20q) = %v, %v, and the map has it: %v", key, isNew, err, want[key])
			}
			if !want[key] {
				want[key], added = true, append(added, key)
			}
		}
		if random.IntN(3) == 0 {
			set.Forget(mark)
			for _, key := range added {
				delete(want, key)
			}
		}
		if set.Len() != len(want) {
			t.Fatalf("the set has %d keys, want %d", set.Len(), len(want))
		}
	}
}

func TestFullSetStillKnowsItsKeys(t *testing.T) {
	const limit = 1 << 20
	set := New(limit)
	var err error
	for i := 0; err == nil; i++ {
		_, err = set.Add(fmt.Append(nil, "key-", i))
	}
	if !errors.Is(err, ErrFull) || set.size > limit || set.Len() < limit/40 {
		t.Errorf("%v after %d keys in %d bytes", err, set.Len(), set.size)
	}
	if isNew, err := set.Add([]byte("key-7")); isNew || err != nil {
		t.Errorf("Add of a held key = %v, %v", isNew, err)
	}
}
