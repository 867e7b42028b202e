package convert

import (
	"errors"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input/csvinput"
)

// RecordInCSVTerms rewords a bad record of the XML that stands for a CSV text.
// Its line is right as it is, but its column counts markup.
func RecordInCSVTerms(e *fault.RecordError) {
	e.Column = min(e.Column, 1)
	if f := csvinput.Explain(e.Kind, e.Label); f != nil {
		e.Kind, e.Label, e.Reason, e.Remedy = f.Kind, f.Label, f.Reason, f.Remedy
	}
	e.XML, _ = csvinput.RowText(e.XML)
}

// InCSVTerms does the same for the error with which a run over such XML ended.
func InCSVTerms(err error) error {
	if e, ok := errors.AsType[*fault.RecordError](err); ok {
		RecordInCSVTerms(e)
	} else if e, ok := errors.AsType[*fault.DocumentError](err); ok {
		if f := csvinput.Explain(e.Kind, e.Label); f != nil {
			row := f.InDocument(e.File, e.Line, 1, nil).AsRecord()
			row.Path = "/rows/row"
			return row
		}
		e.Column = 1
	}
	return err
}
