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
	e.Reason, _ = csvinput.Explain(e.Reason)
	e.XML, _ = csvinput.RowText(e.XML)
}

// InCSVTerms does the same for the error with which a run over such XML ended.
func InCSVTerms(err error) error {
	if e, ok := errors.AsType[*fault.RecordError](err); ok {
		RecordInCSVTerms(e)
	} else if e, ok := errors.AsType[*fault.DocumentError](err); ok {
		if reason, isRow := csvinput.Explain(e.Reason); isRow {
			return &fault.RecordError{File: e.File, Line: e.Line, Column: 1, Path: "/rows/row", Reason: reason}
		}
		e.Column = 1
	}
	return err
}
