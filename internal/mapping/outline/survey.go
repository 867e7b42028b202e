package outline

import (
	"cmp"
	"context"
	"runtime"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// maxScanners is where counting, which one core does, sets the pace.
const maxScanners = 4

// everything is the scanner's filter for a survey.
type everything struct{}

func (everything) Child(_, _ string) xmlscan.Filter  { return everything{} }
func (everything) Attribute(_, _ string) bool        { return true }
func (everything) Symbol(_, _ string) xmlscan.Symbol { return 0 }
func (everything) Wants() xmlscan.Wants {
	return xmlscan.WantSelf | xmlscan.WantText | xmlscan.WantWords
}

// GuessNamespace keeps the names of an undeclared prefix apart from others, as they are in a clean document.
func (everything) GuessNamespace(_ xmlscan.Symbol, prefix, _ string) string {
	return "undeclared:" + prefix
}

// Survey builds one outline of any number of documents.
type Survey struct {
	// AfterBlock, if set, is called each time more has been counted. It may take a Snapshot.
	AfterBlock func()
	// CutOff says where each file ended that was salvaged.
	CutOff []string

	stream   *xmlscan.Stream
	scanner  *xmlscan.Scanner
	helpers  []*xmlscan.Scanner
	tally    *tally
	bytes    int64
	salvages bool

	labelled   *labeller // nil unless it is looking for pivots
	asked      []*request
	trialNodes int
}

// NewSurvey returns an empty survey. external may be nil.
func NewSurvey(external *dtd.External, o input.Options) *Survey {
	scanners := min(cmp.Or(o.Cores, runtime.GOMAXPROCS(0)), maxScanners)
	s := newSurvey(xmlscan.Options{DTD: external, Strict: o.StrictXML}, scanners)
	s.salvages = o.Salvage
	return s
}

func newSurvey(o xmlscan.Options, cores int) *Survey {
	o.Filter = everything{}
	return &Survey{stream: xmlscan.NewStream(o), scanner: xmlscan.NewScanner(o), helpers: xmlscan.NewHelpers(o, cores), tally: newTally()}
}

// Add reads a file and returns the name of its first root. A faulty one gives an
// *fault.DocumentError, and counts as far as the fault.
func (s *Survey) Add(ctx context.Context, d input.Document) (root Name, err error) {
	s.stream.Reset(d.Reader, d.Reread)
	s.stream.FitsLabel = d.FitsLabel
	defer s.stream.Close()
	s.tally.begin()
	defer s.tally.closeTo(0)
	if l := s.labelled; l != nil {
		l.begin()
		defer l.closeTo(0)
	}
	for block := range s.stream.Blocks(ctx, s.scanner, s.helpers...) {
		if err := ctx.Err(); err != nil {
			return root, err
		}
		if block.Err != nil && fault.IsPanic(block.Err) {
			return root, block.Err.Cause
		}
		if root == (Name{}) && len(block.Roots) > 0 {
			first := block.Names[block.Roots[0].Name]
			root = nameOf(first)
		}
		s.bytes += int64(len(block.Raw))
		s.count(block)
		if e := block.Err; s.salvages && block.IsCutOff() {
			e.Fault.Remedy = nil
			s.CutOff = append(s.CutOff, e.InFile(d.Name).Error())
		} else if e != nil {
			err = e.InFile(d.Name)
		} else if s.AfterBlock != nil {
			s.AfterBlock()
		}
	}
	if d.CSV != nil {
		err = convert.InCSVTerms(err)
	}
	return root, err
}

// AddFiles reads every document of the files, and stops at the first fault.
func (s *Survey) AddFiles(ctx context.Context, files []input.File, o input.Options) error {
	o.Context = ctx
	for _, file := range files {
		for document, err := range file.Documents(o) {
			if err == nil {
				_, err = s.Add(ctx, document)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Outline ends the survey and returns what it found.
func (s *Survey) Outline() *Outline { return s.Unfolded().Fold() }

// Unfolded is Outline with recursive elements merged only if that was needed to save memory.
func (s *Survey) Unfolded() *Outline { return &Outline{Document: s.tally.document, Bytes: s.bytes} }
