//go:build (amd64 || arm64) && !purego

package xmlindex

// A vector shuffle looks up sixteen entries, so the kernels classify a byte by
// looking up each of its nibbles and ANDing the results. A class is therefore
// one bit, and a set of high nibbles crossed with a set of low ones.
type nibbleTable [16]byte

// add puts the nibbles from first to last in a class.
func (t *nibbleTable) add(class, first, last byte) {
	for n := first; n <= last; n++ {
		t[n] |= class
	}
}

// The classes of single bytes. AVX2 depends on their order: a text stop is at
// least classCR, and an attribute stop exceeds controlClasses as a signed byte.
//
//nolint:unused // the assembly reads these through go_asm.h
const (
	classLowControl = 1 << iota
	classHighControl
	classTabOrLF
	classQuote
	classCR
	classAmpersand
	classLess
	classBracket

	controlClasses = classLowControl | classHighControl
	textClasses    = classCR | classAmpersand | classLess | classBracket
	attrClasses    = classTabOrLF | classQuote | classCR | classAmpersand | classLess
)

// twoContinuations is the one class of byte pairs that is not always a fault:
// it must hold at the third and fourth byte of a sequence, and nowhere else.
const twoContinuations = 0x80

// tables takes microseconds to build.
var tables kernelTables

// kernelTables holds what the kernels look up.
type kernelTables struct {
	low, high nibbleTable // the classes of single bytes

	// The classes of byte pairs that UTF-8 forbids, after Keiser and Lemire,
	// "Validating UTF-8 In Less Than One Instruction Per Byte".
	firstHigh, firstLow, secondHigh nibbleTable
}

func init() {
	buildByteClasses()
	buildPairClasses()
}

func buildByteClasses() {
	add := func(class, first, last byte) {
		tables.high.add(class, first>>4, last>>4)
		tables.low.add(class, first&15, last&15)
	}
	add(classLowControl, 0x00, 0x08)
	add(classLowControl, 0x0B, 0x0C)
	add(classLowControl, 0x0E, 0x0F)
	add(classHighControl, 0x10, 0x1F)
	add(classTabOrLF, '\t', '\n')
	add(classQuote, '"', '"')
	add(classQuote, '\'', '\'')
	add(classCR, '\r', '\r')
	add(classAmpersand, '&', '&')
	add(classLess, '<', '<')
	add(classBracket, ']', ']')
}

func buildPairClasses() {
	const (
		cutShort = 1 << iota
		strayContinuation
		overlong2
		overlong3
		surrogate
		beyondUnicode
		outOfRange4 // overlong or beyond Unicode, which can share a bit
	)
	add := func(class, firstMin, firstMax, secondMin, secondMax byte) {
		tables.firstHigh.add(class, firstMin>>4, firstMax>>4)
		tables.firstLow.add(class, firstMin&15, firstMax&15)
		tables.secondHigh.add(class, secondMin>>4, secondMax>>4)
	}
	add(cutShort, 0xC0, 0xFF, 0x00, 0x7F)
	add(cutShort, 0xC0, 0xFF, 0xC0, 0xFF)
	add(strayContinuation, 0x00, 0x7F, 0x80, 0xBF)
	add(overlong2, 0xC0, 0xC1, 0x80, 0xBF)
	add(overlong3, 0xE0, 0xE0, 0x80, 0x9F)
	add(surrogate, 0xED, 0xED, 0xA0, 0xBF)
	add(beyondUnicode, 0xF4, 0xFF, 0x90, 0xBF)
	add(outOfRange4, 0xF0, 0xF0, 0x80, 0x8F)
	add(outOfRange4, 0xF5, 0xFF, 0x80, 0x8F)
	add(twoContinuations, 0x80, 0xBF, 0x80, 0xBF)
}

// wary is for how many blocks an index kernel goes on checking UTF-8 after one
// that is not ASCII. Checking that many costs about one mispredicted branch,
// which text with scattered accents would otherwise pay in most blocks.
//
//nolint:unused // the assembly reads it through go_asm.h
const wary = 8
