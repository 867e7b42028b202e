package design

import (
	"bytes"
	"context"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/mapper"
)

const (
	// shortHead converts in a few milliseconds, and mostly fills a screen.
	shortHead = 1 << 20
	// longHead is for a table that the short one leaves nearly empty. It takes some tens of milliseconds.
	longHead = 8 << 20
	// bytesPerDocument is what starting a document costs, as if it were so much XML.
	bytesPerDocument = 4 << 10
)

// A head is the start of the open files, unpacked and decoded, from which previews are made.
type head struct {
	documents []document
	size      int64
	isWhole   bool // nothing follows
	isCut     bool // the last document goes on
	fault     error
	options   mapper.ReadOptions
	// cells mends what a cell has only because it comes from the head.
	cells *strings.Replacer
}

type document struct {
	name  string // under which it is run
	shown string
	text  []byte
}

func (s *sample) readHead(ctx context.Context, limit int64) *head {
	h := &head{}
	o := inputOptions(s.read)
	o.Context, o.Cores = ctx, 1 // more would unpack blocks that lie past the head
	h.isWhole = true
	for _, file := range s.files {
		if h.isWhole = h.readFile(s, file, o, limit); !h.isWhole {
			break
		}
	}
	// Salvaging gives only the rows that the rest of the document cannot change.
	h.options = mapper.ReadOptions{
		Encoding: "utf-8", DTD: s.read.DTD, DTDPath: s.read.DTDPath, StrictXML: s.read.StrictXML,
		Salvage: h.isCut || s.read.Salvage,
	}
	var pairs []string
	for _, d := range h.documents {
		if d.name != d.shown {
			pairs = append(pairs, d.name, d.shown)
		}
	}
	for _, key := range h.unsureKeys(ctx) {
		pairs = append(pairs, key, "…")
	}
	h.cells = strings.NewReplacer(pairs...)
	return h
}

// readFile reports whether it took all of the file.
func (h *head) readFile(s *sample, file input.File, o input.Options, limit int64) bool {
	for d, err := range file.Documents(o) {
		room := limit - h.size - int64(len(h.documents))*bytesPerDocument
		if room < bytesPerDocument {
			return false
		}
		var text []byte
		if err == nil {
			text, err = io.ReadAll(io.LimitReader(d.Reader, room+1))
		}
		if err != nil && (!o.Salvage || len(text) == 0) {
			h.fault = err
			return false
		}
		if h.isCut = int64(len(text)) > room; h.isCut {
			for room > 0 && !utf8.RuneStart(text[room]) {
				room--
			}
			text = text[:room]
		}
		name := d.Name
		if rest, ok := strings.CutPrefix(name, s.upload); ok && s.upload != "" {
			name = s.paths[0] + rest
		}
		next := document{name, name, text}
		if d.CSV != nil {
			next.name += ".xml" // it has become XML
		}
		h.documents, h.size = append(h.documents, next), h.size+int64(len(text))
		if h.isCut {
			return false
		}
	}
	return true
}

const keysMap = `[loops.root]
each = "/*"
[loops.start]
in = "root"
each = "*[1]"
columns = { Key = "generate-id(/)", File = "source-file()" }`

// unsureKeys returns how generate-id() starts in a document that is cut, whose digest is not that of the whole.
func (h *head) unsureKeys(ctx context.Context) (keys []string) {
	if !h.isCut {
		return nil
	}
	m, err := mapper.Parse("keys", keysMap)
	if err != nil {
		panic(err)
	}
	last := h.documents[len(h.documents)-1]
	_, _ = h.run(ctx, mapper.Job{Map: m, Sink: mapper.RowFunc(func(row *mapper.Row) error { // a fault gives no rows
		if string(row.Bytes(1)) == last.name {
			keys = append(keys, string(row.Bytes(0)))
		}
		return nil
	})})
	return keys
}

func (h *head) inputs() (*mapper.Inputs, error) {
	inputs := make([]mapper.Input, len(h.documents))
	for i, d := range h.documents {
		inputs[i] = mapper.Input{Path: d.name, Reader: bytes.NewReader(d.text)}
	}
	return mapper.Open(h.options, inputs...)
}

// run runs a job on the head. Bad records never stop it.
func (h *head) run(ctx context.Context, job mapper.Job) (_ *mapper.Result, err error) {
	if job.Inputs, err = h.inputs(); err != nil {
		return &mapper.Result{}, err
	}
	defer job.Inputs.Close()
	if job.Reject == nil {
		job.Reject = func(mapper.Reject) error { return nil }
	}
	return job.Run(ctx)
}

// outline returns nil if there is none. The reading of the whole files reports any fault.
func (h *head) outline(ctx context.Context) *mapper.Outline {
	in, err := h.inputs()
	if err != nil {
		return nil
	}
	defer in.Close()
	found, _ := mapper.Inspect(ctx, in, mapper.InspectOptions{})
	return found
}

// detect returns the name of the ready map that fits, or "".
func (s *sample) detect(ctx context.Context, catalog *mapper.Catalog) string {
	h := s.short()
	in, err := h.inputs()
	if err != nil || len(h.documents) == 0 {
		return ""
	}
	defer in.Close()
	choice, err := mapper.Chooser{Catalog: catalog}.Choose(ctx, in)
	if err != nil || choice.Ready == nil {
		return ""
	}
	return choice.Ready.Name
}
