package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A request is a path that the user wants pivoted, such as Order/Ref, Ref/@type or Field[Code].
type request struct {
	written string
	steps   []string // local names
	isWhole bool
	label   string // "@name", "name", or "" for the likeliest
}

func localPart(step string) string { return step[strings.IndexByte(step, ':')+1:] }

func parseRequest(path string) *request {
	r := &request{written: path, isWhole: strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//")}
	if before, label, found := strings.Cut(path, "["); found {
		path, r.label = before, strings.TrimSuffix(label, "]")
	} else if before, label, found := strings.Cut(path, "/@"); found {
		path, r.label = before, "@"+label
	}
	for step := range strings.SplitSeq(strings.Trim(path, "/"), "/") {
		r.steps = append(r.steps, localPart(step))
	}
	return r
}

func (r *request) matches(path []string) bool {
	above := len(path) - len(r.steps)
	return above >= 0 && (above == 0 || !r.isWhole) && slices.Equal(path[above:], r.steps)
}

// rank says how well an attribute or child serves as the label.
func (r *request) rank(name *xmlscan.Name, isAttribute bool, usual rank) rank {
	label, wantsAttribute := strings.CutPrefix(r.label, "@")
	switch {
	case label != "" && (wantsAttribute != isAttribute || localPart(label) != name.Local):
		return noLabel
	case label != "" || isAttribute && !isIndexWord(name.Local) && !IsValueWord(name.Local) && name.URI == "":
		return usual + 1
	case usual > noLabel:
		return usual + 1
	}
	return noLabel
}

// check says why a request was not met, given the outlines without and with pivots.
func (r *request) check(plain, pivoted *Element) error {
	exists, isMet := false, false
	visit := func(way []*Element) {
		path := make([]string, len(way))
		for i, e := range way {
			path[i] = e.Local
		}
		last := way[len(way)-1]
		if last.Label != nil && last.Label.Way == InKey {
			path[len(path)-1] = last.Label.By.Local
		}
		if r.matches(path) || last.Label != nil && r.matches(append(path[:len(path)-1], last.Local)) {
			exists, isMet = true, isMet || last.Label != nil
		}
	}
	plain.Walk(visit)
	pivoted.Walk(visit)
	switch {
	case !exists:
		return fmt.Errorf("the input has no element at %q; give plain names, as 'xmlrows inspect' shows them",
			r.written)
	case !isMet:
		return fmt.Errorf("%q cannot become columns: that takes at most %d different names, each once in its element, "+
			"not blank and at most %d bytes long; say where the name is with PATH[@attribute] or PATH[child]",
			r.written, maxLabels, maxSampleBytes)
	}
	return nil
}
