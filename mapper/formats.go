package mapper

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/choose"
)

// ChooseEach finds a map for each format among the inputs, for [Job.Choices]. A format is a ready
// map, or else a root element or a CSV header. With only one, it gives what [Chooser.Choose] does.
// Each map gets the Params that it declares.
func (c Chooser) ChooseEach(ctx context.Context, in *Inputs) ([]*Choice, error) {
	passOver, passedOver := convert.CollectNames()
	formats, err := c.sort(ctx, in, passOver)
	if err != nil {
		return nil, err
	}
	var choices []*Choice
	var only *choose.Format
	if len(formats) == 1 {
		only = formats[0]
	} else if choices, err = c.chooseFormats(ctx, in, formats); err != nil {
		return nil, err
	}
	if len(choices) == 0 {
		choice, err := c.choose(ctx, in, only)
		if err != nil {
			return nil, err
		}
		return []*Choice{choice}, nil
	}
	if len(choices) == 1 {
		choices[0].Folder = "" // the other formats were only faulty files
	}
	in.passedOverMembers = passedOver()
	return choices, nil
}

func (c Chooser) sort(ctx context.Context, in *Inputs, passOver func(string)) (_ []*choose.Format, err error) {
	sorter, stop := in.chooser(c.Progress)
	defer stop()
	sorter.Params, sorter.SkipFaulty, sorter.Input.PassOver = c.Params, c.SkipFaulty, passOver
	sorter.Input.Cores = c.Cores
	if c.Catalog != nil {
		if sorter.Detector, err = c.Catalog.entries.NewDetector(); err != nil {
			return nil, ReadyMapError{Err: err}
		}
	}
	return sorter.Sort(ctx, in.files)
}

// chooseFormats gives no map to a format whose documents are all faulty. The first sound one takes them.
func (c Chooser) chooseFormats(ctx context.Context, in *Inputs, formats []*choose.Format) ([]*Choice, error) {
	var choices []*Choice
	var faulty []*choose.Format
	for _, format := range formats {
		choice, err := c.chooseFormat(ctx, in, format)
		switch _, isFault := errors.AsType[*fault.DocumentError](err); {
		case isFault && c.SkipFaulty:
			faulty = append(faulty, format)
		case err != nil:
			return nil, err
		default:
			choices = append(choices, choice)
		}
	}
	if len(faulty) == 0 || len(choices) == 0 {
		return choices, nil
	}
	for _, format := range faulty {
		choices[0].format.Adopt(format)
	}
	var err error
	choices[0], err = c.chooseFormat(ctx, in, choices[0].format)
	return choices, err
}

func (c Chooser) chooseFormat(ctx context.Context, in *Inputs, format *choose.Format) (*Choice, error) {
	if c.Params = format.Params; !format.IsReady() {
		c.Catalog = nil
	}
	own := in.of(format)
	choice, err := c.choose(ctx, own, format)
	if err != nil {
		return nil, err
	}
	choice.Folder, choice.format = format.Folder, format
	choice.chosenFor, choice.admit = in, own.job.Admit
	return choice, nil
}

// of returns the inputs with only the documents of one format.
func (in *Inputs) of(format *choose.Format) *Inputs {
	own := *in
	own.files = format.Select(in.files)
	return &own
}

// A part is the share of a job that one map does.
type part struct {
	Job
	folder   string
	isFormat bool // it reads only some of the documents
}

// parts leaves out the formats that have none of the tables asked for.
func (j Job) parts() ([]part, error) {
	if len(j.Choices) == 0 {
		return []part{{Job: j}}, nil
	}
	if j.Map != nil {
		return nil, errors.New("mapper: a Job takes a Map or Choices, not both")
	}
	if out, ok := j.Sink.(Output); ok && len(j.Choices) > 1 && !out.IsFolder() {
		return nil, errors.New("mapper: several formats need an Output whose Path is a folder")
	}
	var parts []part
	unknown := slices.Clone(j.Tables)
	for _, choice := range j.Choices {
		p := part{Job: j, folder: choice.Folder, isFormat: choice.format != nil}
		p.Map, p.Choices = choice.Map, nil
		if p.isFormat && j.Inputs != nil {
			if p.Inputs = j.Inputs.of(choice.format); choice.chosenFor == j.Inputs {
				p.Inputs.job.Admit = choice.admit
			}
		}
		if len(j.Choices) == 1 {
			return []part{p}, nil
		}
		p.Tables = slices.DeleteFunc(slices.Clone(j.Tables), func(name string) bool { return !p.Map.hasTable(name) })
		unknown = slices.DeleteFunc(unknown, p.Map.hasTable)
		if len(p.Tables) > 0 || len(j.Tables) == 0 {
			parts = append(parts, p)
		}
	}
	if len(unknown) > 0 {
		return nil, fmt.Errorf("no map of the input's formats has the table %q", unknown[0])
	}
	return parts, nil
}

func (m *Map) hasTable(name string) bool {
	for _, table := range m.Tables() {
		if table.Name == name {
			return true
		}
	}
	return false
}
