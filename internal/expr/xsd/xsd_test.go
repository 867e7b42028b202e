package xsd

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestValid(t *testing.T) {
	for _, c := range []struct{ name, good, bad string }{
		{"integer", "0|-7|+007| 12\n|123456789012345678901234567890", "|-|1.0|1e3|1 2|١"},
		{"decimal", "1|-1.50|.5|5.|+0.0", "|.|-.|1e3|1,5|1.2.3|NaN"},
		{"boolean", "true|false|1| 0 ", "|True|yes|01"},
		{
			"date", "2024-02-29|2000-02-29Z|-0044-03-15|12024-01-01+14:00",
			"|2023-02-29|1900-02-29|2024-04-31|2024-1-1|24-01-01|02024-01-01|2024-01-01+14:01|2024-01-01+0100|2024-01-01T00:00:00|10:00:00",
		},
		{
			"datetime", "2024-01-01T10:20:30|2024-01-01T24:00:00.0Z|2024-01-01T10:20:30.1234567891-05:30",
			"2024-01-01|2024-01-01T|2024-01-01 10:20:30|2024-01-01T10:20|2024-01-01T24:00:01|2024-01-01T10:60:00|2024-01-01T10:20:30.|2024-01-01T10:20:30Zx",
		},
	} {
		typ, ok := ParseType(c.name)
		if !ok || typ.Name() != c.name || Names()[typ] != c.name {
			t.Fatalf("ParseType(%q) = %v, %v", c.name, typ, ok)
		}
		for texts, want := range map[string]bool{c.good: true, c.bad: false} {
			for text := range strings.SplitSeq(texts, "|") {
				if typ.Valid([]byte(text)) != want || !String.Valid([]byte(text)) {
					t.Errorf("%s %q: want %v", c.name, text, want)
				}
			}
		}
	}
	if _, ok := ParseType("float"); ok {
		t.Error("float is a type")
	}
}

func TestCalendarAgreesWithTime(t *testing.T) {
	for year := -4; year <= 400; year++ {
		for month := range 14 {
			for day := range 33 {
				_, m, d := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Date()
				if want := int(m) == month && d == day; IsCalendarDay(year, month, day) != want {
					t.Fatalf("%d-%d-%d: want %v", year, month, day, want)
				}
			}
		}
	}
}

func TestCompareMoments(t *testing.T) {
	for _, line := range []string{
		"2024-01-31 < 2024-02-01",
		"9999-12-31 < 10000-01-01",
		"2024-01-01 = 2024-01-01T00:00:00",
		"2024-01-01T24:00:00 = 2024-01-02",
		"2024-01-01T12:00:00+02:00 < 2024-01-01T11:00:00Z",
		"2024-01-01T12:00:00+02:00 > 2024-01-01T11:00:00",
		"10:00:00.5 > 10:00:00.49",
		"10:00:00.50 = 10:00:00.5",
		"24:00:00 = 00:00:00",
		"10:00:00 ? 2024-01-01",
	} {
		f := strings.Fields(line)
		a, okA := ParseMoment([]byte(f[0]))
		b, okB := ParseMoment([]byte(f[2]))
		got := "?"
		if order, ok := CompareMoments(a, b); ok {
			got = string("<=>"[order+1])
		}
		if !okA || !okB || got != f[1] {
			t.Errorf("%s: got %s", line, got)
		}
	}
}

func TestUsualFormsAgreeWithAnyForm(t *testing.T) {
	const noise = "0123456789/:;,-+.TZ \x00\xb0\xb9\xff"
	r := rand.New(rand.NewPCG(1, 2))
	for _, seed := range []string{"-12.50", "123", "-1234567.890123456", "1234567890.12", "false", "2023-02-28T00:00:00.000-01:00", "2024-02-28", "1900-12-31", "2023-02-20T23:59:59.25Z", "2024-10-30T14:00:00+13:30"} {
		for range 20000 {
			text := []byte(seed)
			for range r.IntN(3) {
				text[r.IntN(len(text))] = noise[r.IntN(len(noise))]
			}
			if r.IntN(2) == 0 {
				text = text[:r.IntN(len(text))]
			}
			for typ := range DateTime + 1 {
				roomy := append(slices.Clone(text), "1234567890123456"...)[:len(text)]
				if want := typ.validInAnyForm(text); typ.Valid(text) != want || !want && typ.AllUsual()([][]byte{nil, roomy}, []int{0, 1}) {
					t.Fatalf("%s %q: want %v", typ.Name(), text, want)
				}
			}
		}
	}
}
