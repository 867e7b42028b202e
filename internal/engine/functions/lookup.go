package functions

import (
	"fmt"
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

func (l *Library) unknownLookup(name string) error {
	return fmt.Errorf("there is no [lookups.%s]%s", name, suggest.Hint(name, slices.Sorted(maps.Keys(l.lookups))))
}

func (l *Library) checkLookup(e *ir.Expr) (int, error) {
	if _, known := l.lookups[e.Args[0].Text]; e.Args[0].Op == ir.OpText && !known {
		return 0, l.unknownLookup(e.Args[0].Text)
	}
	return 0, nil
}

func (l *Library) lookup(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	name, key := c.Text(e.Args[0]), c.Text(e.Args[1])
	if table, known := l.lookups[e.Args[0].Text]; known && e.Args[0].Op == ir.OpText && len(table) <= maxCodes {
		return lookupCode(table, key)
	}
	slot := eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		table, known := l.lookups[string(name(m, at))]
		if !known {
			m.Succeeds(l.unknownLookup(string(name(m, at))))
		}
		text := key(m, at)
		if value, found := table[string(text)]; found && text != nil {
			return m.Keep(slot, append(m.Buffers[slot][:0], value...))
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

// isSameCode compares one-byte codes inline, which saves a call to the runtime.
func isSameCode(a, b []byte) bool {
	if len(a) == 1 && len(b) == 1 {
		return a[0] == b[0]
	}
	return string(a) == string(b)
}

//go:noinline
func lookupCode(table map[string]string, key eval.TextFunc) eval.TextFunc {
	var buckets [maxCodes][]code
	for k, value := range table {
		codes := &buckets[bucketOf([]byte(k))]
		*codes = append(*codes, code{[]byte(k), eval.NonNil([]byte(value))})
	}
	return func(m *eval.Machine, at eval.Node) []byte {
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
