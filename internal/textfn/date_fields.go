package textfn

import (
	"time"

	"github.com/xmlrows/xmlrows/internal/xsd"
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

// clock returns the date and time as written, labelled UTC, or else what was expected of the fields.
func (f *dateFields) clock() (clock time.Time, expected string) {
	if f.hasEpoch {
		nanoseconds := int64(f.values[fieldNanosecond])
		if f.beforeEpoch {
			nanoseconds = -nanoseconds
		}
		return time.Unix(f.epoch+int64(f.values[fieldOffset]), nanoseconds).UTC(), ""
	}
	day, exists := f.day()
	sinceMidnight, isTime := f.timeOfDay()
	switch {
	case !exists:
		return clock, "a day that is in the calendar"
	case !isTime:
		return clock, "a time that is on the clock"
	case f.contradicts:
		return clock, "the parts that say the same thing to agree"
	case f.has(fieldWeekday) && f.has(fieldYear) && (f.has(fieldDay) || f.has(fieldYearDay)) && int(day.Weekday()) != f.values[fieldWeekday]:
		return clock, "the weekday of that date, which is " + day.Weekday().String()
	default:
		return day.Add(sinceMidnight), ""
	}
}

func (f *dateFields) day() (day time.Time, exists bool) {
	const anyLeapYear = 2000
	year := f.valueOr(fieldYear, anyLeapYear)
	switch {
	case f.has(fieldWeek):
		inFirstWeek := time.Date(f.values[fieldWeekYear], time.January, 4, 0, 0, 0, 0, time.UTC)
		sinceMonday := func(weekday int) int { return (weekday + 6) % 7 }
		day = inFirstWeek.AddDate(0, 0, 7*(f.values[fieldWeek]-1)+sinceMonday(f.valueOr(fieldWeekday, 1))-sinceMonday(int(inFirstWeek.Weekday())))
		_, week := day.ISOWeek()
		exists = week == f.values[fieldWeek]
	case f.has(fieldYearDay):
		day = time.Date(year, time.January, f.values[fieldYearDay], 0, 0, 0, 0, time.UTC)
		exists = day.Year() == year
	default:
		month, dayOfMonth := f.valueOr(fieldMonth, 1), f.valueOr(fieldDay, 1)
		return time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC), xsd.IsCalendarDay(year, month, dayOfMonth)
	}
	f.set(fieldMonth, int(day.Month()))
	f.set(fieldDay, day.Day())
	return day, exists
}

// timeOfDay allows 24:00:00, the end of the day.
func (f *dateFields) timeOfDay() (time.Duration, bool) {
	hour := f.values[fieldHour]
	if f.has(fieldHalfDay) && f.has(fieldHour) {
		if hour >= 1 && hour <= 12 {
			hour = hour%12 + 12*f.values[fieldHalfDay]
		}
		if hour/12 != f.values[fieldHalfDay] {
			return 0, false
		}
	}
	seconds := hour*3600 + f.values[fieldMinute]*60 + f.values[fieldSecond]
	sinceMidnight := time.Duration(seconds)*time.Second + time.Duration(f.values[fieldNanosecond])
	return sinceMidnight, sinceMidnight <= 24*time.Hour
}
