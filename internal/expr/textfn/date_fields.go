package textfn

import (
	"time"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

type dateField uint8

const (
	fieldYear dateField = iota
	fieldMonth
	fieldDay
	fieldYearDay
	fieldWeekYear
	fieldWeek
	fieldWeekday // Sunday is 0
	fieldHour
	fieldHalfDay // AM is 0
	fieldMinute
	fieldSecond
	fieldNanosecond
	fieldOffset // in seconds east of UTC
	fieldCount
)

// maxYear is the last that four digits can write.
const maxYear = 9999

// dateFields collects what a text says about a date.
type dateFields struct {
	values                [fieldCount]int
	given                 uint16
	contradicts           bool
	zoneName              string
	epoch                 int64
	hasEpoch, beforeEpoch bool
}

func (f *dateFields) has(field dateField) bool { return f.given&(1<<field) != 0 }

func (f *dateFields) set(field dateField, value int) {
	if f.has(field) && f.values[field] != value {
		f.contradicts = true
	}
	f.values[field] = value
	f.given |= 1 << field
}

func (f *dateFields) valueOr(field dateField, otherwise int) int {
	if f.has(field) {
		return f.values[field]
	}
	return otherwise
}

// setClock replaces the fields from the year to the nanosecond.
func (f *dateFields) setClock(clock time.Time) {
	v := &f.values
	year, month, day := clock.Date()
	v[fieldYear], v[fieldMonth], v[fieldDay], v[fieldNanosecond] = year, int(month), day, clock.Nanosecond()
	v[fieldHour], v[fieldMinute], v[fieldSecond] = clock.Clock()
}

// clock returns the time that the fields show, in their zone or else labelled UTC.
func (f *dateFields) clock(inZone bool) time.Time {
	v, zone := &f.values, time.UTC
	if inZone && v[fieldOffset] != 0 {
		zone = time.FixedZone("", v[fieldOffset])
	}
	return time.Date(v[fieldYear], time.Month(v[fieldMonth]), v[fieldDay], v[fieldHour], v[fieldMinute], v[fieldSecond], v[fieldNanosecond], zone)
}

const expectedWeekday = "the weekday of that date, which is "

var expectedWeekdays = [...]string{
	expectedWeekday + "Sunday", expectedWeekday + "Monday", expectedWeekday + "Tuesday", expectedWeekday + "Wednesday",
	expectedWeekday + "Thursday", expectedWeekday + "Friday", expectedWeekday + "Saturday",
}

// settle works out every field from the year to the nanosecond, or else returns what was expected of those given.
func (f *dateFields) settle() (expected string) {
	v := &f.values
	if f.hasEpoch {
		nanoseconds := int64(v[fieldNanosecond])
		if f.beforeEpoch {
			nanoseconds = -nanoseconds
		}
		f.setClock(time.Unix(f.epoch+int64(v[fieldOffset]), nanoseconds).UTC())
		return ""
	}
	switch {
	case !f.settleDay():
		return "a day that is in the calendar"
	case !f.settleHour():
		return "a time that is on the clock"
	case f.contradicts:
		return "the parts that say the same thing to agree"
	}
	if f.has(fieldWeekday) && f.has(fieldYear) && f.has(fieldDay) {
		if weekday := midnight(v[fieldYear], v[fieldMonth], v[fieldDay]).Weekday(); int(weekday) != v[fieldWeekday] {
			return expectedWeekdays[weekday]
		}
	}
	if v[fieldHour] == 24 {
		f.setClock(f.clock(false))
	}
	return ""
}

func midnight(year, month, day int) time.Time {
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
}

func (f *dateFields) settleDay() (exists bool) {
	const anyLeapYear = 2000
	v := &f.values
	v[fieldYear] = f.valueOr(fieldYear, anyLeapYear)
	if f.has(fieldWeek) || f.has(fieldYearDay) {
		return f.settleCountedDay()
	}
	v[fieldMonth], v[fieldDay] = f.valueOr(fieldMonth, 1), f.valueOr(fieldDay, 1)
	return xsd.IsCalendarDay(v[fieldYear], v[fieldMonth], v[fieldDay])
}

// settleCountedDay finds a day from its week, or from its number in the year.
func (f *dateFields) settleCountedDay() (exists bool) {
	v := &f.values
	var day time.Time
	if f.has(fieldWeek) {
		inFirstWeek := midnight(v[fieldWeekYear], 1, 4)
		sinceMonday := func(weekday int) int { return (weekday + 6) % 7 }
		day = inFirstWeek.AddDate(0, 0, 7*(v[fieldWeek]-1)+sinceMonday(f.valueOr(fieldWeekday, 1))-sinceMonday(int(inFirstWeek.Weekday())))
		_, week := day.ISOWeek()
		exists = week == v[fieldWeek]
	} else {
		day = midnight(v[fieldYear], 1, v[fieldYearDay])
		exists = day.Year() == v[fieldYear]
	}
	v[fieldYear] = day.Year()
	f.set(fieldMonth, int(day.Month()))
	f.set(fieldDay, day.Day())
	return exists
}

// settleHour allows 24:00:00, the end of the day.
func (f *dateFields) settleHour() (exists bool) {
	v := &f.values
	if f.has(fieldHalfDay) && f.has(fieldHour) {
		if v[fieldHour] >= 1 && v[fieldHour] <= 12 {
			v[fieldHour] = v[fieldHour]%12 + 12*v[fieldHalfDay]
		}
		return v[fieldHour]/12 == v[fieldHalfDay]
	}
	return v[fieldHour] < 24 || v[fieldMinute]|v[fieldSecond]|v[fieldNanosecond] == 0
}
