package textfn

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/itchyny/timefmt-go"
)

func convertDate(t *testing.T, text, from, to string) (string, error) {
	t.Helper()
	conversion, err := CompileDateConversion(from, to)
	if err != nil {
		return "", err
	}
	got, err := conversion.Append(earlier(), []byte(text))
	return added(t, got), err
}

func TestConvertDate(t *testing.T) {
	const mail, iso = "%a, %d %b %Y %T %Z", "%FT%T%:z"
	for _, c := range [][4]string{
		{" 1.3.2024\n", "%d.%m.%Y", "%F", "2024-03-01"},
		{"20240229", "%Y%m%d", "%-d %B %Y, %a 100%%", "29 February 2024, Thu 100%"},
		{"5  SEPT 68", "%e %b %y", "%F", "2068-09-05"},
		{"May 5 69", "%B %d %y", "%F", "1969-05-05"},
		{"2024年3月1日", "%Y年%m月%d日", "%F", "2024-03-01"},
		{"2024-03", "%F | %Y-%m | %Y", "%F %T", "2024-03-01 00:00:00"},
		{"02-29", "%m-%d", "%d %b", "29 Feb"},
		{"2024-366", "%Y-%j", "%F", "2024-12-31"},
		{"2020-W53-7", "%G-W%V-%u", "%F", "2021-01-03"},
		{"12:05\u202fam", "%I:%M %p", "%R", "00:05"},
		{"12:05 PM", "%I:%M %p", "%R", "12:05"},
		{"2024-12-31 24:00", "%F %R", "%F %R", "2025-01-01 00:00"},
		{"Fri, 01 Mar 2024 23:20:30 EST", mail, iso, "2024-03-01T23:20:30-05:00"},
		{"Mon, 01 Jul 2024 23:20:30 CEST", mail, iso, "2024-07-01T23:20:30+02:00"},
		{"Mon, 01 Jul 2024 23:20:30 ACST", mail, iso, "2024-07-01T23:20:30+09:30"},
		{"Fri, 01 Mar 2024 23:20:30 +0530", mail, iso, "2024-03-01T23:20:30+05:30"},
		{"Fri, 01 Mar 2024 23:20:30 EST", mail, "%F %R %Z", "2024-03-01 23:20 EST"},
		{"Fri, 01 Mar 2024 23:20:30 EST", mail, "%FT%TZ", "2024-03-02T04:20:30Z"},
		{"2024-03-01T10:20:30Z", "%FT%TZ", iso, "2024-03-01T10:20:30+00:00"},
		{"2024-03-01T10:20:30", "%FT%T%z|%FT%T", "%F %T %z", "2024-03-01 10:20:30"},
		{"2024-03-01 10:20:30 -0000", "%F %T %z", iso, "2024-03-01T10:20:30+00:00"},
		{"2024-03-01 10:20:30 -0330", "%F %T %z", iso, "2024-03-01T10:20:30-03:30"},
		{"2024-03-01T10:20:30Z", "%FT%T%z", iso, "2024-03-01T10:20:30+00:00"},
		{"1970-01-01T01:00:00+01", iso, "%s", "0"},
		{"1709288430", "%s", iso, "2024-03-01T10:20:30+00:00"},
		{"1709288430 -0100", "%s %z", iso, "2024-03-01T09:20:30-01:00"},
		{"1709288430123", "%s%3f", "%T.%f", "10:20:30.123000"},
		{"-0.25", "%s.%f", "%F %T.%2f", "1969-12-31 23:59:59.75"},
		{"-1.25", "%s.%f", "%s.%2f", "-1.25"},
		{"10:20:30.1234567891", "%T.%f", "%3f %9f", "123 123456789"},

		{"31.02.2024", "%F|%d.%m.%Y", "%F", "error: in the calendar"},
		{"2023-366", "%Y-%j", "%F", "error: in the calendar"},
		{"2021-W53", "%G-W%V", "%F", "error: in the calendar"},
		{"2024-13-01", "%F", "%F", `error: a month from 01 to 12, found "13-01"`},
		{"1.3.24", "%d.%m.%Y", "%F", "error: a four-digit year"},
		{"2024111", "%Y%m%d", "%F", "error: a day"},
		{"2024-03-01x", "%F", "%F", `error: nothing more, found "x"`},
		{"", "%F", "%F", "error: found the end"},
		{"2024-03-01\n", "%F%n", "%F", "error: found the end"},
		{"1 Marzo 2024", "%d %B %Y", "%F", "error: does not fit"},
		{"24:01", "%R", "%R", "error: on the clock"},
		{"13:00 AM", "%R %p", "%R", "error: on the clock"},
		{"10:00 +0100 GMT", "%R %z %Z", "%R", "error: to agree"},
		{"Mon, 01 Mar 2024 23:20:30 GMT", mail, iso, "error: which is Friday"},
		{"Fri, 01 Mar 2024 23:20:30 IST", mail, iso, `error: found "IST"`},
		{"Fri, 01 Mar 2024 23:20:30 +0160", mail, iso, "error: an offset"},
		{"1709288430123", "%s", "%F", "error: milliseconds"},

		{"", "yyyy-MM-dd", "%F", "error: strftime"},
		{"", "%F", "yyyy", "error: strftime"},
		{"", "%F|", "%F", "error: strftime"},
		{"", "%F", "%Q", `error: unknown directive "%Q"`},
		{"", "%F%", "%F", `error: unknown directive "%"`},
		{"", "%d.%m", "%F", "error: does not read the year"},
		{"", "%Y-%M-%d", "%F", "error: does not read the"},
		{"", "%I:%M", "%R", "error: needs %p"},
		{"", "%Y-%V", "%F", "error: %G"},
		{"", "%Y-%U", "%F", "error: not read"},
		{"", "%H:%M:%s", "%T", "error: %S is the seconds"},
		{"", "%s%f", "%T", "error: needs its width"},
	} {
		got, err := convertDate(t, c[0], c[1], c[2])
		checkOutcome(t, c[:3], got, err, c[3])
	}
}

func TestWrittenDatesReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 1000 {
		moment := time.Unix(r.Int64N(2e10)-1e10, 0).In(time.FixedZone("", (r.IntN(105)-48)*900))
		for _, pattern := range []string{"%Y%m%d%H%M%S%z", "%c %:z", "%A %-d %B %Y %l:%M:%S%P %z", "%G%V%u %T%z", "%Y%j %w %k:%M:%S%z", "%s%z"} {
			text := timefmt.Format(moment, pattern)
			got, err := convertDate(t, text, pattern, "%FT%T%:z")
			checkOutcome(t, []string{text, pattern}, got, err, moment.Format("2006-01-02T15:04:05-07:00"))
		}
	}
}

// withoutQuickWays leaves every step to be read by itself, and every piece to timefmt.
func withoutQuickWays(c *DateConversion) {
	c.layouts = nil
	for i := range c.writer.pieces {
		c.writer.pieces[i].form = ""
	}
}

func TestQuickDatesAgreeWithGeneral(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for _, from := range []string{"%F %T %z", "%FT%R%:z", "%d.%m.%Y", "%F %TZ", "%Y%m%d%H%M%S", "%a, %d %b %Y %R %Z", "%d.%m.%Y %d %m", "%b %F", "%y %Y/%m/%e %I %H%p", "%s"} {
		for _, to := range []string{"%FT%T%:z", "%d%%%m %Y%z", "%FT%TZ", "%-d %b %Y"} {
			quick, err := CompileDateConversion(from, to)
			if err != nil {
				t.Fatal(err)
			}
			general, _ := CompileDateConversion(from, to)
			withoutQuickWays(general)
			for range 500 {
				moment := time.Unix(r.Int64N(3e11)-6e10, 0).In(time.FixedZone("", (r.IntN(105)-48)*900))
				text := []byte(timefmt.Format(moment, from))
				for range r.IntN(3) {
					const noise = "000123469 :+,-/Z"
					text[r.IntN(len(text))] = noise[r.IntN(len(noise))]
				}
				got, gotErr := quick.Append(nil, append(slices.Clip(text), strings.Repeat("1", r.IntN(100))...)[:len(text)])
				want, wantErr := general.Append(nil, text)
				if string(got) != string(want) || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
					t.Fatalf("%q from %q to %q: got %q, %v; want %q, %v", text, from, to, got, gotErr, want, wantErr)
				}
			}
		}
	}
}

func TestOffsetsAgreeWithTime(t *testing.T) {
	for minutes := -24*60 + 1; minutes < 24*60; minutes++ {
		got := appendOffset(appendOffset(nil, minutes*60, true), minutes*60, false)
		if want := time.Unix(0, 0).In(time.FixedZone("", minutes*60)).Format("-07:00-0700"); string(got) != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
