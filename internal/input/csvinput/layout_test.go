package csvinput

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"
)

// layouts gives, for texts that can be read in one way, the headings and the first row.
var layouts = map[string]string{
	"a;b\n1,5;2\n":                         "a|b 1,5|2",
	"\"a\";\"b\"\n1;2\n":                   "a|b 1|2",
	"a\tb\n":                               "a|b ",
	"a|b\r1|2\r":                           "a|b 1|2",
	"a;Sum, EUR;c\nx;1,5;y\nx;2;y\n":       "a|Sum, EUR|c x|1,5|y",
	"Name, first;n\nx;1\ny;2\n":            "Name, first|n x|1",
	"\"sep=;\"\na;b\n1;2\n":                "a|b 1|2",
	"SEP=;;\nReport\na;b\n1;2\n":           "a|b 1|2",
	"Report\na,b\n1,2\n":                   "a|b 1|2",
	"Report\nMade today\n\na,b\nx,y\n":     "a|b x|y",
	"Report, March\na,b,c\n1,2,3\n":        "a|b|c 1|2|3",
	"Report, March\n\na;b\n1,5;2\n2,5;3\n": "a|b 1,5|2",
	"Report,,\n,,\na,b,c\nx,y,z\n":         "a|b|c x|y|z",
	"Report;;\n;;\na;b;c\n1,5;2;3\n":       "a|b|c 1,5|2|3",
	"The 5\" list\n\na,b\n1,2\n3,4\n":      "a|b 1|2",
	"Staff list\na,b,c\nx,y,z\n":           "a|b|c x|y|z",
	"Report\n\nname,2025,2026\nx,1,2\n":    "name|2025|2026 x|1|2",
	"Statement\nAccount:;12\nPeriod:;May\n\nday;sum;text\n1.5.;2,50;x\n2.5.;3;y\n": "day|sum|text 1.5.|2,50|x",
}

func TestTextsWithOneReading(t *testing.T) {
	for text, want := range layouts {
		layout, reader := Open(strings.NewReader(text), ',', Options{})
		var parsed struct {
			Rows []struct {
				Fields []string `xml:",any"`
			} `xml:"row"`
		}
		err := xml.NewDecoder(reader).Decode(&parsed)
		var names []string
		for _, column := range layout.Columns {
			names = append(names, column.Name)
		}
		got := strings.Join(names, "|") + " "
		if len(parsed.Rows) > 0 {
			got += strings.Join(parsed.Rows[0].Fields, "|")
		}
		if got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

// FuzzOpen checks that any text gives an error, or XML that a view repeats and whose
// only faults are those of marked rows. As a lookup file, it must come to an end.
func FuzzOpen(f *testing.F) {
	for text := range layouts {
		f.Add(text, uint8(0), uint16(9))
	}
	f.Add("x\r\na,\"b\r\nc\"\r\n1,\"2\"\"\"\r\n3\r\n\xff,<\x1a", uint8(2), uint16(40))
	f.Fuzz(func(t *testing.T, text string, headerLine uint8, offset uint16) {
		isWide := func(fields []string) bool { return len(fields) > 1 }
		if table := FindTable(text, isWide); isWide(table.Header) {
			for err := error(nil); err == nil; {
				_, _, err = table.Next()
			}
		}
		layout, reader := Open(strings.NewReader(text), ',', Options{HeaderLine: int(headerLine % 4)})
		whole, err := io.ReadAll(reader)
		if err != nil || len(layout.Columns) == 0 {
			return
		}
		from := int64(offset) % int64(len(whole))
		again, err := io.ReadAll(io.NewSectionReader(layout.View(strings.NewReader(text)), from, int64(len(whole))))
		if err != nil || !bytes.Equal(again, whole[from:]) {
			t.Fatalf("from %d the view gives %q, %v; want %q", from, again, err, whole[from:])
		}
		decoder := xml.NewDecoder(strings.NewReader(strings.ReplaceAll(string(whole), rowStart+flawStart, rowStart)))
		for err == nil {
			_, err = decoder.Token()
		}
		// encoding/xml has the narrower names of XML 1.0's fourth edition.
		if !errors.Is(err, io.EOF) && !strings.Contains(err.Error(), "invalid XML name") {
			t.Fatalf("%q is not well-formed: %v", whole, err)
		}
	})
}
