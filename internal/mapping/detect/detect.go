// Package detect runs the detect tests of maps on the start of a document.
package detect

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
)

// HeadSize is how much of a document a test sees. The map language fixes it.
const HeadSize = 64 << 10

// ReadHead reads what tests see of a document, reusing buffer. The bytes
// that came before an error are returned with it.
func ReadHead(document io.Reader, buffer []byte) ([]byte, error) {
	head := bytes.NewBuffer(slices.Grow(buffer[:0], HeadSize+bytes.MinRead))
	_, err := head.ReadFrom(io.LimitReader(document, HeadSize))
	return head.Bytes(), err
}

// Test is an expression, and the namespaces, parameters and lookups that it may refer to.
type Test struct {
	Text  string
	Scope spec.Spec // its loops are not used
}

// Tests run on one document after another, on one goroutine at a time.
type Tests struct {
	panels []*panel
	mender mender
	isNew  bool
}

// A verdict is the table whose one row says that a test passed.
type verdict struct {
	test   int
	passed bool
}

func (v *verdict) NewEncoder() output.Encoder { return output.Packer{} }

func (v *verdict) Write([]byte) error {
	v.passed = true
	return nil
}

// A panel runs, in one pass, the tests that agree on what names mean.
type panel struct {
	spec     spec.Spec
	verdicts []*verdict
	runner   *engine.Runner
	out      engine.Output
	paths    int // seen so far
}

// Compile plans the tests. The ID of a fault is the number of its test, from 1.
func Compile(tests ...Test) (*Tests, *spec.Error) {
	t := &Tests{}
	for i, test := range tests {
		t.seat(i, test)
	}
	for _, p := range t.panels {
		plan, faults := engine.Compile(&p.spec)
		if faults != nil {
			return nil, faults[0]
		}
		p.runner = plan.NewRunner(engine.Options{Jobs: 1, Rejects: true})
		// A test that cannot be worked out, as when it takes words for a number, has not passed.
		p.out.Reject = func(*fault.RecordError) error { return nil }
	}
	return t, nil
}

func (t *Tests) seat(index int, test Test) {
	at := slices.IndexFunc(t.panels, func(p *panel) bool { return p.agreesWith(test.Scope) })
	if at < 0 {
		at, t.panels = len(t.panels), append(t.panels, &panel{spec: spec.Spec{
			KeepSpace:  test.Scope.KeepSpace,
			Namespaces: map[string]string{}, Params: map[string]string{}, Lookups: map[string]map[string]string{},
		}})
	}
	p, v := t.panels[at], &verdict{test: index}
	maps.Copy(p.spec.Namespaces, test.Scope.Namespaces)
	maps.Copy(p.spec.Params, test.Scope.Params)
	maps.Copy(p.spec.Lookups, test.Scope.Lookups)
	p.verdicts = append(p.verdicts, v)
	p.out.Tables = append(p.out.Tables, engine.Table{Rows: v})
	p.spec.Document.Loops = append(p.spec.Document.Loops, spec.Loop{
		Name:    "detect",
		Each:    spec.Expr{Text: "/"},
		Where:   spec.Expr{Text: test.Text, ID: index + 1},
		Columns: []spec.Column{{Name: "passed", Value: spec.Expr{Text: "''"}}},
	})
}

func (p *panel) agreesWith(other spec.Spec) bool {
	same := func(a, b string) bool { return a == b }
	_, pinned := p.spec.Namespaces[""]
	_, otherPinned := other.Namespaces[""]
	return pinned == otherPinned && p.spec.KeepSpace == other.KeepSpace &&
		agree(p.spec.Namespaces, other.Namespaces, same) && agree(p.spec.Params, other.Params, same) &&
		agree(p.spec.Lookups, other.Lookups, maps.Equal)
}

// agree reports whether the keys that both have mean the same in each.
func agree[V string | map[string]string](a, b map[string]V, equal func(V, V) bool) bool {
	for key, value := range b {
		if first, shared := a[key]; shared && !equal(first, value) {
			return false
		}
	}
	return true
}

// Passing returns the indexes of the tests that a document passes, given its
// name and its first HeadSize bytes in UTF-8, or all of a shorter one.
func (t *Tests) Passing(ctx context.Context, name string, head []byte) ([]int, error) {
	t.isNew = false
	if len(head) < HeadSize { // the whole document, which seldom needs mending
		if passed, err := t.run(ctx, name, head); err == nil {
			return passed, nil
		}
	}
	passed, err := t.run(ctx, name, t.mender.mend(ctx, head[:min(len(head), HeadSize)]))
	if _, beyondMending := errors.AsType[*fault.DocumentError](err); beyondMending {
		return nil, nil
	}
	return passed, err
}

// SawNewPaths reports whether the last document may have had a path that none before it had.
func (t *Tests) SawNewPaths() bool { return t.isNew }

// Root returns the name of the root element as written, or "" if it does not start in head.
func (t *Tests) Root(ctx context.Context, head []byte) string {
	t.mender.mend(ctx, head)
	return t.mender.root
}

func (t *Tests) run(ctx context.Context, name string, document []byte) (passed []int, err error) {
	for _, p := range t.panels {
		for _, v := range p.verdicts {
			v.passed = false
		}
		reader := bytes.NewReader(document)
		_, err := p.runner.Run(ctx, engine.Input{Name: name, Reader: reader, Reread: reader}, p.out)
		paths, hasRoom := p.runner.CountSeenPaths()
		t.isNew = t.isNew || paths != p.paths || !hasRoom
		p.paths = paths
		if err != nil {
			return nil, err
		}
		for _, v := range p.verdicts {
			if v.passed {
				passed = append(passed, v.test)
			}
		}
	}
	return passed, nil
}
