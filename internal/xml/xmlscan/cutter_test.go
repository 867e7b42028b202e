package xmlscan

import (
	"bytes"
	"strings"
	"testing"
)

func TestLastBracketIsLastIndexByte(t *testing.T) {
	for _, filler := range []byte{'a', '<' + 1, '<' | 0x80, 0} {
		for at := -1; at < 1100; at++ {
			data := bytes.Repeat([]byte{filler}, 1100)
			if at >= 0 {
				data[at], data[max(0, at-3)] = '<', '<'
			}
			if got := lastBracket(data); got != at {
				t.Fatalf("among %q: got %d, want %d", filler, got, at)
			}
		}
	}
}

func TestCutPrefersARecordThatIsNotCommentedOut(t *testing.T) {
	for tail, want := range map[string]string{
		`<rom/><info/>`:                      `<rom/><info/>`,
		`<rom/><!-- note --><info/>`:         `<rom/><!-- note --><info/>`,
		`<rom/><!-- <rom/> --><info/><end/>`: `<end/>`,
	} {
		data := []byte("<r>" + strings.Repeat("<a/>", 100) + tail)
		if cut, _ := findCut(data, []string{"rom"}); string(data[cut:]) != want {
			t.Errorf("%s is cut before %s, want %s", tail, data[cut:], want)
		}
	}
}

func TestCutKeepsAWideRowWhole(t *testing.T) {
	row := "<row>" + strings.Repeat("<c><v>1</v></c>", 1000)
	data := []byte("<r>" + strings.Repeat(row+"</row>", 3) + row)
	if cut, _ := findCut(data, []string{"row"}); string(data[cut:]) != row {
		t.Errorf("the cut is %d bytes from the end, want %d", len(data)-cut, len(row))
	}
}
