package csvinput

import (
	"bytes"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// A flaw says what is wrong with a row. The XML holds it as the name of an
// undeclared entity, which the scanner gives back as its fault's label. Any
// stretch of that XML can thus be read again alone, as cursors need.
type flaw string

const (
	flawPrefix = "csv."
	flawStart  = "&" + flawPrefix

	quoteFlaw     flaw = "quote"
	encodingFlaw  flaw = "encoding"
	characterForm      = "character.%d"
	widthForm          = "width.%d.%d"
)

func characterFlaw(r rune) flaw    { return flaw(fmt.Sprintf(characterForm, r)) }
func widthFlaw(got, want int) flaw { return flaw(fmt.Sprintf(widthForm, got, want)) }

func (f flaw) fault() *fault.Error {
	var got, want int
	if _, err := fmt.Sscanf(string(f), widthForm, &got, &want); err == nil {
		if got == 1 {
			return fault.New(fault.IllFormed, "the row has 1 field, but the header has %d", want)
		}
		return fault.New(fault.IllFormed, "the row has %d fields, but the header has %d", got, want)
	}
	if _, err := fmt.Sscanf(string(f), characterForm, &got); err == nil {
		return fault.New(fault.BadEncoding, "the row holds the control character %U", got).
			Advise("if the file is not in UTF-8, name its encoding with %s", fault.Encoding.Name())
	}
	if f == encodingFlaw {
		return fault.New(fault.BadEncoding, "the row is not valid UTF-8").
			Advise("if the file has another encoding, name it with %s, as in %s",
				fault.Encoding.Name(), fault.Encoding.To("windows-1252"))
	}
	return fault.New(fault.IllFormed,
		`a double quote is out of place; a field that holds one must be in quotes, with the quote doubled ("5"" nail")`)
}

// Explain takes the kind and label of a fault in a CSV text's XML. If that is
// a faulty row, it returns the fault in the CSV's terms, and otherwise nil.
func Explain(kind fault.Kind, label string) *fault.Error {
	code, isFlaw := strings.CutPrefix(label, flawPrefix)
	if kind != fault.UndeclaredEntity || !isFlaw {
		return nil
	}
	return flaw(code).fault()
}

// RowText takes the XML of a rejected record. If that is a faulty row, it
// returns the row as it was written.
func RowText(xml []byte) ([]byte, bool) {
	rest, found := bytes.CutPrefix(xml, []byte(rowStart+flawStart))
	if !found {
		return xml, false
	}
	_, rest, _ = bytes.Cut(bytes.TrimSuffix(rest, []byte(rowEnd)), []byte(";"))
	for {
		// The engine may have cut a long record short in the middle of an escape.
		if text, err := url.PathUnescape(string(rest)); err == nil {
			return []byte(text), true
		}
		rest = rest[:len(rest)-1]
	}
}

// appendFaulty writes a faulty row's text with percent escapes, as it may hold any byte.
func appendFaulty(dst []byte, f flaw, text []byte) []byte {
	dst = append(dst, flawStart+string(f)+";"...)
	for _, b := range text {
		if b == '\n' || b >= ' ' && b < utf8.RuneSelf && !strings.ContainsRune("%&<>", rune(b)) {
			dst = append(dst, b)
		} else {
			dst = fmt.Appendf(dst, "%%%02X", b)
		}
	}
	return dst
}
