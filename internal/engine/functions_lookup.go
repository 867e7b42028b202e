package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

func (l *library) unknownLookup(name string) error {
	return fmt.Errorf("there is no [lookups.%s]%s", name, suggest.Hint(name, slices.Sorted(maps.Keys(l.lookups))))
}

func (l *library) checkLookup(e *expr) (int, error) {
	if _, known := l.lookups[e.args[0].text]; e.args[0].op == opText && !known {
		return 0, l.unknownLookup(e.args[0].text)
	}
	return 0, nil
}

func (l *library) lookup(c *compiler, e *expr) textFunc {
	name, key := c.text(e.args[0]), c.text(e.args[1])
	if table, known := l.lookups[e.args[0].text]; known && e.args[0].op == opText && len(table) <= maxCodes {
		return lookupCode(table, key)
	}
	slot := claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		table, known := l.lookups[string(name(m, at))]
		if !known {
			m.succeeds(l.unknownLookup(string(name(m, at))))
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

type code struct{ key, value []byte }

func bucketOf(key []byte) byte {
	if len(key) == 0 {
		return 0
	}
	return (2*key[0] + key[len(key)-1]) % maxCodes
}

// isSameCode spares the shortest a call.
func isSameCode(a, b []byte) bool {
	if len(a) == 1 && len(b) == 1 {
		return a[0] == b[0]
	}
	return string(a) == string(b)
}

//go:noinline
func lookupCode(table map[string]string, key textFunc) textFunc {
	var buckets [maxCodes][]code
	for k, value := range table {
		codes := &buckets[bucketOf([]byte(k))]
		*codes = append(*codes, code{[]byte(k), nonNil([]byte(value))})
	}
	return func(m *machine, at node) []byte {
		if text := key(m, at); text != nil {
			codes := buckets[bucketOf(text)]
			for i := range codes {
				if c := &codes[i]; isSameCode(c.key, text) {
					return c.value
				}
			}
		}
		return nil
	}
}
