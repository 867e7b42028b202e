package output

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPackedRowsKeepMissingApartFromEmpty(t *testing.T) {
	var rows [][][]byte
	var packed []byte
	for _, length := range []int{0, 1, 126, 127, 128, 16382, 16383, 70000} {
		row := [][]byte{nil, bytes.Repeat([]byte{0x80}, length), {}}
		rows, packed = append(rows, row), Packer{}.AppendRow(packed, row)
	}
	got := make([][]byte, 3)
	for _, want := range rows {
		packed = Unpack(packed, got)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	}
	if len(packed) > 0 {
		t.Errorf("%d bytes left over", len(packed))
	}
}

func TestNumbersKeepEveryPlace(t *testing.T) {
	for cell, want := range map[string]string{
		"0": "0", "-0": "0", "-0.00": "0.00", "+007": "7", " 5\n": "5", ".5": "0.5", "-.05": "-0.05", "5.": "5",
		"100": "100", "1.250": "1.250", "-12345678901234567890": "-12345678901234567890",
	} {
		if got := ParseNumber([]byte(cell)).Append(nil); string(got) != want {
			t.Errorf("%q gives %s, want %s", cell, got, want)
		}
	}
}

func TestClockTicks(t *testing.T) {
	for cell, want := range map[string]int64{
		"1970-01-02":                  86_400_000,
		"1970-01-01T24:00:00":         86_400_000,
		"1969-12-31T23:59:59.5":       -500,
		"1970-01-01T00:00:01.0250":    1025,
		"1970-01-01T00:00:01+05:30":   1000,
		" 1970-01-01T00:00:00.001Z\n": 1,
	} {
		if got := ParseClock([]byte(cell)).Ticks(3); got != want {
			t.Errorf("%q is %d ms, want %d", cell, got, want)
		}
	}
}
