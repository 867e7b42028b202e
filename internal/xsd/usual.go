package xsd

import (
	"encoding/binary"
	"math/bits"

	"github.com/xmlrows/xmlrows/internal/stencil"
)

// The functions here accept the usual forms of a type quickly. What they refuse may still be valid.

const (
	dateSize     = len("2000-01-01")
	dateTimeSize = len("2000-01-01T00:00:00")
)

// AllUsual reports whether each of the listed cells is nil or in a usual form of the type.
func (t Type) AllUsual(cells [][]byte, columns []int) bool {
	switch t {
	case Integer, Decimal:
		return areUsualNumbers(cells, columns, t == Decimal)
	case DateTime:
		return areUsualDateTimes(cells, columns)
	}
	for _, i := range columns {
		if text := cells[i]; text != nil && !(t == Date && len(text) == dateSize && startsWithUsualDate(text) || t == Boolean && isBoolean(text)) {
			return false
		}
	}
	return true
}

func areUsualNumbers(cells [][]byte, columns []int, allowsPoint bool) bool {
	for _, i := range columns {
		text := cells[i]
		if text == nil {
			continue
		}
		if uint(len(text)-1) >= 2*stencil.Size || cap(text) < 2*stencil.Size {
			if !isUsualNumber(text, allowsPoint) {
				return false
			}
			continue
		}
		// What lies beyond the text is read, but masked.
		room := (*[2 * stencil.Size]byte)(text[:2*stencil.Size])
		others := nonDigits(room[:stencil.Size])
		if len(text) > stencil.Size {
			others |= nonDigits(room[stencil.Size:]) << stencil.Size
		}
		if others &= 1<<(len(text)&31) - 1; others == 0 {
			continue
		}
		if text[0] == '-' {
			others--
		}
		at := bits.TrailingZeros32(others) & 15
		if text[len(text)-1]-'0' > 9 || others != 0 && (!allowsPoint || others&(others-1) != 0 || room[at] != '.') {
			return false
		}
	}
	return true
}

// nonDigits has a bit for each of eight bytes that is no digit.
func nonDigits(text []byte) uint32 {
	const ones, gather = 0x0101010101010101, 0x0002040810204081
	values := binary.LittleEndian.Uint64(text) ^ '0'*ones
	return uint32((values&(0x7F*ones) + (0x80-10)*ones | values) & (0x80 * ones) * gather >> 56)
}

func isUsualNumber(text []byte, allowsPoint bool) bool {
	for i, c := range text {
		if c-'0' <= 9 {
			continue
		}
		if c == '.' && allowsPoint {
			allowsPoint = false
		} else if c != '-' || i > 0 {
			return false
		}
	}
	return len(text) > 0 && text[len(text)-1] >= '0'
}

func isBoolean(text []byte) bool {
	return string(text) == "true" || string(text) == "false" || string(text) == "1" || string(text) == "0"
}

func startsWithUsualDate(text []byte) bool {
	return fitsMonth(text) && hasUsualDay((*[dateSize]byte)(text))
}

func fitsMonth(text []byte) bool {
	return stencil.Stencil{Low: 0x30303030_2d_3030_2d, High: 0x39393939_2d_3139_2d}.Fits(text) // 0000-00- to 9999-19-
}

func hasUsualDay(date *[dateSize]byte) bool {
	return date[9]-'0' <= 9 && uint(date[8]-'0')*10+uint(date[9]-'0')-1 < uint(daysByDigits[(date[5]<<4|date[6]&15)&31])
}

// daysByDigits is monthDays by the month's two digits as one hexadecimal number.
var daysByDigits = func() (days [32]uint8) {
	for i, count := range monthDays {
		days[(i+1)/10<<4|(i+1)%10] = count
	}
	return days
}()

func areUsualDateTimes(cells [][]byte, columns []int) bool {
	clock := stencil.Stencil{Low: 0x3030_3a_3030_3a_3030, High: 0x3239_3a_3539_3a_3539} // 00:00:00 to 29:59:59
	for _, i := range columns {
		text := cells[i]
		if text == nil {
			continue
		}
		if len(text) < dateTimeSize || !fitsMonth(text) || !hasUsualDay((*[dateSize]byte)(text)) || text[dateSize] != 'T' ||
			!clock.Fits(text[dateSize+1:]) || binary.BigEndian.Uint16(text[dateSize+1:]) > '2'<<8|'3' {
			return false
		}
		at := dateTimeSize
		if at+1 < len(text) && text[at] == '.' && text[at+1]-'0' <= 9 {
			for at += 2; at < len(text) && text[at]-'0' <= 9; {
				at++
			}
		}
		if rest := len(text) - at; rest > 1 && !endsWithUsualOffset(text, rest) || rest == 1 && text[at] != 'Z' {
			return false
		}
	}
	return true
}

// endsWithUsualOffset takes up to 13:59 either way, after the last digits of the time.
func endsWithUsualOffset(text []byte, size int) bool {
	end := text[len(text)-stencil.Size:]
	return size == len("+00:00") && end[2] != ',' && binary.BigEndian.Uint16(end[3:]) <= '1'<<8|'3' &&
		stencil.Stencil{Low: 0x2e30_2b_3030_3a_3030, High: 0x3939_2d_3139_3a_3539}.Fits(end)
}
