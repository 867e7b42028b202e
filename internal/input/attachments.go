package input

import (
	"bytes"
	"cmp"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/xmlrows/xmlrows/internal/input/pdf"
)

// dropPlainPDFs passes over the PDFs of folders, among l.files[from:], that have no XML attached.
// Every file that stays listed gives a document or an error.
func (l *lister) dropPlainPDFs(from int) {
	files := l.files[from:]
	quiet := Options{Member: l.options.Member, Context: l.options.Context, Cores: 1}
	isPlain := make([]bool, len(files))
	var group errgroup.Group
	group.SetLimit(cmp.Or(l.options.Cores, runtime.GOMAXPROCS(0)))
	for i, file := range files {
		if file.isIncidental {
			group.Go(func() error {
				isPlain[i] = true
				file.Documents(quiet)(func(Document, error) bool {
					isPlain[i] = false
					return false
				})
				return nil
			})
		}
	}
	_ = group.Wait() // none fails
	l.files = l.files[:from]
	for i, file := range files {
		if isPlain[i] {
			l.passedOver = append(l.passedOver, file.Path)
		} else {
			l.files = append(l.files, file)
		}
	}
}

// pdf reads the attachments of a PDF as the members of an archive.
func (u *unpacker) pdf(s layer, stored *io.SectionReader, progress func(n int64)) error {
	attachments, err := pdf.Attachments(u.ctx, stored)
	if err != nil {
		return named(s.name, explain(pdfFormat, err))
	}
	if progress != nil {
		progress(stored.Size())
	}
	if len(attachments) == 0 && s.isIncidental {
		u.passOver(s.name)
	}
	s.steady = true
	for _, attachment := range attachments {
		member, wanted := u.member(s, attachment.Name, 0)
		if !wanted {
			continue
		}
		content, err := attachment.Content()
		if err != nil {
			return named(member.name, explain(pdfFormat, err))
		}
		if err := u.unpack(member, bytes.NewReader(content)); err != nil {
			return err
		}
	}
	return nil
}
