package csvinput

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/xmlrows/xmlrows/internal/fault"
)

func asXML(text string, o Options) (string, error) {
	_, reader := Open(iotest.OneByteReader(strings.NewReader(text)), ',', o)
	data, err := io.ReadAll(reader)
	return string(data), err
}

func TestRowsKeepTheirLines(t *testing.T) {
	const first, second = "<row><a>1</a><b>x</b></row>\n", "<row><a>2</a><b>y</b></row>\n"
	for _, c := range []struct {
		text    string
		options Options
		want    string
	}{
		{"a,b\n1,x\n2,y\n", Options{}, "\n" + first + second},
		{"a,b\r\n1,x\r\n2,y", Options{}, "\n" + first + second},
		{"a,b\r1,x\r2,y\r", Options{}, "\n" + first + second},
		{"a,b\r\r\n1,x\r\r\n", Options{}, "\n\n" + first + "\n"},
		{"\n,\na,b\n\n1,x\n \t\n\r\n2,y\n\x1a", Options{}, "\n\n\n\n" + first + "\n\n" + second + "\n"},
		{"sep=;\na;b\n1;x\n", Options{}, "\n\n" + first},
		{"A \"title\n\na;b\n1;x\n", Options{Delimiter: ';', HeaderLine: 3}, "\n\n\n" + first},
		{"a,b\n\"p\r\nq\",<&>\r\n2,y\n", Options{}, "\n<row><a>p\nq</a><b>&lt;&amp;&gt;</b></row>\n" + second},
		{"a,b\n,\n1,x\n, ,\n", Options{}, "\n\n" + first + "\n"},
		{"a,b\n\"\",\n", Options{}, "\n<row><a></a><b></b></row>\n"},
		{"a\n\"\"\n\n", Options{}, "\n<row><a></a></row>\n\n"},
		{"\"a;b\"\n1;2\n", Options{}, "\n<row><a_b header=\"a;b\">1;2</a_b></row>\n"},
		{"", Options{}, ""},
	} {
		got, err := asXML(c.text, c.options)
		if want := "<rows>" + c.want + "</rows>"; got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", c.text, got, err, want)
		}
	}
}

