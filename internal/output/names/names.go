// Package names keeps the names of files and sheets apart.
package names

import (
	"fmt"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Set hands out names for files or sheets that stay distinct where case and
// the composition of accents are ignored.
type Set struct {
	// Fit shortens base so that it is a valid name with suffix after it.
	Fit func(base, suffix string) string
	// Suffix is the format of the number that tells equal names apart.
	Suffix string

	taken map[string]bool
}

// Claim returns base, or base with the lowest number that makes it new.
func (n *Set) Claim(base string) string {
	if n.taken == nil {
		n.taken = map[string]bool{}
	}
	for number, suffix := 2, ""; ; number++ {
		name := n.Fit(base, suffix) + suffix
		if key := norm.NFD.String(cases.Fold().String(name)); !n.taken[key] {
			n.taken[key] = true
			return name
		}
		suffix = fmt.Sprintf(n.Suffix, number)
	}
}
