package convert

import (
	"encoding/binary"
	"encoding/json"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
)

// An eventSink takes events: a kind and some bytes, so that any number of them can
// wait in a spool.Buffer. A kind from 0 up is encoded rows for that one of
// Job.Tables; as many kinds again follow for rows with their keys. The bytes are valid only during the call.
type eventSink func(kind int, data []byte) error

const (
	eventRejectRecord = -1 - iota // a packed record
	eventRejectFile               // a packed record
	eventWarn                     // a packed record
	eventRowless                  // a packed Rowless
	eventCounts                   // a document's packed counts
	eventHold                     // what follows waits for the matching one of the next two
	eventRelease
	eventDiscard
)

func packRecord(dst []byte, e *fault.RecordError) []byte {
	dst = binary.AppendVarint(binary.AppendVarint(dst, int64(e.Line)), int64(e.Column))
	var remedy []byte
	if e.Remedy != nil {
		remedy, _ = json.Marshal(e.Remedy) // strings and booleans cannot fail
	}
	return output.Packer{}.AppendRow(dst, [][]byte{
		[]byte(e.File), []byte(e.Path), []byte(e.Loop), []byte(e.Field), []byte(e.Reason), e.XML,
		[]byte(e.Kind), []byte(e.Label), remedy,
	})
}

func unpackRecord(data []byte) *fault.RecordError {
	line, data := cutVarint(data)
	column, data := cutVarint(data)
	var cells [9][]byte
	output.Unpack(data, cells[:])
	var remedy *fault.Remedy
	if len(cells[8]) > 0 {
		_ = json.Unmarshal(cells[8], &remedy) // packRecord wrote it
	}
	return &fault.RecordError{
		File: string(cells[0]), Line: int(line), Column: int(column),
		Path: string(cells[1]), Loop: string(cells[2]), Field: string(cells[3]), Reason: string(cells[4]),
		XML:  append([]byte(nil), cells[5]...),
		Kind: fault.Kind(cells[6]), Label: string(cells[7]), Remedy: remedy,
	}
}

func cutVarint(data []byte) (value int64, rest []byte) {
	value, width := binary.Varint(data)
	return value, data[width:]
}
