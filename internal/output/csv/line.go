package csv

import (
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/simd"
)

// typedBytes are all that the usual forms of numbers and dates hold.
const typedBytes = "0123456789+-.:TZ"

type line struct {
	*encoder
	fields *simd.Line
}

// NewLine leaves to AppendRow all rows in which an empty or typed cell needs thought.
func (e *encoder) NewLine(sources []simd.Source) output.Line {
	if len(sources) > 1 && len(e.null) == 0 && !e.fields.NeedsQuotes([]byte(typedBytes)) {
		if fields := e.fields.NewLine(sources); fields != nil {
			return &line{e, fields}
		}
	}
	return nil
}

func (l *line) Append(dst []byte, record *simd.Span, areas *simd.Areas, cells [][]byte) (out []byte, doubts uint64, ok bool) {
	if dst, doubts, ok = l.fields.Append(dst, record, areas, cells); ok {
		dst = l.endLine(dst)
	}
	return dst, doubts, ok
}
