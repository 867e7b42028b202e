package xsd

import "github.com/xmlrows/xmlrows/internal/stencil"

// The functions here accept the usual forms of a type quickly. What they refuse may still be valid.

const (
	dateSize     = len("2000-01-01")
	dateTimeSize = len("2000-01-01T00:00:00")
)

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

func startsWithUsualDate(text []byte) bool {
	month := stencil.Stencil{Low: 0x30303030_2d_3030_2d, High: 0x39393939_2d_3139_2d} // 0000-00- to 9999-19-
	day := twoDigits(text[8:dateSize])
	return month.Fits(text) && IsDayOfEveryYear(int(text[5]-'0')*10+int(text[6]-'0'), day)
}

func isUsualDateTime(text []byte) bool {
	time := stencil.Stencil{Low: 0x3030_3a_3030_3a_3030, High: 0x3239_3a_3539_3a_3539} // 00:00:00 to 29:59:59
	if len(text) < dateTimeSize || text[dateSize] != 'T' {
		return false
	}
	clock, rest := text[dateSize+1:], text[dateTimeSize:]
	if !time.Fits(clock) || clock[0] == '2' && clock[1] > '3' || !startsWithUsualDate(text) {
		return false
	}
	if len(rest) > 1 && rest[0] == '.' && rest[1]-'0' <= 9 {
		rest = rest[1+countDigits(rest[1:]):]
	}
	var m Moment
	return len(rest) == 0 || m.readOffset(rest)
}
