// Package suggest finds the valid name that a mistyped one was probably meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate closest to name, ignoring case, or false if
// none is plausibly close. Ties go to the first.
func Nearest(name string, candidates []string) (string, bool) {
	typed := strings.ToLower(name)
	best, bestEdits, found := "", 0, false
	for _, candidate := range candidates {
		edits, plausible := distance(typed, strings.ToLower(candidate))
		if plausible && (!found || edits < bestEdits) {
			best, bestEdits, found = candidate, edits, true
		}
	}
	return best, found
}

// Hint returns `; did you mean "x"?` for the end of a message, or "" if no candidate is close.
func Hint(name string, candidates []string) string {
	nearest, ok := Nearest(name, candidates)
	if !ok {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}

// distance counts the edits from typed to candidate. About one edit in three
// characters is plausible, and so is a name cut short, as "int" for "integer".
func distance(typed, candidate string) (edits int, plausible bool) {
	a, b := utf8.RuneCountInString(typed), utf8.RuneCountInString(candidate)
	if a >= 3 && strings.HasPrefix(candidate, typed) {
		return b - a, true
	}
	allowed := (max(a, b) + 1) / 3
	if max(a-b, b-a) > allowed {
		return 0, false
	}
	edits = levenshtein.ComputeDistance(typed, candidate)
	if edits == 2 && sameLetters(typed, candidate) {
		edits = 1 // Swapping two letters is one slip.
	}
	return edits, edits <= allowed
}

func sameLetters(a, b string) bool {
	x, y := []rune(a), []rune(b)
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}
