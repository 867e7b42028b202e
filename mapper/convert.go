package mapper

import (
	"context"
	"io"
)

// Convert reads XML from r, which may be compressed or an archive, and writes a
// table to w. Only a workbook holds several. After an error, w may hold some of
// the rows before it. It is short for a [Job] with one reader and an [Output].
//
// A Read or Write in progress is not interrupted when ctx ends.
func (m *Map) Convert(ctx context.Context, w io.Writer, r io.Reader, f Format, o Options) (Stats, error) {
	return m.run(ctx, r, Output{Writer: w, Format: f}, o)
}
