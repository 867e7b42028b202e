// Package pdf finds the files that are attached to a PDF, as Factur-X and ZUGFeRD invoices are.
package pdf

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// MaxSize bounds a PDF and each attachment, which the library holds in memory.
// It is the default for the memory of one subtree.
const MaxSize = 128 << 20

// ErrTooLarge refuses what is over MaxSize.
var ErrTooLarge = fmt.Errorf("it is over the limit of %d MB for a PDF or its attachment; save the attachment first",
	MaxSize>>20)

// An Attachment is a file in a PDF.
type Attachment struct {
	Name   string
	stream types.StreamDict
	table  *model.XRefTable
}

// Content returns the attachment's bytes.
func (a Attachment) Content() (content []byte, err error) {
	defer explain(&err)
	err = a.table.DecodeStream(&a.stream)
	return a.stream.Content, err
}

// Attachments returns each file that the document or one of its pages has attached.
func Attachments(ctx context.Context, r *io.SectionReader) (_ []Attachment, err error) {
	if r.Size() > MaxSize {
		return nil, ErrTooLarge
	}
	if err := checkEnd(r); err != nil {
		return nil, err
	}
	defer explain(&err)
	config := model.NewStatelessConfiguration() // the default one writes to the user's folders
	config.Offline = true
	config.Cmd = model.EXTRACTATTACHMENTS
	config.Limits.MaxStreamBytes, config.Limits.MaxDecodeBytes = MaxSize, MaxSize
	document, err := pdfcpu.Read(ctx, r, config)
	if err != nil {
		return nil, err
	}
	catalog, err := document.Catalog()
	if err != nil {
		return nil, err
	}
	if catalog == nil {
		return nil, errDamaged
	}
	s := search{table: document.XRefTable, visited: map[types.IndirectRef]bool{}, seen: map[identity]bool{}}
	err = s.visit(catalog)
	return s.found, err
}

// checkEnd refuses a PDF that is cut off. The library would mend it, and might give an earlier revision.
func checkEnd(r *io.SectionReader) error {
	const maxJunk = 64 << 10 // that a web server or a mailer has added
	tail, err := io.ReadAll(io.NewSectionReader(r, max(0, r.Size()-maxJunk), maxJunk))
	if err != nil {
		return err
	}
	if end := bytes.LastIndex(tail, []byte("%%EOF")); end < 0 || bytes.Contains(tail[end:], []byte(" obj")) {
		return io.ErrUnexpectedEOF
	}
	return nil
}

var errDamaged = errors.New("it is damaged")

// explain is deferred. It also keeps a panic of the library's parser to the one file.
func explain(err *error) {
	switch {
	case recover() != nil:
		*err = errDamaged
	case *err == nil, errors.Is(*err, errDamaged):
	case errors.Is(*err, pdfcpu.ErrWrongPassword):
		*err = errors.New("it needs a password; save the attachment first")
	case errors.Is(*err, filter.ErrDecodeLimitExceeded):
		*err = ErrTooLarge
	default:
		*err = fmt.Errorf("%w (%w)", errDamaged, *err)
	}
}

// routes are the keys that lead from the catalog to attachments: through the tree of names,
// the associated files and the pages' annotations. What an edit has removed is on none of them.
var routes = [...]string{"Names", "EmbeddedFiles", "Kids", "AF", "Pages", "Annots", "FS"}

// An identity tells when two routes lead to the same file, or to copies of it.
type identity struct {
	name string
	sum  [sha256.Size]byte
}

type search struct {
	table   *model.XRefTable
	visited map[types.IndirectRef]bool
	seen    map[identity]bool
	found   []Attachment
}

func (s *search) visit(object types.Object) error {
	switch object := object.(type) {
	case types.IndirectRef:
		if s.visited[object] {
			return nil
		}
		s.visited[object] = true
		target, err := s.table.Dereference(object)
		if err != nil {
			return err
		}
		return s.visit(target)
	case types.Array:
		for _, item := range object {
			if err := s.visit(item); err != nil {
				return err
			}
		}
	case types.Dict:
		if object["EF"] != nil {
			return s.add(object)
		}
		for _, key := range routes {
			if err := s.visit(object[key]); err != nil {
				return err
			}
		}
	}
	return nil
}

// add takes a file specification, in which UF is the Unicode form of F.
func (s *search) add(specification types.Dict) error {
	streams, err := s.table.DereferenceDict(specification["EF"])
	if err != nil {
		return err
	}
	name, content := "attachment", types.Object(nil)
	for _, key := range [...]string{"F", "UF"} {
		if text, err := s.table.DereferenceText(specification[key]); err == nil && text != "" {
			name = text
		}
		if streams[key] != nil {
			content = streams[key]
		}
	}
	stream, _, err := s.table.DereferenceStreamDict(content)
	if err != nil {
		return err
	}
	if stream == nil {
		return errDamaged
	}
	if id := (identity{name, sha256.Sum256(stream.Raw)}); !s.seen[id] {
		s.seen[id] = true
		s.found = append(s.found, Attachment{Name: name, stream: *stream, table: s.table})
	}
	return nil
}
