package input

import (
	"bytes"
	"io"

	"github.com/xmlrows/xmlrows/internal/input/pdf"
)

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
