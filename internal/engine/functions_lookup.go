package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/suggest"
)

func unknownLookup(spec *Spec, name string) error {
	return fmt.Errorf("there is no [lookups.%s]%s", name, suggest.Hint(name, slices.Sorted(maps.Keys(spec.Lookups))))
}

func checkLookup(r *resolver, e *expr) (int, error) {
	if _, known := r.spec.Lookups[e.args[0].text]; e.args[0].op == opText && !known {
		return 0, unknownLookup(r.spec, e.args[0].text)
	}
	return 0, nil
}

func lookup(c *compiler, e *expr) textFunc {
	spec, name, key := c.spec, c.text(e.args[0]), c.text(e.args[1])
	if table, known := spec.Lookups[e.args[0].text]; known && e.args[0].op == opText && len(table) <= maxCodes {
		return lookupCode(table, key)
	}
	slot := claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		table, known := spec.Lookups[string(name(m, at))]
		if !known {
			m.succeeds(unknownLookup(spec, string(name(m, at))))
		}
		text := key(m, at)
		if value, found := table[string(text)]; found && text != nil {
			return m.keep(slot, append(m.buffers[slot][:0], value...))
		}
		return nil
	}
}

// maxCodes is the largest table that is quicker to search by its keys' ends than to hash.
const maxCodes = 32

//go:noinline
func lookupCode(table map[string]string, key textFunc) textFunc {
	type code struct{ key, value []byte }
	var buckets [maxCodes][]code
	bucket := func(key []byte) *[]code {
		if len(key) == 0 {
			return &buckets[0]
		}
		return &buckets[(2*key[0]+key[len(key)-1])%maxCodes]
	}
	for k, value := range table {
		codes := bucket([]byte(k))
		*codes = append(*codes, code{[]byte(k), nonNil([]byte(value))})
	}
	return func(m *machine, at node) []byte {
		if text := key(m, at); text != nil {
			for _, c := range *bucket(text) {
				if string(c.key) == string(text) {
					return c.value
				}
			}
		}
		return nil
	}
}
