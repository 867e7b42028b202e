package mapper

import "github.com/xmlrows/xmlrows/internal/fault"

// Wording is a func(Setting) string that names an option as a program's users know it, such as by its
// flag. Its method Error(error) string gives any error of this package in those words. Nil gives Go's names.
type Wording = fault.Wording

// Setting is an option as a message mentions it:
//
//	Option string // the name of its field, such as "Encoding"
//	Value  string // to try, or ""
//	Asks   bool   // users are to supply a value of their own
type Setting = fault.Setting
