package mapper

import (
	"context"
	"errors"
	"time"

	"github.com/xmlrows/xmlrows/internal/mapping/coverage"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

// partialInterval is often enough for a screen, and keeps the copying to a small share of the time.
const partialInterval = 250 * time.Millisecond

var errNoInputs = errors.New("mapper: there is no document to look at")

// Outline is the elements and attributes of some documents, with their counts and samples.
// It never changes. As JSON, it is what xmlrows inspect prints in that form.
type Outline struct {
	Documents int64  `json:"documents"`
	Bytes     int64  `json:"bytes"` // of XML, unpacked and in UTF-8
	Paths     []Path `json:"paths"` // each element, then its attributes, then its children

	unfolded, folded *outline.Outline
	pivoted          *outline.Outline
	nodes            []outline.Node // by Paths
}

// Path is one line of an [Outline]:
//
//	Path        string   // such as /Orders/Order/@id
//	Kind        string   // "element" or "attribute"
//	Name        string   // as first written; "*" stands for all the names past a limit
//	Namespace   string
//	Depth       int      // 0 for the root
//	Count       int64
//	Least, Most int64    // in one parent
//	Repeats     bool
//	Filled      int64    // those whose value is not blank
//	Samples     []string // the first few different values, cut short
//	Mixed       bool     // it has text beside elements
//	Recursive   bool     // it nests in itself, and the lines under it count every depth
//	SameAs      string   // the path under which its content is listed, if not here
type Path = outline.Path

// InspectOptions says what an outline is to find, and whom to tell while it grows.
type InspectOptions struct {
	// NoPivot saves the search for names that are written as values. [Outline.Infer] then makes no columns of them.
	NoPivot bool
	// Partial gets the outline so far: at once for the start of the first document, and
	// then a few times a second. It is called on the goroutine that calls [Inspect].
	Partial func(*Outline)
	// Progress is as in [Job].
	Progress func(Progress)
	// Warn, if set, is told where each salvaged file ended.
	Warn func(message string)
}

// Inspect reads the inputs once, in bounded memory, and returns one outline of them all.
// With an error, even that of ending ctx, it returns the outline of what came before.
// It uses up a stream.
func Inspect(ctx context.Context, in *Inputs, o InspectOptions) (*Outline, error) {
	survey := outline.NewSurvey(in.job.DTD, in.job.Input)
	if !o.NoPivot {
		survey.FindPivots(nil)
	}
	if o.Partial != nil {
		var due time.Time
		survey.AfterBlock = func() {
			if time.Now().After(due) {
				o.Partial(outlineOf(survey))
				due = time.Now().Add(partialInterval)
			}
		}
	}
	options := in.job.Input
	var stop func()
	options.Progress, stop = in.meter(o.Progress)
	defer stop()
	err := survey.AddFiles(ctx, in.files, options)
	warnOfCutOff(survey, o.Warn)
	return outlineOf(survey), err
}

func warnOfCutOff(survey *outline.Survey, warn func(string)) {
	for _, message := range survey.CutOff {
		if warn != nil {
			warn(message)
		}
	}
}

func outlineOf(survey *outline.Survey) *Outline {
	o := &Outline{unfolded: survey.Snapshot(), folded: survey.Snapshot().Fold()}
	o.pivoted, _ = survey.Pivoted() // only a path that was asked for can fail
	o.Documents, o.Bytes = o.folded.Document.Count, o.folded.Bytes
	o.Paths, o.nodes = o.folded.Paths()
	return o
}

// Use is what a map does at one path of an outline:
//
//	Read   bool     // an expression takes its value, or that of an element around it
//	Tables []string // those that have a row for each such element
type Use = coverage.Use

// Uses says what the map does at each of o.Paths, in the same order.
// It goes by local names, and takes no account of predicates.
func (m *Map) Uses(o *Outline) []Use {
	if len(o.nodes) == 0 {
		return nil
	}
	byNode := coverage.Uses(m.file, m.plan, o.unfolded, o.folded)
	uses := make([]Use, len(o.nodes))
	for i, node := range o.nodes {
		uses[i] = byNode[node]
	}
	return uses
}
