package csvinput

import (
	"bytes"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"
)

// A fault says what is wrong with a row. It travels through the engine as the
// name of an undeclared entity, so nothing has to be kept on the side.
type fault string

const (
	faultStart = "&csv."

	quoteFault    fault = "quote"
	encodingFault fault = "encoding"
	characterForm       = "character.%d"
	widthForm           = "width.%d.%d"
)

func characterFault(r rune) fault    { return fault(fmt.Sprintf(characterForm, r)) }
func widthFault(got, want int) fault { return fault(fmt.Sprintf(widthForm, got, want)) }

func (f fault) reason() string {
	var got, want int
	if _, err := fmt.Sscanf(string(f), widthForm, &got, &want); err == nil {
		if got == 1 {
			return fmt.Sprintf("the row has 1 field, but the header has %d", want)
		}
		return fmt.Sprintf("the row has %d fields, but the header has %d", got, want)
	}
	if _, err := fmt.Sscanf(string(f), characterForm, &got); err == nil {
		return fmt.Sprintf("the row holds the control character %U; if the file is not in UTF-8, name its encoding with --encoding", got)
	}
	if f == encodingFault {
		return "the row is not valid UTF-8; if the file has another encoding, name it with --encoding, as in --encoding windows-1252"
	}
	return `a double quote is out of place; a field that holds one must be in quotes, with the quote doubled ("5"" nail")`
}

// Explain takes the reason that the engine gives for a fault in a CSV text's
// XML. If that is a faulty row, it returns the reason in the CSV's terms.
func Explain(reason string) (string, bool) {
	lead, rest, found := strings.Cut(reason, "the entity "+faultStart)
	if !found || strings.Contains(lead, `"`) { // then it is a value, quoted in some other message
		return reason, false
	}
	code, _, _ := strings.Cut(rest, ";")
	return fault(code).reason(), true
}

// RowText takes the XML of a rejected record. If that is a faulty row, it
// returns the row as it was written.
func RowText(xml []byte) ([]byte, bool) {
	rest, found := bytes.CutPrefix(xml, []byte(rowStart+faultStart))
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
func appendFaulty(dst []byte, f fault, text []byte) []byte {
	dst = append(dst, faultStart+string(f)+";"...)
	for _, b := range text {
		if b == '\n' || b >= ' ' && b < utf8.RuneSelf && !strings.ContainsRune("%&<>", rune(b)) {
			dst = append(dst, b)
		} else {
			dst = fmt.Appendf(dst, "%%%02X", b)
		}
	}
	return dst
}
