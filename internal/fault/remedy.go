package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Option is something that users can set, by the name of its field in Go.
type Option string

const (
	Encoding   Option = "Encoding"
	DTD        Option = "DTD"
	Member     Option = "Member"
	Delimiter  Option = "Delimiter" // of CSV input
	HeaderLine Option = "HeaderLine"
	MaxMemory  Option = "MaxMemory"
	Reject     Option = "Reject"
	Salvage    Option = "Salvage"
	MaxRejects Option = "MaxRejects"
	Map        Option = "Map"
	Infer      Option = "Infer"
	Update     Option = "Update" // of a map's expected rows

	Format          Option = "Format"
	OutputDelimiter Option = "OutputDelimiter"
	CRLF            Option = "CRLF"
	QuoteAll        Option = "QuoteAll"
	NoHeader        Option = "NoHeader"
	Null            Option = "Null"
	Excel           Option = "Excel"
	Raw             Option = "Raw"
	Command         Option = "Command" // that takes each chunk

	// These are for a database.
	IfExists    Option = "IfExists"
	Schema      Option = "Schema"
	TablePrefix Option = "TablePrefix"

	// These are for splitting a file.
	Each       Option = "Each"
	Bytes      Option = "Bytes"
	MaxTotal   Option = "MaxTotal"
	Namespaces Option = "Namespaces"
)

// Setting is an option as a message mentions it.
type Setting struct {
	Option Option
	Value  string // to try, or ""
	Asks   bool   // users are to supply a value of their own
}

// To, Ask and Name mention the option with a value, with a blank for one, and alone.
func (o Option) To(value string) Setting { return Setting{Option: o, Value: value} }
func (o Option) Ask() Setting            { return Setting{Option: o, Asks: true} }
func (o Option) Name() Setting           { return Setting{Option: o} }

func (s Setting) String() string { return GoNames(s) }

// Remedy says which options may get past a fault.
type Remedy struct {
	Advice   string // with a %s for each setting
	Settings []Setting
}

// NewRemedy returns a remedy. The advice must hold nothing of the input's.
func NewRemedy(advice string, settings ...Setting) *Remedy { return &Remedy{advice, settings} }

// Wording is a front end's way to name a setting.
type Wording func(Setting) string

// GoNames is the wording of every Error method.
func GoNames(s Setting) string {
	name := "Options." + string(s.Option)
	if s.Option == IfExists || s.Option == Schema || s.Option == TablePrefix {
		name = "Sink." + string(s.Option)
	}
	if s.Value == "" {
		return name
	}
	if s.Option == HeaderLine {
		return name + " = " + s.Value
	}
	return name + " = " + strconv.Quote(s.Value)
}

// Reason returns a fault's reason, followed by its remedy if it has one.
func (w Wording) Reason(reason string, r *Remedy) string {
	if r == nil {
		return reason
	}
	names := make([]any, len(r.Settings))
	for i, s := range r.Settings {
		names[i] = w.Name(s)
	}
	return reason + "; " + fmt.Sprintf(r.Advice, names...)
}

// Name names a setting. The nil Wording is GoNames.
func (w Wording) Name(s Setting) string {
	if w == nil {
		return GoNames(s)
	}
	return w(s)
}

// A wordable is an error that can give its text in any wording.
type wordable interface {
	error
	worded(Wording) string
}

// Error returns an error's text in this wording, however deep its faults are wrapped.
func (w Wording) Error(err error) string {
	var wrapped []error
	switch e := err.(type) { //nolint:errorlint // this is the unwrapping
	case wordable:
		return e.worded(w)
	case interface{ Unwrap() error }:
		wrapped = []error{e.Unwrap()}
	case interface{ Unwrap() []error }:
		wrapped = e.Unwrap()
	}
	text := err.Error()
	for _, inner := range wrapped {
		if inner != nil {
			text = rewrap(text, inner, w.Error(inner))
		}
	}
	return text
}

// rewrap gives a wrapper's text another text for the error that it wraps.
func rewrap(wrapper string, inner error, text string) string {
	return strings.Replace(wrapper, inner.Error(), text, 1)
}

// From returns any error as a fault. If it wraps an [*Error], the result has that
// one's kind, label and remedy, and the wrappers' words in its reason.
func From(err error, otherwise Kind) *Error {
	inner, ok := errors.AsType[*Error](err)
	if !ok {
		return &Error{Kind: otherwise, Reason: err.Error()}
	}
	return &Error{inner.Kind, inner.Label, rewrap(err.Error(), inner, inner.Reason), inner.Remedy}
}

// Errorf is [fmt.Errorf] for a message that is itself about options, which are
// given as arguments of type [Setting]. The arguments must not change afterwards.
func Errorf(format string, args ...any) error {
	return &optionError{fmt.Errorf(format, args...), format, args}
}

type optionError struct {
	error
	format string
	args   []any
}

func (e *optionError) Unwrap() error { return e.error }

func (e *optionError) worded(w Wording) string {
	args := make([]any, len(e.args))
	for i, arg := range e.args {
		switch arg := arg.(type) {
		case Setting:
			args[i] = w.Name(arg)
		case error:
			args[i] = errors.New(w.Error(arg))
		default:
			args[i] = arg
		}
	}
	return fmt.Errorf(e.format, args...).Error()
}
