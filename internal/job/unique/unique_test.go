package unique

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

func TestSetAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	set, want := NewSet(1<<30), map[string]bool{}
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
	set := NewSet(limit)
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

func TestKeysCompareAsTheirType(t *testing.T) {
	for _, c := range []struct {
		of      xsd.Type
		a, b    string
		areSame bool
	}{
		{xsd.String, "1.0", "1.00", false},
		{xsd.String, "a", "A", false},
		{xsd.Decimal, "1.0", "+01.00", true},
		{xsd.Decimal, "-0.0", ".0", true},
		{xsd.Decimal, "10", "1", false},
		{xsd.Decimal, "-1", "1", false},
		{xsd.Integer, "007", " 7 ", true},
		{xsd.Boolean, "1", "true", true},
		{xsd.Boolean, "0", "true", false},
		{xsd.Date, "2026-03-02Z", "2026-03-02", true},
		{xsd.Date, "1969-12-31", "1970-01-01", false},
		{xsd.DateTime, "2026-03-02T10:00:00.50+01:00", "2026-03-02T09:00:00.5Z", true},
		{xsd.DateTime, "2026-03-02T09:00:00", "2026-03-02T09:00:00Z", true},
		{xsd.DateTime, "2026-03-02T09:00:00.01", "2026-03-02T09:00:00.1", false},
	} {
		a, b := appendValue(nil, c.of, []byte(c.a)), appendValue(nil, c.of, []byte(c.b))
		if (string(a) == string(b)) != c.areSame {
			t.Errorf("as %s, %q gives %q and %q gives %q", c.of.Name(), c.a, a, c.b, b)
		}
	}
}
