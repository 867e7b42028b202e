package xsd

import (
	"encoding/binary"

	"github.com/xmlrows/xmlrows/internal/expr/stencil"
)

// The functions here accept the usual forms of a type quickly. What they refuse may still be valid.

const (
	dateSize     = len("2000-01-01")
	dateTimeSize = len("2000-01-01T00:00:00")
)

// AllUsual returns a function that reports whether each of the listed cells is
// nil or in a usual form of the type. String has none.
func (t Type) AllUsual() func(cells [][]byte, columns []int) bool {
	return [...]func([][]byte, []int) bool{Integer: areIntegers, Decimal: areDecimals, Boolean: areBooleans, Date: areDates, DateTime: areDateTimes}[t]
}

// Short text is checked as two words. They may reach past it, within its capacity.
type twoWords [16]byte

const ones = 0x0101010101010101

// topBits has the top bit of each of the first n bytes.
var topBits = func() (masks [len(twoWords{}) + 1][2]uint64) {
	for n := 1; n < len(masks); n++ {
		masks[n] = masks[n-1]
		masks[n][(n-1)/8] |= 0x80 << ((n - 1) % 8 * 8)
	}
	return masks
}()

func isShort(text []byte) bool {
	return uint(len(text)-1) < uint(len(twoWords{})) && cap(text) >= len(twoWords{})
}

// values returns eight bytes, each less '0' if it is a digit.
func values(text []byte) uint64 { return binary.LittleEndian.Uint64(text) ^ '0'*ones }

// overNine sets the top bit of each byte that is no digit's value, and perhaps of those after it.
func overNine(values uint64) uint64 { return values + (0x80-10)*ones | values }

// areDigits takes short text.
func areDigits(text []byte) bool {
	words, masks := text[:len(twoWords{})], &topBits[len(text)]
	return overNine(values(words))&masks[0] == 0 && (len(text) <= 8 || overNine(values(words[8:]))&masks[1] == 0)
}

func areIntegers(cells [][]byte, columns []int) bool {
	for _, i := range columns {
		if text := cells[i]; (!isShort(text) || !areDigits(text)) && text != nil && !isUsualNumber(text, false) {
			return false
		}
	}
	return true
}

func areDecimals(cells [][]byte, columns []int) bool {
	for _, i := range columns {
		text := cells[i]
		if isShort(text) && text[len(text)-1] >= '0' {
			words, masks := (*twoWords)(text[:len(twoWords{})]), &topBits[len(text)]
			first := values(words[:])
			if byte(first) == '-'^'0' {
				first &^= 0xFF
			}
			point := overNine(first) & masks[0] >> 7
			if point&(point-1)|(first^('.'^'0')*ones)&(point*0xFF)|overNine(values(words[8:]))&masks[1] == 0 {
				continue
			}
		}
		if text != nil && !isUsualNumber(text, true) {
			return false
		}
	}
	return true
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

func areBooleans(cells [][]byte, columns []int) bool {
	for _, i := range columns {
		if text := cells[i]; text != nil && !isBoolean(text) {
			return false
		}
	}
	return true
}

func isBoolean(text []byte) bool {
	return string(text) == "true" || string(text) == "false" || string(text) == "1" || string(text) == "0"
}

func areDates(cells [][]byte, columns []int) bool {
	for _, i := range columns {
		if text := cells[i]; text != nil && (len(text) != dateSize || !isUsualDate((*[dateSize]byte)(text))) {
			return false
		}
	}
	return true
}

func isUsualDate(date *[dateSize]byte) bool {
	month := binary.BigEndian.Uint64(date[:])
	return stencil.Stencil{Low: 0x30303030_2d_3030_2d, High: 0x39393939_2d_3139_2d}.FitsWord(month) && // 0000-00- to 9999-19-
		date[9]-'0' <= 9 && IsUsualDay(uint16(month>>8), binary.BigEndian.Uint16(date[8:]))
}

// IsUsualDay reports whether every year has the day. Each argument is two digits,
// the first one highest, and the month is 00 to 19.
func IsUsualDay(month, day uint16) bool { return day-('0'<<8|'1') < lastDays[month>>4&16|month&15] }

// lastDays holds the digits of each month's last day less "00", by its own digits as one hexadecimal number.
var lastDays = func() (days [32]uint16) {
	for i, last := range monthDays {
		days[(i+1)/10<<4|(i+1)%10] = uint16(last/10)<<8 | uint16(last%10)
	}
	return days
}()

func areDateTimes(cells [][]byte, columns []int) bool {
	const endOfDay = 0x3233_3a_3539_3a_3539                                              // 23:59:59
	clock := stencil.Stencil{Low: 0x3030_3a_3030_3a_3030, High: 0x3239_3a_3539_3a_3539}  // 00:00:00 to 29:59:59
	offset := stencil.Stencil{Low: 0x0000_2b_3030_3a_3030, High: 0x7f7f_2d_3139_3a_3539} // +00:00 to -19:59
	for _, i := range columns {
		text := cells[i]
		if len(text) < dateTimeSize {
			if text != nil {
				return false
			}
			continue
		}
		head := (*[dateTimeSize]byte)(text)
		time := binary.BigEndian.Uint64(head[dateSize+1:])
		if !isUsualDate((*[dateSize]byte)(text)) || head[dateSize] != 'T' || !clock.FitsWord(time) || time > endOfDay {
			return false
		}
		end, last := len(text), binary.BigEndian.Uint64(text[len(text)-8:])
		if byte(last) == 'Z' {
			end--
		} else if byte(last>>16) == ':' && end > dateTimeSize {
			if !offset.FitsWord(last) || byte(last>>40) == ',' || uint16(last>>24) > '1'<<8|'3' {
				return false
			}
			end -= len("+00:00")
		}
		if end == dateTimeSize {
			continue
		}
		if fraction := text[dateTimeSize+1 : max(end, dateTimeSize+1)]; text[dateTimeSize] != '.' || !isShort(fraction) || !areDigits(fraction) {
			return false
		}
	}
	return true
}
