package textfn

import (
	"bytes"
	"strings"
	"time"

	"github.com/itchyny/timefmt-go"
)

// A dateWriter writes one strftime pattern.
type dateWriter struct {
	// pieces has plain text and the directives that timefmt gets right merged into pieces without a verb.
	pieces                                  []datePiece
	writesUTC, writesOffset, writesFraction bool
}

type datePiece struct {
	datePart
	// form is the piece with its numbers left blank, if they are all plain ones such as %m. Otherwise it is empty.
	form   string
	blanks []dateBlank
}

type dateBlank struct {
	at    int
	field dateField
}

func newDateWriter(parts []datePart) dateWriter {
	w := dateWriter{writesUTC: claimsUTC(parts), writesOffset: hasVerb(parts, "zZs"), writesFraction: hasVerb(parts, "f")}
	for len(parts) > 0 {
		n := 0
		for n < len(parts) && !parts[n].isOneOf("fszZ") {
			n++
		}
		if n == 0 {
			w.pieces, parts = append(w.pieces, datePiece{datePart: parts[0]}), parts[1:]
		} else {
			w.pieces, parts = append(w.pieces, mergeParts(parts[:n])), parts[n:]
		}
	}
	return w
}

func mergeParts(parts []datePart) datePiece {
	var piece datePiece
	var pattern, form strings.Builder
	isPlain := true
	for _, part := range parts {
		if part.verb == 0 {
			pattern.WriteString(strings.ReplaceAll(part.text, "%", "%%"))
			form.WriteString(part.text)
			continue
		}
		pattern.WriteString(part.text)
		if isPlain = isPlain && part.isOneOf(plainNumberVerbs) && len(part.text) == len("%m"); isPlain {
			number := dateNumberOf(part)
			piece.blanks = append(piece.blanks, dateBlank{form.Len(), number.field})
			form.WriteString("0000"[:number.digits])
		}
	}
	if piece.text = pattern.String(); isPlain {
		piece.form = form.String()
	}
	return piece
}

// append writes settled fields.
func (w *dateWriter) append(dst []byte, fields *dateFields) []byte {
	if w.writesUTC && fields.values[fieldOffset] != 0 {
		fields.setClock(fields.clock(true).UTC())
		fields.values[fieldOffset] = 0
	}
	start, nanoseconds := len(dst), fields.values[fieldNanosecond]
	for i := range w.pieces {
		switch piece := &w.pieces[i]; {
		case piece.form != "" && uint(fields.values[fieldYear]) <= maxYear:
			dst = piece.appendFilledIn(dst, fields)
		case (piece.verb == 'z' || piece.verb == 'Z') && !fields.has(fieldOffset):
			dst = dst[:start+len(bytes.TrimRight(dst[start:], " "))]
		case piece.isPlainOffset():
			dst = appendOffset(dst, fields.values[fieldOffset], piece.text == "%:z")
		case piece.verb == 'Z' && fields.zoneName != "":
			dst = append(dst, fields.zoneName...)
		case piece.verb == 'f':
			dst = appendFraction(dst, nanoseconds, piece.width)
		case piece.verb == 's' && w.writesFraction && nanoseconds > 0 && fields.clock(true).Unix() < 0:
			// Half a second before 1970 is -0.5, not -1 and 0.5.
			dst = timefmt.AppendFormat(append(dst, '-'), time.Unix(-fields.clock(true).Unix()-1, 0), piece.text)
			nanoseconds = int(time.Second) - nanoseconds
		default:
			dst = timefmt.AppendFormat(dst, fields.clock(w.writesOffset), piece.text)
		}
	}
	return dst
}

func (p *datePiece) isPlainOffset() bool { return p.verb == 'z' && (p.text == "%:z" || p.text == "%z") }

func (p *datePiece) appendFilledIn(dst []byte, fields *dateFields) []byte {
	start := len(dst)
	dst = append(dst, p.form...)
	form := dst[start:]
	for _, blank := range p.blanks {
		at, value := blank.at, uint32(fields.values[blank.field])
		if blank.field == fieldYear {
			form[at], form[at+1] = spellTwoDigits(value / 100)
			at, value = at+2, value%100
		}
		form[at], form[at+1] = spellTwoDigits(value)
	}
	return dst
}

func spellTwoDigits(value uint32) (tens, ones byte) {
	n := value * 103 >> 10 // Divides by 10, up to 178.
	return byte('0' + n), byte('0' + value - 10*n)
}

func appendOffset(dst []byte, seconds int, withColon bool) []byte {
	sign := byte('+')
	if seconds < 0 {
		sign, seconds = '-', -seconds
	}
	var digits [4]byte
	minutes := uint32(seconds) / 60
	digits[0], digits[1] = spellTwoDigits(minutes / 60)
	digits[2], digits[3] = spellTwoDigits(minutes % 60)
	if withColon {
		return append(dst, sign, digits[0], digits[1], ':', digits[2], digits[3])
	}
	return append(dst, sign, digits[0], digits[1], digits[2], digits[3])
}

func appendFraction(dst []byte, nanoseconds, digits int) []byte {
	if digits == 0 {
		digits = 6 // Microseconds, as in Python.
	}
	const firstPlace = 1e8
	for range digits {
		dst, nanoseconds = append(dst, '0'+byte(nanoseconds/firstPlace)), nanoseconds%firstPlace*10
	}
	return dst
}
