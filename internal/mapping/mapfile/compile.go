package mapfile

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// Compile plans the map, with params in place of the defaults under [params].
// Faults in expressions give an *Error.
func (m *Map) Compile(params map[string]string) (*engine.Plan, error) {
	mapSpec := m.Spec
	mapSpec.Params = maps.Clone(mapSpec.Params)
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if _, declared := mapSpec.Params[name]; !declared {
			return nil, fmt.Errorf("%s has no parameter %q under [params]%s",
				m.Name, name, choices(name, slices.Sorted(maps.Keys(mapSpec.Params))))
		}
		if !utf8.ValidString(params[name]) {
			return nil, fmt.Errorf("the value of parameter %q is not valid UTF-8", name)
		}
		mapSpec.Params[name] = params[name]
	}
	r := &report{}
	plan := m.compile(r, mapSpec)
	if err := r.err(); err != nil {
		return nil, err
	}
	return plan, nil
}

// compile reports the faults of every expression, detect included.
func (m *Map) compile(r *report, mapSpec spec.Spec) *engine.Plan {
	lacksQuotes := m.checkConstants(r)
	plan, faults := engine.Compile(&mapSpec)
	if m.Detect.Text != "" {
		mapSpec.Document = spec.Loop{Asserts: []spec.Named{{Name: "detect", Expr: m.Detect}}}
		_, more := engine.Compile(&mapSpec)
		faults = append(faults, more...)
	}
	for _, fault := range faults {
		if fault.ID == 0 {
			if len(r.problems) == 0 { // otherwise it is about a stand-in
				r.add(m.start, fault.Message)
			}
			continue
		}
		if lacksQuotes[fault.ID] {
			continue
		}
		n := m.exprs[fault.ID-1]
		at, message := n.PosIn(fault.Offset), fault.Message
		if c, _ := utf8.DecodeRuneInString(at.File.Text[at.Offset:]); straightenQuotes(string(c)) != string(c) {
			message = "text in an expression needs straight quotes, as in 'text', not curly ones"
		}
		r.add(at, message)
	}
	return plan
}
