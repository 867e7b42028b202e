package mapper

import (
	"context"
	"maps"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/choose"
)

// Chooser finds the map for inputs that come without one. It takes a ready map if the
// first document passes that map's detect test and the map reads the substance of its
// records. Otherwise it infers one from all the documents, or from a CSV header.
type Chooser struct {
	// Catalog holds the ready maps. Without one, the map is always inferred.
	Catalog *Catalog
	// Params are values for the chosen map's [params].
	Params map[string]string
	// SkipFaulty passes over ill-formed documents, for a job that will reject them.
	SkipFaulty bool
	// Cores is the most cores to use; 0 means all.
	Cores int
	// Progress is as in [Job]. Inference reads all the inputs.
	Progress func(Progress)
	// Unread is called at most once, during the job that follows, if a ready
	// map leaves values unread at the start of a document.
	Unread func(UnreadPaths)
}

// Choice is a map and how it was found.
type Choice struct {
	Map      *Map
	Document string    // the name of the first that it was chosen for
	Ready    *ReadyMap // nil if the map was inferred
	// Declined is a ready map whose test passed, but that reads too little of the records.
	Declined *ReadyMap
	// FromHeader means that the input is CSV, and the map copies its columns.
	FromHeader bool
	// Folder is the subfolder for its tables if [Chooser.ChooseEach] found several formats, and else "".
	Folder string

	format    *choose.Format // nil if the map reads all the documents
	chosenFor *Inputs
	admit     func(*input.Document) error
}

// UnreadPaths is what a ready map does not read at the start of a document:
//
//	Map, Document string
//	Paths         []string
type UnreadPaths = choose.Unread

// TieError means that several ready maps fit a document equally well.
type TieError = choose.TieError

// ReadyMapError means that a map of the catalog cannot be read, or does not take
// the Params. Its field Err, which errors.As sees, is often a [*MapError].
type ReadyMapError = choose.MapError

// Choose finds the map. The inputs can be run afterwards, streams too, and
// that job fails a document of another format than the one chosen for.
func (c Chooser) Choose(ctx context.Context, in *Inputs) (*Choice, error) {
	return c.choose(ctx, in, nil)
}

func (c Chooser) choose(ctx context.Context, in *Inputs, sorted *choose.Format) (*Choice, error) {
	if len(in.files) == 0 {
		return nil, errNoInputs
	}
	chooser, stop := in.chooser(c.Progress)
	defer stop()
	chooser.Params, chooser.SkipFaulty, chooser.Unread = maps.Clone(c.Params), c.SkipFaulty, c.Unread
	chooser.Sorted, chooser.Input.Cores = sorted, c.Cores
	if c.Catalog != nil {
		var err error
		if chooser.Detector, err = c.Catalog.entries.NewDetector(); err != nil {
			return nil, ReadyMapError{Err: err}
		}
	}
	found, err := chooser.Choose(ctx, in.files)
	if err != nil {
		return nil, err
	}
	m := &Map{file: found.Map, params: chooser.Params, plan: found.Plan}
	if m.plan == nil {
		if m, err = m.WithParams(nil); err != nil {
			return nil, ReadyMapError{Err: err}
		}
	}
	in.job.Admit = found.Admit
	return &Choice{
		Map: m, Document: found.Document, FromHeader: found.HeaderMap != "",
		Ready: readyMap(found.Entry), Declined: readyMap(found.Declined),
	}, nil
}

func (in *Inputs) chooser(progress func(Progress)) (c *choose.Chooser, stop func()) {
	c = &choose.Chooser{Input: in.job.Input, DTD: in.job.DTD}
	c.Input.Progress, stop = in.meter(progress)
	return c, stop
}
