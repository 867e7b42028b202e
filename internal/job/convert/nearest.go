package convert

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

const (
	// maxNearest keeps a warning on one line.
	maxNearest = 3
	// maxComparedPath bounds a quadratic comparison. The longest paths of real
	// formats (ISO 20022, Cross Industry Invoice) have some 350 characters.
	maxComparedPath = 1000
)

// NearestPaths returns the seen paths most like those wanted ones that were
// not seen. A wanted path may hold * and //.
func NearestPaths(wanted, seen []string) []string {
	var nearest []string
	for _, path := range wanted {
		if slices.ContainsFunc(seen, pathMatcher(path)) {
			continue
		}
		candidates := namesakes(path, seen)
		if len(candidates) == 0 {
			candidates = alternatives(path, seen)
		}
		for _, candidate := range byDistance(path, candidates) {
			if len(nearest) < maxNearest && !slices.Contains(nearest, candidate) {
				nearest = append(nearest, candidate)
			}
		}
	}
	return nearest
}

// pathMatcher returns a test for the paths that path stands for.
func pathMatcher(path string) func(string) bool {
	if !strings.Contains(path, "*") && !strings.Contains(path, "//") {
		return func(other string) bool { return other == path }
	}
	return pathPattern(path, "").MatchString
}

// pathPattern matches the paths that path stands for, followed by the pattern tail.
func pathPattern(path, tail string) *regexp.Regexp {
	pattern := strings.NewReplacer("//", "/(?:[^/]+/)*", `@\*`, "@[^/]+", `\*`, "[^/@]+").Replace(regexp.QuoteMeta(path))
	return regexp.MustCompile("^" + pattern + tail + "$")
}

func lastName(path string) string {
	return strings.TrimPrefix(path[strings.LastIndexByte(path, '/')+1:], "@")
}

// namesakes are the paths that end in the wanted name, or in a slip of it.
func namesakes(path string, seen []string) []string {
	return slices.DeleteFunc(slices.Clone(seen), func(candidate string) bool {
		_, near := suggest.Nearest(lastName(path), []string{lastName(candidate)})
		return !near
	})
}

// alternatives are what the documents offer at the step where path leaves them.
func alternatives(path string, seen []string) []string {
	for at := strings.LastIndexByte(path, '/'); at >= 0; at = strings.LastIndexByte(path[:at], '/') {
		child := pathPattern(path[:at+1], "[^/]+")
		if found := slices.DeleteFunc(slices.Clone(seen), func(s string) bool { return !child.MatchString(s) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

func byDistance(path string, candidates []string) []string {
	end := func(s string) string { return strings.ToLower(s[max(0, len(s)-maxComparedPath):]) }
	distances := make(map[string]int, len(candidates))
	for _, candidate := range candidates {
		distances[candidate] = levenshtein.ComputeDistance(end(path), end(candidate))
	}
	slices.SortStableFunc(candidates, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return candidates
}
