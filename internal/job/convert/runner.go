package convert

import (
	"context"
	"io"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/mapping/detect"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// Runner is the engine's, but it also fails a document that gives nothing and
// is not of the map's format. The engine cannot tell that from an empty one
// when the map's loops start with //.
type Runner struct {
	*engine.Runner
	m     *mapfile.Map
	tests *detect.Tests // nil until needed
}

// NewRunner returns a runner of the job's map, for one document at a time.
func (j *Job) NewRunner(o engine.Options) *Runner {
	return &Runner{Runner: j.Plan.NewRunner(o), m: j.Map}
}

// Run converts one document.
func (r *Runner) Run(ctx context.Context, in engine.Input, out engine.Output) (engine.Stats, error) {
	if r.m.Detect.Text == "" || in.From != nil {
		return r.Runner.Run(ctx, in, out)
	}
	var head headKeeper
	if in.Reread == nil {
		in.Reader = io.TeeReader(in.Reader, &head)
	}
	stats, err := r.Runner.Run(ctx, in, out)
	if err != nil || gaveRecords(stats) {
		return stats, err
	}
	if in.Reread != nil {
		if head, err = detect.ReadHead(io.NewSectionReader(in.Reread, 0, detect.HeadSize), nil); err != nil {
			return stats, err
		}
	}
	return stats, r.checkFormat(ctx, in.Name, head)
}

// gaveRecords reports whether a document gave a row or a reject.
func gaveRecords(stats engine.Stats) bool {
	return slices.ContainsFunc(stats.Loops, func(l engine.LoopStats) bool { return l.Rows+l.Rejected > 0 })
}

func (r *Runner) checkFormat(ctx context.Context, name string, head []byte) error {
	if r.tests == nil {
		var fault *spec.Error
		if r.tests, fault = detect.Compile(detect.Test{Text: r.m.Detect.Text, Scope: r.m.Spec}); fault != nil {
			return fault
		}
	}
	if passed, err := r.tests.Passing(ctx, name, head); err != nil || len(passed) > 0 {
		return err
	}
	root := r.tests.Root(ctx, head)
	if root == "" { // the prolog is all that the test saw
		return nil
	}
	return fault.New(fault.WrongRoot, "the root element is <%s>, and the map %s is not for this format: "+
		"it gives no row, and its detect test fails", root, r.m.Name).InDocument(name, 1, 1, nil)
}

// A headKeeper keeps what a detect test sees of the text written to it.
type headKeeper []byte

func (h *headKeeper) Write(text []byte) (int, error) {
	*h = append(*h, text[:min(len(text), detect.HeadSize-len(*h))]...)
	return len(text), nil
}