func TestColumnNames(t *testing.T) {
	columns, err := columnsOf([]string{"Order ID", "Order_ID", "", "x", "x", "x_2", "2026", "a:b", " é ", "column3"})
	var got [][2]string
	for _, c := range columns {
		got = append(got, [2]string{c.Name, c.Element})
	}
	want := [][2]string{
		{"Order ID", "Order_ID_2"}, {"Order_ID", "Order_ID"}, {"column3_2", "column3_2"}, {"x", "x"}, {"x_3", "x_3"},
		{"x_2", "x_2"}, {"2026", "_2026"}, {"a:b", "a_b"}, {" é ", "é"}, {"column3", "column3"},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestFaultsOfTheWholeFile(t *testing.T) {
	for text, want := range map[string]string{
		"a;Amount, EUR;c\nx;1,5;y\n":                     "two ways, as 3 columns separated by ';' or 2 separated by ','",
		"Who,,,Sums,\na,b,c,d,e\nx,y,z,1,2\n":            "may be the header",
		"Name,A\nRate,512 Hz\nUnit,mV\n\n57,992\n-6,5\n": "the numbers from line 5 on have no header",
		"a;b|c\n1;2|3\n":                                 "two ways",
		"name|alias\nx\ny\n":                             "put it in double quotes",
		"Name\nSmith, J\nJones, K\n":                     "line 1 may be the header, or a title above the header on line 2",
		"tags\nx;y\np;q\n":                               "may be the header",
		"a,b\nx,y,z\np,q,r\n":                            "may be the header",
		"a,b\n1,2\n\nx,y,z\n1,2,3\n4,5,6\n":              "title above the header on line 4",
		"a,b\n1,\"open\n2,y\n":                           "row on line 2 is not closed",
		"a,b,c\n1\",2,\"open\n3,4,5\nend\"\n":            "row on line 2 is not closed",
		"a,\xe9\n":                                       "the header on line 1: the row is not valid UTF-8",
		"a,b\n\"" + strings.Repeat("x", maxRow+1<<20):    "longer than 16 MB",
		strings.Repeat("x", maxHeading+1):                "limit for a column's name",
		strings.Repeat("x,", maxColumns):                 "the limit is 16384",
	} {
		_, reader := Open(strings.NewReader(text), ',', Options{})
		if _, err := io.Copy(io.Discard, reader); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v; want %q", text, err, want)
		}
	}
}

func TestRaggedRowsAreNotTakenForATitle(t *testing.T) {
	for _, text := range []string{
		"a,b\n1,2,3\n", "a,b\nx,y,z\n", "a,b\nx,y,z\np,q\nr,s\n", "name\nSmith, J\nJones\nBrown\n",
		"a,b\n1,2\n3,4\n5,6\nx,y,z\np,q,r\n", ",value\nx,y\np,q\n", "tags,n\nx|y|z,1\np|q|r,2\n",
	} {
		if _, err := asXML(text, Options{}); err != nil {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestFaultyRowsComeBackAsWritten(t *testing.T) {
	for row, want := range map[string]string{
		"1,2,3":         "the row has 3 fields, but the header has 2",
		"\"<\n%41&\"":   "the row has 1 field, but the header has 2",
		"5\" nail,2":    "a double quote is out of place",
		"\"a\"b,2":      "a double quote is out of place",
		"caf\xe9,2":     "not valid UTF-8",
		"escape\x1bé,2": "U+001B",
	} {
		text, err := asXML("a,b\n"+row+"\r\n1,2\n", Options{})
		start, end := strings.Index(text, rowStart), strings.Index(text, rowEnd)+len(rowEnd)
		if err != nil || text[end:] != "\n<row><a>1</a><b>2</b></row>\n</rows>" {
			t.Fatalf("%q gives %q, %v", row, text, err)
		}
		written, _ := RowText([]byte(text[start:end]))
		label, _, _ := strings.Cut(text[start+len(rowStart+"&"):], ";")
		reason := Explain(fault.UndeclaredEntity, label).Reason
		if string(written) != row || !strings.Contains(reason, want) {
			t.Errorf("%q comes back as %q, because %s", row, written, reason)
		}
	}
}

func TestRowCutShortByAFailedReadIsNoRow(t *testing.T) {
	failure := errors.New("the disk is gone")
	for _, last := range []string{"3,4", `3,"4`, `3,4"`} {
		_, reader := Open(io.MultiReader(strings.NewReader("a,b\n1,2\n"+last), iotest.ErrReader(failure)), ',', Options{})
		if got, err := io.ReadAll(reader); string(got) != "<rows>\n<row><a>1</a><b>2</b></row>\n" || !errors.Is(err, failure) {
			t.Errorf("%q gives %q, %v", last, got, err)
		}
	}
}

func TestViewGivesTheSameXMLAtAnyOffset(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"x", "é", ",", `"`, "\n", " ", "<", "&", "]]>", "word"}
	var text bytes.Buffer
	writer := csv.NewWriter(&text)
	want := []string{}
	_ = writer.Write([]string{"a", "a"})
	for range 5000 {
		field := fmt.Sprint(pieces[random.IntN(len(pieces))], pieces[random.IntN(len(pieces))])
		_, want = writer.Write([]string{field, "z"}), append(want, field)
	}
	writer.Flush()

	layout, reader := Open(bytes.NewReader(text.Bytes()), ',', Options{})
	whole, _ := io.ReadAll(reader)
	var parsed struct {
		A []string `xml:"row>a"`
	}
	if err := xml.Unmarshal(whole, &parsed); err != nil || !cmp.Equal(parsed.A, want) {
		t.Fatalf("encoding/xml reads other fields: %v", err)
	}
	view := layout.View(bytes.NewReader(text.Bytes()))
	for i := range 300 {
		offset := random.Int64N(int64(len(whole)) >> (i % 3 * 7))
		if i%10 == 0 { // as in a new process
			place := view.Before(offset)
			view = layout.View(bytes.NewReader(text.Bytes()))
			view.Remember(place)
		}
		got, err := io.ReadAll(io.NewSectionReader(view, offset, 3000))
		if err != nil || !bytes.Equal(got, whole[offset:min(offset+3000, int64(len(whole)))]) {
			t.Fatalf("at %d: %q, %v", offset, got, err)
		}
	}
}
