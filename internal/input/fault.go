package input

import (
	"errors"
	"io/fs"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// A fileError is an error about a file, or about a member of one.
type fileError struct {
	name string
	err  error
}

func (e *fileError) Error() string { return e.name + ": " + e.err.Error() }
func (e *fileError) Unwrap() error { return e.err }

// named starts an error with the file's name, in place of the system call's.
func named(name string, err error) error {
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one has context to keep
		err = pathErr.Err
	}
	return &fileError{name, err}
}

// Fault returns the error that came in place of a document as that document's fault.
func Fault(name string, err error) *fault.DocumentError {
	reason := err
	if e, ok := errors.AsType[*fileError](err); ok && e.name == name {
		reason = e.err
	}
	return fault.From(reason, fault.Unreadable).InDocument(name, 0, 0, err)
}
