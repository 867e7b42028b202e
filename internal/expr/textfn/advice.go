package textfn

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A reading is a call that makes sense of a value, and its result.
type reading struct{ call, result string }

// spellReadings gives every reading, since the value alone may not tell which is meant.
func spellReadings(all []reading, otherwise string) string {
	if len(all) == 0 {
		return otherwise
	}
	advice := fmt.Sprintf("%s reads it as %s", all[0].call, all[0].result)
	for _, other := range all[1:] {
		advice += fmt.Sprintf(", and %s as %s", other.call, other.result)
	}
	return advice
}

// localMarks are decimal and group marks. Where two give the same number, the first is named.
var localMarks = [][2]string{{",", "."}, {".", ","}, {",", " "}, {".", " "}, {".", "'"}, {",", "'"}}

// AdviseNumber says how to read text that an expression gave and that is no plain number, or returns "".
func AdviseNumber(expression string, text []byte, wantsWhole bool) string {
	var all []reading
	fits := false
	for _, marks := range localMarks {
		n, err := ParseNumber(text, []byte(marks[0]), []byte(marks[1]))
		if err != nil {
			continue
		}
		fits = true
		result := string(n.Append(nil))
		isKnown := slices.ContainsFunc(all, func(r reading) bool { return r.result == result })
		if !isKnown && (!wantsWhole || !strings.Contains(result, ".")) {
			group := "'" + strings.ReplaceAll(marks[1], "'", "''") + "'"
			all = append(all, reading{fmt.Sprintf("parse-number(%s, '%s', %s)", expression, marks[0], group), result})
		}
	}
	if fits || !hasDigit(text) {
		return spellReadings(all, "")
	}
	return "parse-number() reads other notations, once translate() has dropped any unit"
}

func hasDigit(text []byte) bool {
	return slices.ContainsFunc(text, func(b byte) bool { return b >= '0' && b <= '9' })
}

type localDate struct {
	from, to   string
	conversion *DateConversion
}

// localDates compiles the usual ways to write a day, alone or with a time. to is the ISO form.
func localDates(to string) []localDate {
	days := []string{
		"%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%F",
		"%d.%m.%y", "%d/%m/%y", "%m/%d/%y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%a, %d %b %Y",
	}
	times := []string{"", " %T", " %R", " %I:%M:%S %p", " %I:%M %p", " %T %z", "T%T", "T%T%z", "%H%M%S"}
	var all []localDate
	for _, day := range days {
		for _, time := range times {
			if time == "%H%M%S" && day != "%Y%m%d" {
				continue
			}
			local := localDate{from: day + time, to: to}
			if strings.HasSuffix(time, "%z") && to != "%F" {
				local.to += "%:z"
			}
			var err error
			if local.conversion, err = CompileDateConversion(local.from, local.to); err == nil {
				all = append(all, local)
			}
		}
	}
	return all
}

var (
	localDays    = sync.OnceValue(func() []localDate { return localDates("%F") })
	localMoments = sync.OnceValue(func() []localDate { return localDates("%FT%T") })
)

// AdviseDate says how to read text that an expression gave and that is no ISO date, or returns "".
func AdviseDate(expression string, text []byte, wantsTime bool) string {
	if !hasDigit(text) {
		return ""
	}
	candidates := localDays
	if wantsTime {
		candidates = localMoments
	}
	var all []reading
	for _, local := range candidates() {
		if result, err := local.conversion.Append(nil, text); err == nil {
			call := fmt.Sprintf("convert-date(%s, '%s', '%s')", expression, local.from, local.to)
			all = append(all, reading{call, string(result)})
		}
	}
	if len(all) == 0 && len(text) >= len("2000-01-01") && text[4] == '-' && text[7] == '-' && !wantsTime {
		return "" // the notation is right, and the day is not
	}
	return spellReadings(all, "convert-date() reads other notations")
}
