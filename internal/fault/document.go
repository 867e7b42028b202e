// Package fault holds the errors that the layers pass to each other and to users.
package fault

import (
	"fmt"
	"strings"
)

// RecordError is a bad record, or a failed warning.
type RecordError struct {
	File         string
	Line, Column int
	Path         string // of the record's element
	Loop         string
	Field        string // the column, if one is at fault
	Reason       string
	XML          []byte // the record's first 64 KB
}

func (e *RecordError) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s:%d:%d: %s: ", e.File, e.Line, e.Column, e.Path)
	if e.Field != "" {
		fmt.Fprintf(&text, "column %q: ", e.Field)
	}
	text.WriteString(e.Reason)
	return text.String()
}

// DocumentError is a fault that fails a whole document.
type DocumentError struct {
	File         string
	Line, Column int
	Reason       string
	Cause        error // the reader's error, if any
}

func (e *DocumentError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Reason)
}

func (e *DocumentError) Unwrap() error { return e.Cause }
