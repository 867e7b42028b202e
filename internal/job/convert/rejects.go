package convert

import (
	"bufio"
	"encoding/json"
	"io"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// Reject is a bad record, or a file that failed and gave no rows.
type Reject struct {
	*fault.RecordError
	WholeFile bool
}

// Err returns the reject as an error, for a fault.Wording to print.
func (r Reject) Err() error {
	if r.WholeFile && r.Path == "" {
		return r.InDocument()
	}
	return r.RecordError
}

func (r Reject) Error() string { return r.Err().Error() }

// RejectLog writes rejects as JSON Lines.
type RejectLog struct {
	buffer       *bufio.Writer
	wording      fault.Wording
	count, limit int64
}

// NewRejectLog returns a log that takes up to limit rejects, or any number if
// limit is negative.
func NewRejectLog(w io.Writer, limit int64, wording fault.Wording) *RejectLog {
	return &RejectLog{buffer: bufio.NewWriter(w), wording: wording, limit: limit}
}

// RejectEntry is a reject in JSON.
type RejectEntry struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Kind   string `json:"kind"`
	Path   string `json:"path"`
	Loop   string `json:"loop,omitempty"`
	Field  string `json:"field,omitempty"`
	Reason string `json:"reason"`
	XML    string `json:"xml"`
	Bytes  []byte `json:"xml_base64,omitempty"` // when JSON's text cannot hold them
}

// Add writes one reject. It suits Job.Reject.
func (l *RejectLog) Add(r Reject) error {
	if l.count == l.limit {
		return fault.Errorf("more rejects than the %d that %s allows; the one too many is\n%w",
			l.limit, fault.MaxRejects.Name(), r.Err())
	}
	l.count++
	return r.WriteJSON(l.buffer, l.wording)
}

// WriteJSON writes the reject as one line of a log.
func (r Reject) WriteJSON(w io.Writer, wording fault.Wording) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r.Entry(wording))
}

// Entry returns the reject as it is written in JSON.
func (r Reject) Entry(w fault.Wording) RejectEntry {
	entry := RejectEntry{
		File: r.File, Line: r.Line, Column: r.Column, Kind: "record",
		Path: r.Path, Loop: r.Loop, Field: r.Field, Reason: w.Reason(r.Reason, r.Remedy), XML: string(r.XML),
	}
	if r.WholeFile {
		entry.Kind = "file"
	} else if r.IsMissingEnd() {
		entry.Kind = "end"
	}
	if !utf8.Valid(r.XML) {
		entry.Bytes = r.XML
	}
	return entry
}

// Flush writes what is buffered.
func (l *RejectLog) Flush() error { return l.buffer.Flush() }
