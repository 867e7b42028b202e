package choose

import (
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/catalog"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

// maxFormats bounds the files that are open at once. Real exports have a handful.
const maxFormats = 100

// Format is the documents of a batch that one map reads.
type Format struct {
	// Folder is a safe name that follows from the format, and that no other in the batch has.
	Folder string
	Params map[string]string // those that its map declares

	key        formatKey
	selections map[int]input.Selection // by the file's index
	// verdict is set if every document is known to fit the ready map, which spares the run a second look.
	verdict *verdict
}

// A formatKey is a ready map's name, a root, or a CSV header.
type formatKey struct {
	name, detail string
	isReady      bool
	isCSV        bool
}

// IsReady reports whether the format has a ready map.
func (f *Format) IsReady() bool { return f.key.isReady }

// Select returns the files of the batch, each with only its documents of this format.
func (f *Format) Select(files []input.File) []input.File {
	selected := make([]input.File, len(files))
	for i, file := range files {
		selected[i] = file.Select(f.selections[i])
	}
	return selected
}

// Adopt takes the documents of another format, all of them faulty, so that this one's run rejects them.
func (f *Format) Adopt(other *Format) {
	for file, theirs := range other.selections {
		f.verdict = nil
		ours := f.selections[file]
		numbers := slices.Sorted(slices.Values(slices.Concat(ours.Numbers, theirs.Numbers)))
		f.selections[file] = input.Selection{Numbers: numbers, Broken: ours.Broken || theirs.Broken}
	}
}

func (f *Format) add(file, document int) {
	s := f.selections[file]
	s.Numbers = append(s.Numbers, document)
	f.selections[file] = s
}

// A sorter tells the format of each document by its head.
type sorter struct {
	*Chooser
	roots   *outline.Survey
	ready   map[string]*verdict
	formats []*Format
	unknown Format // the files and documents that are too faulty to tell
}

// A verdict is what is known of a ready map whose test some document has passed.
type verdict struct {
	plan      *engine.Plan
	isTaken   bool
	params    map[string]string
	hasMisfit bool
	unread    Unread // of the first document that fits and has some
}

// Sort reads the head of every document, and returns their formats in the order of first appearance.
// One file that is no archive is not looked at, and gives none. It records the files, as Choose does.
func (c *Chooser) Sort(ctx context.Context, files []input.File) ([]*Format, error) {
	s := sorter{Chooser: c, roots: outline.NewSurvey(c.DTD, c.Input), ready: map[string]*verdict{}}
	s.unknown.selections = map[int]input.Selection{}
	o := c.Input
	o.Context = ctx
	for i := range files {
		files[i].Record()
		if err := s.file(ctx, i, files[i], o, len(files) == 1); err != nil {
			return nil, err
		}
	}
	s.formats = slices.DeleteFunc(s.formats, func(f *Format) bool { return len(f.selections) == 0 })
	s.mergeHeadless()
	if len(s.formats) == 0 {
		return nil, ctx.Err()
	}
	isXML := func(f *Format) bool { return !f.key.isCSV }
	s.formats[max(slices.IndexFunc(s.formats, isXML), 0)].Adopt(&s.unknown)
	if len(s.formats) == 1 {
		return s.formats, nil
	}
	nameFolders(s.formats)
	return s.formats, s.checkParams()
}

// mergeHeadless puts the CSV files that are empty, or whose header is faulty, with the first that has a header.
func (s *sorter) mergeHeadless() {
	headless := slices.IndexFunc(s.formats, func(f *Format) bool { return f.key.isCSV && f.key.detail == "" })
	headed := slices.IndexFunc(s.formats, func(f *Format) bool { return f.key.isCSV && f.key.detail != "" })
	if headless >= 0 && headed >= 0 {
		s.formats[headed].Adopt(s.formats[headless])
		s.formats = slices.Delete(s.formats, headless, headless+1)
	}
}

func (s *sorter) file(ctx context.Context, index int, file input.File, o input.Options, isAlone bool) error {
	number := 0
	for d, err := range file.Documents(o) {
		switch {
		case err != nil && (isAlone || !s.SkipFaulty) && len(s.formats) > 1:
			return err
		case err != nil: // a broken archive gives no rows in any format
			for _, f := range s.formats {
				delete(f.selections, index)
				f.verdict = nil
			}
			s.unknown.selections[index] = input.Selection{Broken: true}
			return ctx.Err()
		case isAlone && !d.InArchive:
			return nil
		}
		f, err := s.formatOf(ctx, &d)
		if err != nil {
			return err
		}
		f.add(index, number)
		number++
	}
	return ctx.Err()
}

func (s *sorter) formatOf(ctx context.Context, d *input.Document) (*Format, error) {
	key, err := s.keyOf(ctx, d)
	if err != nil || key == (formatKey{}) {
		return &s.unknown, err
	}
	if at := slices.IndexFunc(s.formats, func(f *Format) bool { return f.key == key }); at >= 0 {
		return s.formats[at], nil
	}
	if len(s.formats) == maxFormats {
		return nil, fault.New(fault.OverLimit, "%s: the input has more than %d formats, which is the limit; "+
			"convert it in parts", d.Name, maxFormats)
	}
	f := &Format{key: key, selections: map[int]input.Selection{}}
	if key.isReady {
		f.verdict = s.ready[key.name]
		f.Params = f.verdict.params
	}
	s.formats = append(s.formats, f)
	return f, nil
}

// keyOf returns the zero key for a document that shows no format.
func (s *sorter) keyOf(ctx context.Context, d *input.Document) (formatKey, error) {
	if d.CSV != nil {
		var header strings.Builder
		for _, column := range d.CSV.Columns {
			header.WriteString(column.Name + "\x00")
		}
		return formatKey{name: "csv", detail: header.String(), isCSV: true}, nil
	}
	if s.Detector == nil {
		s.readHead(d)
	} else if entry, found, err := s.detect(ctx, d); err != nil {
		return formatKey{}, err
	} else if found {
		if fits, err := s.fits(ctx, entry, d.Name); fits || err != nil {
			return formatKey{name: entry.Name, isReady: true}, err
		}
	}
	head := bytes.NewReader(s.head)
	root, _ := s.roots.Add(ctx, input.Document{Reader: head, Reread: head}) // the head is cut short
	return formatKey{name: root.Local, detail: root.URI}, nil
}

// fits judges the current head as Choose and Admit would: the first document decides for
// or against a ready map, and a later one leaves it only if it would lose far more.
func (s *sorter) fits(ctx context.Context, entry catalog.Entry, document string) (bool, error) {
	v := s.ready[entry.Name]
	judge := func(limit float64) bool {
		fit := s.measure(ctx, v.plan)
		fits := !isJudged(entry) || fit.Loss() <= limit
		if fits && len(v.unread.Paths) == 0 {
			v.unread = Unread{Map: entry.Name, Document: document, Paths: fit.Unread}
		}
		return fits
	}
	switch {
	case v == nil:
		m, err := entry.Load()
		if err != nil {
			return false, MapError{err}
		}
		v = &verdict{params: maps.Clone(s.Params)}
		maps.DeleteFunc(v.params, func(name, _ string) bool {
			_, declared := m.Spec.Params[name]
			return !declared
		})
		if v.plan, err = m.Compile(v.params); err != nil {
			return false, MapError{err}
		}
		s.ready[entry.Name] = v
		v.isTaken = judge(maxLoss)
		return v.isTaken, nil
	case !v.isTaken, !v.hasMisfit && !s.Detector.SawNewPaths():
		return v.isTaken, nil
	}
	fits := judge(maxLaterLoss)
	v.hasMisfit = v.hasMisfit || !fits
	return fits, nil
}

func (s *sorter) checkParams() error {
	for _, name := range slices.Sorted(maps.Keys(s.Params)) {
		declares := func(f *Format) bool { _, ok := f.Params[name]; return ok }
		if !slices.ContainsFunc(s.formats, declares) {
			return MapError{fmt.Errorf("no map of the input's formats has the parameter %q", name)}
		}
	}
	return nil
}

// nameFolders adds a checksum of the namespace or header to names that would clash on some
// disk. So no name depends on the order of the files, and a ready map keeps its own.
func nameFolders(formats []*Format) {
	for _, f := range formats {
		f.Folder = destination.FolderName(f.key.name)
		clashes := func(other *Format) bool {
			return other != f && (other.key.isReady || !f.key.isReady) &&
				strings.EqualFold(destination.FolderName(other.key.name), f.Folder)
		}
		if slices.ContainsFunc(formats, clashes) {
			const kept = 48 // characters, so that the checksum fits
			f.Folder = fmt.Sprintf("%.*s-%08x", kept, f.Folder, crc32.ChecksumIEEE([]byte(f.key.name+" "+f.key.detail)))
		}
	}
}
