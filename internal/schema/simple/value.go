package simple

import (
	"bytes"
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// value is a value of an ordered type.
type value struct {
	number decimal.Number // a decimal, or the seconds of a duration
	months int64          // of a duration
	float  float64
	moment xsd.Moment
}

// parse reads a text that has its type's form. It fails for one that is no date or duration, or is past a limit.
func (r *Reader) parse(k kind, text []byte, v *value) (ok bool) {
	switch k {
	case decimalKind:
		v.number, ok = decimal.Parse(text)
		return ok
	case floatKind:
		v.float, _ = strconv.ParseFloat(string(text), 32) // out of range, it gives the infinity that is meant
		return true
	case doubleKind:
		v.float, _ = strconv.ParseFloat(string(text), 64)
		return true
	case durationKind:
		return v.parseDuration(text)
	case dateTimeKind, dateKind, timeKind:
		v.moment, ok = xsd.ParseMoment(text)
	default:
		v.moment, ok = xsd.ParseMoment(r.asDate(k, text))
	}
	m := &v.moment
	// XML Schema 1.0 has no year 0.
	return ok && m.HasDate == (k != timeKind) && m.HasTime == (k <= timeKind) && (m.Year != 0 || k == timeKind)
}

// asDate fills in a part of a date, such as a gMonthDay, to a day in a leap year. It returns nil for a wrong form.
func (r *Reader) asDate(k kind, text []byte) []byte {
	end := len(text)
	if zone := end - len("+00:00"); zone > 0 && text[end-3] == ':' {
		end = zone
	} else if end > 0 && text[end-1] == 'Z' {
		end--
	}
	var dashes, before, after string
	switch k {
	case yearMonthKind:
		after = "-01"
	case yearKind:
		after = "-01-01"
	case monthDayKind:
		dashes, before = "--", "1972-"
	case dayKind:
		dashes, before = "---", "1972-12-"
	default:
		dashes, before, after = "--", "1972-", "-01"
	}
	part, ok := bytes.CutPrefix(text[:end], []byte(dashes))
	if !ok {
		return nil
	}
	start := len(r.scratch)
	r.scratch = append(append(r.scratch, before...), part...)
	r.scratch = append(append(r.scratch, after...), text[end:]...)
	return r.scratch[start:]
}

const secondsInDay = 24 * 60 * 60

// duration ::= '-'? 'P' (n 'Y')? (n 'M')? (n 'D')? ('T' (n 'H')? (n 'M')? (decimal 'S')?)?
func (v *value) parseDuration(text []byte) bool {
	text, isNegative := bytes.CutPrefix(text, []byte("-"))
	text, ok := bytes.CutPrefix(text, []byte("P"))
	date, clock, hasClock := bytes.Cut(text, []byte("T"))
	var dateParts, clockParts [3]decimal.Number
	if !ok || len(text) == 0 || hasClock && len(clock) == 0 ||
		!readParts(date, "YMD", &dateParts) || !readParts(clock, "HMS", &clockParts) {
		return false
	}
	scaled := func(n decimal.Number, by int64) decimal.Number { return n.Mul(decimal.FromInt(by)) }
	v.months, ok = scaled(dateParts[0], 12).Add(dateParts[1]).Int()
	v.number = scaled(dateParts[2], secondsInDay).Add(scaled(clockParts[0], 3600))
	v.number = v.number.Add(scaled(clockParts[1], 60)).Add(clockParts[2])
	if isNegative {
		v.months, v.number = -v.months, v.number.Neg()
	}
	return ok && !v.number.IsInf()
}

// readParts reads numbers, each followed by one of the units, in their order.
func readParts(text []byte, units string, parts *[3]decimal.Number) bool {
	for next := 0; len(text) > 0; {
		end := 0
		for end < len(text) && (isDigit(text[end]) || text[end] == '.') {
			end++
		}
		if end == len(text) {
			return false
		}
		unit := strings.IndexByte(units, text[end])
		number, ok := decimal.Parse(text[:end])
		if !ok || unit < next || text[end] != 'S' && !isInteger(text[:end]) {
			return false
		}
		parts[unit] = number
		next, text = unit+1, text[end+1:]
	}
	return true
}

// compare orders two values as -1, 0 or 1, if they have an order.
func compare(k kind, a, b *value) (order int, ok bool) {
	switch k {
	case decimalKind:
		return a.number.Cmp(b.number), true
	case floatKind, doubleKind:
		return cmp.Compare(a.float, b.float), math.IsNaN(a.float) == math.IsNaN(b.float)
	case durationKind:
		return compareDurations(a, b)
	}
	if a.moment.HasOffset == b.moment.HasOffset {
		return xsd.CompareMoments(a.moment, b.moment)
	}
	// The one without a time zone may be in any.
	const widest = 14 * 60
	east, _ := xsd.CompareMoments(inZone(a.moment, widest), inZone(b.moment, widest))
	west, _ := xsd.CompareMoments(inZone(a.moment, -widest), inZone(b.moment, -widest))
	return east, east == west
}

func inZone(m xsd.Moment, minutes int) xsd.Moment {
	if !m.HasOffset {
		m.HasOffset, m.OffsetMinutes = true, minutes
	}
	return m
}

// compareDurations adds both to the four months that XML Schema names, after which months are shortest and longest.
func compareDurations(a, b *value) (order int, ok bool) {
	for i, start := range [...]struct{ year, month int }{{1696, 9}, {1697, 2}, {1903, 3}, {1903, 7}} {
		here := a.secondsAfter(start.year, start.month).Cmp(b.secondsAfter(start.year, start.month))
		if i > 0 && here != order {
			return 0, false
		}
		order = here
	}
	return order, true
}

func (v *value) secondsAfter(year, month int) decimal.Number {
	const cycleMonths, cycleDays = 400 * 12, 146_097 // after which the calendar repeats
	end := time.Date(year, time.Month(month+int(v.months%cycleMonths)), 1, 0, 0, 0, 0, time.UTC)
	cycles := decimal.FromInt(v.months / cycleMonths).Mul(decimal.FromInt(cycleDays * secondsInDay))
	return cycles.Add(decimal.FromInt(end.Unix())).Add(v.number)
}

// appendKey appends the same bytes for equal values.
func (v *value) appendKey(dst []byte, k kind) []byte {
	switch k {
	case decimalKind:
		return v.number.Append(dst)
	case floatKind, doubleKind:
		if v.float == 0 {
			return append(dst, '0') // of either sign
		}
		return strconv.AppendFloat(dst, v.float, 'g', -1, 64)
	case durationKind:
		return v.number.Append(append(strconv.AppendInt(dst, v.months, 10), 'M'))
	}
	seconds := v.moment.Seconds()
	if k == timeKind {
		seconds = (seconds + secondsInDay) % secondsInDay
	}
	dst = append(strconv.AppendInt(dst, seconds, 10), '.')
	dst = append(dst, bytes.TrimRight(v.moment.Fraction, "0")...)
	if v.moment.HasOffset {
		dst = append(dst, 'Z')
	}
	return dst
}
