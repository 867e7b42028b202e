package validate

import (
	"fmt"

	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

type eventKind uint8

const (
	faultFound eventKind = iota
	idFound
	idRefFound
	entityFound
	rootEnds
	scopeStarts
	scopeEnds
	keyIsComplete // no more values of the key can follow in the scope
	targetStarts
	targetEnds
	fieldFound
	fieldIsNil
	fieldIsComplex
	nestedTooDeep
)

// event is a finding that must be taken in document order.
type event struct {
	kind eventKind
	selection
	name  *xmlscan.Name
	pos   int32 // what a message points at; for an element of an earlier block, its depth negated
	found int32 // the start of the markup at which it is known
	depth int32 // of the element that a fault here spoils
	// In the log's bytes, a value's key is from:middle and its text is middle:to. A fault's reason is from:to.
	from, middle, to int32
}

// selection says which identity constraint an event is for. Open elements are known by their depth.
type selection struct {
	identity      *model.Identity
	scope, target int32
	field         int32
}

type log struct {
	events []event
	bytes  []byte
}

func (l *log) reset() { l.events, l.bytes = l.events[:0], l.bytes[:0] }

func (l *log) add(e event, key, text []byte) {
	e.from = int32(len(l.bytes))
	e.middle = e.from + int32(len(key))
	l.bytes = append(append(l.bytes, key...), text...)
	e.to = int32(len(l.bytes))
	l.events = append(l.events, e)
}

// fail logs a fault at the place that an event describes.
func (l *log) fail(at event, format string, args ...any) {
	at.kind, at.from = faultFound, int32(len(l.bytes))
	l.bytes = fmt.Appendf(l.bytes, format, args...)
	at.to = int32(len(l.bytes))
	l.events = append(l.events, at)
}
