package mapper

import (
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// MapError holds every fault of a map in its field Problems, a []MapProblem.
// Its text shows each faulty line with a caret.
type MapError = mapfile.Error

// MapProblem is one fault in a map:
//
//	File         string
//	Line, Column int    // from 1
//	Message      string
//	Source       string // the line as written
//	Fix          string // the line as it should be, if that is known
type MapProblem = mapfile.Problem

// RecordError is a bad record:
//
//	File         string
//	Line, Column int
//	Path         string // of its element
//	Loop         string
//	Field        string // the column at fault, if any
//	Reason       string
//	XML          []byte // up to 64 KB of the record
//	Kind         FaultKind
//	Label        string  // the name of the assert, warn or entity
//	Remedy       *Remedy // or nil; the error's text ends with it, and Reason does not
type RecordError = fault.RecordError

// DocumentError is a fault of the document as a whole: it is ill-formed, cut
// off, past a limit or unreadable, has the wrong root, or fails an assert at the
// top of the map.
//
//	File         string
//	Line, Column int   // 0 if it could not be unpacked or decoded at all
//	Reason       string
//	Cause        error // the reader's error, if any; errors.Is sees it
//	Kind         FaultKind
//	Label        string
//	Remedy       *Remedy
type DocumentError = fault.DocumentError

// FaultKind says what sort of thing went wrong.
type FaultKind = fault.Kind

// The kinds of fault.
const (
	Unreadable       = fault.Unreadable // the input cannot be opened, read or unpacked
	BadEncoding      = fault.BadEncoding
	IllFormed        = fault.IllFormed // XML, or a row of CSV
	CutOff           = fault.CutOff    // the file ends too soon, or a row needs what is missing
	UndeclaredEntity = fault.UndeclaredEntity
	WrongRoot        = fault.WrongRoot // the document is not of the map's format
	Invalid          = fault.Invalid   // it breaks its XML Schema
	OverLimit        = fault.OverLimit
	BadValue         = fault.BadValue // an expression has no value, or none that its column takes
	FailedAssert     = fault.FailedAssert
	UnreadValue      = fault.UnreadValue
	FailedWarn       = fault.FailedWarn
)

// Remedy says which options may get past a fault:
//
//	Advice   string // with a %s for each setting
//	Settings []Setting
type Remedy = fault.Remedy

// PanicError is a panic on one of a run's own goroutines, which fails only that run:
//
//	Value any
//	Stack []byte
type PanicError = fault.Panic
