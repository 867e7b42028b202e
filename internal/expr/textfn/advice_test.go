package textfn

import "testing"

func TestAdvice(t *testing.T) {
	number := func(text string) string { return AdviseNumber("N", []byte(text), false) }
	whole := func(text string) string { return AdviseNumber("N", []byte(text), true) }
	day := func(text string) string { return AdviseDate("D", []byte(text), false) }
	moment := func(text string) string { return AdviseDate("D", []byte(text), true) }
	for _, c := range [][2]string{
		{number("1.234,50-"), "parse-number(N, ',', '.') reads it as -1234.5"},
		{number("1'234.5"), "parse-number(N, '.', '''') reads it as 1234.5"},
		{number("1,234"), "parse-number(N, ',', '.') reads it as 1.234, and parse-number(N, '.', ',') as 1234"},
		{number("12 EUR"), "parse-number() reads other notations, once translate() has dropped any unit"},
		{number("none"), ""},
		{whole("1,234"), "parse-number(N, '.', ',') reads it as 1234"},
		{whole("1.5"), ""},
		{day("31.12.2024"), "convert-date(D, '%d.%m.%Y', '%F') reads it as 2024-12-31"},
		{day("12/31/2024"), "convert-date(D, '%m/%d/%Y', '%F') reads it as 2024-12-31"},
		{day("01/02/2024"), "convert-date(D, '%d/%m/%Y', '%F') reads it as 2024-02-01, " +
			"and convert-date(D, '%m/%d/%Y', '%F') as 2024-01-02"},
		{day("20241231"), "convert-date(D, '%Y%m%d', '%F') reads it as 2024-12-31"},
		{day("2024-02-30"), ""},
		{day("Q1 2024"), "convert-date() reads other notations"},
		{moment("31.12.2024 23:59"), "convert-date(D, '%d.%m.%Y %R', '%FT%T') reads it as 2024-12-31T23:59:00"},
		{moment("Tue, 31 Dec 2024 23:59:00 +0100"),
			"convert-date(D, '%a, %d %b %Y %T %z', '%FT%T%:z') reads it as 2024-12-31T23:59:00+01:00"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
