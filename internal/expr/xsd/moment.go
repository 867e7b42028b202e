package xsd

import (
	"bytes"
	"cmp"
	"time"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

const (
	// maxYearDigits keeps a year within a 32-bit int, and its seconds within an int64.
	maxYearDigits = 9
	// maxOffsetMinutes is XML Schema's bound on time zones, 14:00 either way.
	maxOffsetMinutes = 14 * 60
)

// Moment is a date, a time of day or both, as written. Hour is 24 only in
// 24:00:00, the end of the day. Years count as in XML Schema 1.1: 0 is 1 BCE.
type Moment struct {
	Year, Month, Day, Hour, Minute, Second int
	// Fraction holds the digits after the seconds' point. It aliases the parsed text.
	Fraction                    []byte
	OffsetMinutes               int
	HasDate, HasTime, HasOffset bool
}

// ParseMoment reads an xs:date, xs:dateTime or xs:time, with optional white space around it.
func ParseMoment(text []byte) (Moment, bool) {
	var m Moment
	rest := xmlchar.Trim(text)
	ok := false
	if len(rest) > 2 && rest[2] == ':' {
		rest, ok = m.readTime(rest)
	} else {
		rest, ok = m.readDate(rest)
		if ok && len(rest) > 0 && rest[0] == 'T' {
			rest, ok = m.readTime(rest[1:])
		}
	}
	if !ok || len(rest) > 0 && !m.readOffset(rest) {
		return Moment{}, false
	}
	return m, true
}

func (m *Moment) readDate(text []byte) (rest []byte, ok bool) {
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		text = text[1:]
	}
	n := countDigits(text)
	if n < 4 || n > maxYearDigits || n > 4 && text[0] == '0' {
		return nil, false
	}
	for _, c := range text[:n] {
		m.Year = m.Year*10 + int(c-'0')
	}
	if negative {
		m.Year = -m.Year
	}
	text = text[n:]
	if len(text) < len("-01-01") || text[0] != '-' || text[3] != '-' {
		return nil, false
	}
	m.Month, m.Day, m.HasDate = twoDigits(text[1:]), twoDigits(text[4:]), true
	return text[6:], IsCalendarDay(m.Year, m.Month, m.Day)
}

func (m *Moment) readTime(text []byte) (rest []byte, ok bool) {
	if len(text) < len("00:00:00") || text[2] != ':' || text[5] != ':' {
		return nil, false
	}
	m.Hour, m.Minute, m.Second, m.HasTime = twoDigits(text), twoDigits(text[3:]), twoDigits(text[6:]), true
	rest = text[8:]
	if len(rest) > 0 && rest[0] == '.' {
		n := countDigits(rest[1:])
		if n == 0 {
			return nil, false
		}
		m.Fraction, rest = rest[1:1+n], rest[1+n:]
	}
	if m.Hour == 24 {
		return rest, m.Minute == 0 && m.Second == 0 && len(significant(m.Fraction)) == 0
	}
	return rest, m.Hour < 24 && m.Minute < 60 && m.Second < 60
}

func (m *Moment) readOffset(text []byte) bool {
	m.HasOffset = true
	if string(text) == "Z" {
		return true
	}
	if len(text) != len("+00:00") || text[0] != '+' && text[0] != '-' || text[3] != ':' {
		return false
	}
	minutes := twoDigits(text[4:])
	total := twoDigits(text[1:])*60 + minutes
	m.OffsetMinutes = total
	if text[0] == '-' {
		m.OffsetMinutes = -total
	}
	return minutes < 60 && total <= maxOffsetMinutes
}

// twoDigits reads a two-digit field. Other text gives 100, which is out of every field's range.
func twoDigits(text []byte) int {
	tens, ones := text[0]-'0', text[1]-'0'
	if tens > 9 || ones > 9 {
		return 100
	}
	return int(tens)*10 + int(ones)
}

// IsCalendarDay reports whether the day exists in the proleptic Gregorian calendar.
func IsCalendarDay(year, month, day int) bool {
	if month == 2 && day == 29 {
		return year%4 == 0 && (year%100 != 0 || year%400 == 0)
	}
	return uint(month-1) < uint(len(monthDays)) && uint(day-1) < uint(monthDays[month-1])
}

var monthDays = [...]uint8{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// CompareMoments orders a and b as -1, 0 or 1. A date stands for its midnight.
// Offsets count only when both have one; otherwise the clock readings are
// compared as written. A bare time and something with a date have no order.
func CompareMoments(a, b Moment) (order int, ok bool) {
	if a.HasDate != b.HasDate {
		return 0, false
	}
	gap := a.clockSeconds() - b.clockSeconds()
	if a.HasOffset && b.HasOffset {
		gap = a.Seconds() - b.Seconds()
	}
	if gap != 0 {
		return cmp.Compare(gap, 0), true
	}
	return bytes.Compare(significant(a.Fraction), significant(b.Fraction)), true
}

// Seconds counts whole seconds from 1970, or from midnight if there is no date, in UTC if there is an offset.
func (m *Moment) Seconds() int64 { return m.clockSeconds() - int64(m.OffsetMinutes)*60 }

func (m *Moment) clockSeconds() int64 {
	if !m.HasDate {
		// Without a date there is no next day: XML Schema reads 24:00:00 as 00:00:00.
		return int64(m.Hour%24*3600 + m.Minute*60 + m.Second)
	}
	return time.Date(m.Year, time.Month(m.Month), m.Day, m.Hour, m.Minute, m.Second, 0, time.UTC).Unix()
}

func significant(fraction []byte) []byte { return bytes.TrimRight(fraction, "0") }
