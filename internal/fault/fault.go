// Package fault holds the errors that the layers pass to each other and to users.
//
// Code decides by a fault's Kind and Label, never by its text. No message spells
// out a flag: it holds an [Option], which Error names as Go does, and which a
// front end names its own way by printing the error with [Wording.Error].
package fault

import "fmt"

// Kind says what sort of thing went wrong.
type Kind string

const (
	Unreadable       Kind = "unreadable" // the input cannot be opened, read or unpacked
	BadEncoding      Kind = "bad-encoding"
	IllFormed        Kind = "ill-formed"        // XML, or a row of CSV
	CutOff           Kind = "cut-off"           // the file ends too soon, or a row needs what is missing
	UndeclaredEntity Kind = "undeclared-entity" // the label is its name
	WrongRoot        Kind = "wrong-root"        // the document is not of the map's format
	Invalid          Kind = "invalid"           // it breaks its XML Schema
	OverLimit        Kind = "over-limit"
	BadValue         Kind = "bad-value"     // an expression has no value, or none that its column takes
	FailedAssert     Kind = "failed-assert" // the label is its name
	UnreadValue      Kind = "unread-value"  // no expression reads it; the label is its path
	FailedWarn       Kind = "failed-warn"   // the label is its name
)

// Error is a fault that has no place yet.
type Error struct {
	Kind   Kind
	Label  string
	Reason string
	Remedy *Remedy // nil unless an option may help
}

// New returns a fault with no label or remedy.
func New(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Reason: fmt.Sprintf(format, args...)}
}

// Advise gives the fault a remedy, as [NewRemedy] does, and returns the fault.
func (e *Error) Advise(advice string, settings ...Setting) *Error {
	e.Remedy = NewRemedy(advice, settings...)
	return e
}

// InDocument gives the fault a place, as one that fails a whole document.
func (e *Error) InDocument(file string, line, column int, cause error) *DocumentError {
	return &DocumentError{
		File: file, Line: line, Column: column, Cause: cause,
		Kind: e.Kind, Label: e.Label, Reason: e.Reason, Remedy: e.Remedy,
	}
}

func (e *Error) Error() string           { return e.worded(GoNames) }
func (e *Error) worded(w Wording) string { return w.Reason(e.Reason, e.Remedy) }

// RecordError is a bad record, or a failed warning.
type RecordError struct {
	File         string
	Line, Column int
	Path         string // of the record's element
	Loop         string
	Field        string // the column, if one is at fault
	Reason       string
	XML          []byte // the record's first 64 KB
	Kind         Kind
	Label        string
	Remedy       *Remedy
}

func (e *RecordError) Error() string { return e.worded(GoNames) }

func (e *RecordError) worded(w Wording) string {
	if e.Path == "" {
		return e.InDocument().worded(w)
	}
	place := fmt.Sprintf("%s:%d:%d: %s: ", e.File, e.Line, e.Column, e.Path)
	if e.Field != "" {
		place += fmt.Sprintf("column %q: ", e.Field)
	}
	return place + w.Reason(e.Reason, e.Remedy)
}

// IsMissingEnd reports whether it stands for no record, but for the end that a salvaged file lacks.
func (e *RecordError) IsMissingEnd() bool { return e.Kind == CutOff && e.Path == "" }

// InDocument returns the fault as one that fails the whole document.
func (e *RecordError) InDocument() *DocumentError {
	return (&Error{e.Kind, e.Label, e.Reason, e.Remedy}).InDocument(e.File, e.Line, e.Column, nil)
}

// DocumentError is a fault that fails a whole document.
type DocumentError struct {
	File         string
	Line, Column int // 0 if it could not be opened
	Reason       string
	Cause        error // the reader's error, if any
	Kind         Kind
	Label        string
	Remedy       *Remedy
}

func (e *DocumentError) Error() string { return e.worded(GoNames) }
func (e *DocumentError) Unwrap() error { return e.Cause }

func (e *DocumentError) worded(w Wording) string {
	if e.Line == 0 {
		return e.File + ": " + w.Reason(e.Reason, e.Remedy)
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, w.Reason(e.Reason, e.Remedy))
}

// AsRecord returns the fault in the form in which a failed file is rejected.
func (e *DocumentError) AsRecord() *RecordError {
	return &RecordError{
		File: e.File, Line: e.Line, Column: e.Column,
		Kind: e.Kind, Label: e.Label, Reason: e.Reason, Remedy: e.Remedy,
	}
}
