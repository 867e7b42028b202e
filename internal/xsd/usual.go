package xsd

import (
	"encoding/binary"

	"github.com/xmlrows/xmlrows/internal/stencil"
)

// The functions here accept the usual forms of a type quickly. What they refuse may still be valid.

const (
	dateSize     = len("2000-01-01")
	dateTimeSize = len("2000-01-01T00:00:00")
)

// AllUsual returns a function that reports whether each of the listed cells is empty
// or in a usual form of the type. It makes the empty ones nil. String has none.
func (t Type) AllUsual() func(cells [][]byte, columns []int) bool {
	return [...]func([][]byte, []int) bool{
		Integer: areIntegers, Decimal: areDecimals,
		Boolean: areBooleans, Date: areDates, DateTime: areDateTimes,
	}[t]
}

func isGiven(cell *[]byte) bool {
	if len(*cell) > 0 {
		return true
	}
	if *cell != nil {
		*cell = nil
	}
	return false
}

const (
	wordSize = 8
	ones     = 0x0101010101010101
)

// digitValues returns the values of up to 16 digits as the bytes of two words.
// It may read past the text, within its capacity.
func digitValues(text []byte) (first, rest uint64, ok bool) {
	size := uint(len(text))
	if cap(text) < wordSize || size-1 >= 2*wordSize {
		return 0, 0, false
	}
	first = binary.LittleEndian.Uint64(text[:wordSize]) ^ '0'*ones
	if size <= wordSize {
		return first << (-8 * int(size) & 63), 0, true
	}
	return first, (binary.LittleEndian.Uint64(text[size-wordSize:]) ^ '0'*ones) >> (-8 * int(size) & 63), true
}

// overNine sets the top bit of each byte that is no digit's value, and perhaps of the next.
func overNine(values uint64) uint64 { return (values + (0x80-10)*ones | values) & (0x80 * ones) }

func areIntegers(cells [][]byte, columns []int) bool {
	for _, i := range columns {
		if text := cells[i]; isGiven(&cells[i]) {
			if first, rest, ok := digitValues(text); (!ok || overNine(first)|overNine(rest) != 0) && !isUsualNumber(text, false) {
				return false
			}
		}
	}
	return true
}

func areDecimals(cells [][]byte, columns []int) bool {
	for _, i := range columns {
		text := cells[i]
		if !isGiven(&cells[i]) {
			continue
		}
		if first, rest, ok := digitValues(text); ok && text[len(text)-1] >= '0' {
			if text[0] == '-' && len(text) >= wordSize {
				first &^= 0xFF
			}
			point := overNine(first) >> 7
			if point&(point-1) == 0 && first&(point*0xFF) == point*('.'^'0') && overNine(rest) == 0 {
				continue
			}
		}
		if !isUsualNumber(text, true) {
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
		if text := cells[i]; isGiven(&cells[i]) && !isBoolean(text) {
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
		if text := cells[i]; isGiven(&cells[i]) && (len(text) != dateSize || !fitsMonth(text) || !hasUsualDay((*[dateSize]byte)(text))) {
			return false
		}
	}
	return true
}

func fitsMonth(text []byte) bool {
	return stencil.Stencil{Low: 0x30303030_2d_3030_2d, High: 0x39393939_2d_3139_2d}.Fits(text) // 0000-00- to 9999-19-
}

// hasUsualDay follows fitsMonth.
func hasUsualDay(date *[dateSize]byte) bool {
	return date[9]-'0' <= 9 && IsUsualDay([2]byte(date[5:]), [2]byte(date[8:]))
}

// IsUsualDay reports whether every year has the day. The month's digits are 00 to 19, and the day's last is a digit.
func IsUsualDay(month, day [2]byte) bool {
	return binary.BigEndian.Uint16(day[:])-('0'<<8|'1') < lastDays[(month[0]<<4|month[1]&15)&31]
}

// lastDays holds the digits of each month's last day less "00", by its own digits as one hexadecimal number.
var lastDays = func() (days [32]uint16) {
	for i, last := range monthDays {
		days[(i+1)/10<<4|(i+1)%10] = uint16(last/10)<<8 | uint16(last%10)
	}
	return days
}()

func areDateTimes(cells [][]byte, columns []int) bool {
	clock := stencil.Stencil{Low: 0x3030_3a_3030_3a_3030, High: 0x3239_3a_3539_3a_3539} // 00:00:00 to 29:59:59
	for _, i := range columns {
		text := cells[i]
		if !isGiven(&cells[i]) {
			continue
		}
		if len(text) < dateTimeSize {
			return false
		}
		if head := (*[dateTimeSize]byte)(text); !fitsMonth(head[:]) || !hasUsualDay((*[dateSize]byte)(head[:])) || head[dateSize] != 'T' ||
			!clock.Fits(head[dateSize+1:]) || binary.BigEndian.Uint16(head[dateSize+1:]) > '2'<<8|'3' {
			return false
		}
		if rest := len(text) - dateTimeSize; rest > 0 {
			end := (*[stencil.Size]byte)(text[len(text)-stencil.Size:])
			switch {
			case end[7] == 'Z':
				rest--
			case end[5] == ':' && end[2] != ',' && binary.BigEndian.Uint16(end[3:]) <= '1'<<8|'3' &&
				(stencil.Stencil{Low: 0x0000_2b_3030_3a_3030, High: 0x7f7f_2d_3139_3a_3539}).Fits(end[:]): // up to 13:59 either way
				rest -= len("+00:00")
			}
			if rest != 0 && !isFraction(text[dateTimeSize:], rest) {
				return false
			}
		}
	}
	return true
}

func isFraction(text []byte, size int) bool {
	if size < len(".0") || text[0] != '.' {
		return false
	}
	for _, c := range text[1:size] {
		if c-'0' > 9 {
			return false
		}
	}
	return true
}
