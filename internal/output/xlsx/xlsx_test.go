package xlsx

import (
	"archive/zip"
	"bytes"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type testBook struct {
	*Workbook
	t       *testing.T
	content bytes.Buffer
}

func newBook(t *testing.T) *testBook {
	b := &testBook{t: t}
	var err error
	b.Workbook, err = New(&b.content)
	must(t, err)
	return b
}

// table adds a table of one column and returns what writes a row of it.
func (b *testBook) table(name string, valueType xsd.Type) func(cell string) error {
	rows, err := b.AddTable(name, []output.Column{{Name: "head", Type: valueType}})
	must(b.t, err)
	return func(cell string) error { return rows.Write(rows.NewEncoder().AppendRow(nil, [][]byte{[]byte(cell)})) }
}

// read closes the workbook and opens the result, checking every part's CRC.
func (b *testBook) read() *excelize.File {
	must(b.t, b.Close())
	archive, err := zip.NewReader(bytes.NewReader(b.content.Bytes()), int64(b.content.Len()))
	must(b.t, err)
	for _, part := range archive.File {
		r, err := part.Open()
		must(b.t, err)
		_, err = io.Copy(io.Discard, r)
		must(b.t, err)
	}
	file, err := excelize.OpenReader(&b.content)
	must(b.t, err)
	return file
}

func TestCellsShowEveryDigit(t *testing.T) {
	const text, number, boolean = excelize.CellTypeInlineString, excelize.CellTypeUnset, excelize.CellTypeBool
	for _, c := range []struct {
		declared xsd.Type
		cell     string
		stored   excelize.CellType
		shown    string // empty means as written
	}{
		{xsd.String, "", text, ""},
		{xsd.String, "00420", text, ""},
		{xsd.String, "=1+1", text, ""},
		{xsd.String, " <日本&😀>\r\n\x01\uFFFF ", text, ""},
		{xsd.Boolean, "1", boolean, "TRUE"},
		{xsd.Integer, "+007", number, "7"},
		{xsd.Integer, "999999999999999", number, ""},
		{xsd.Integer, "1234567890123456", text, ""},
		{xsd.Decimal, "-1.250", number, ""},
		{xsd.Decimal, "0.1234567890123456", text, ""},
		{xsd.Date, "1900-03-01", number, ""},
		{xsd.Date, "1900-02-28", text, ""},
		{xsd.Date, "2024-02-29Z", text, ""},
		{xsd.DateTime, "2024-02-29T13:14:15", number, "2024-02-29 13:14:15"},
		{xsd.DateTime, "2024-02-29T13:14:15.1234", text, ""},
		{xsd.DateTime, "2024-02-29T13:14:15+05:30", text, ""},
	} {
		book := newBook(t)
		must(t, book.table("t", c.declared)(c.cell))
		file := book.read()
		shown, err := file.GetCellValue("t", "A2")
		must(t, err)
		stored, err := file.GetCellType("t", "A2")
		must(t, err)
		if c.shown == "" {
			c.shown = c.cell
		}
		if shown != c.shown || stored != c.stored {
			t.Errorf("%q shows as %q with type %d, want %q with type %d", c.cell, shown, stored, c.shown, c.stored)
		}
	}
}

func TestMillisecondsAreKept(t *testing.T) {
	// Half a day and 2^-10 of a day, after 1 March 1900.
	got := appendValue(nil, []byte("1900-03-01T12:01:24.375"), xsd.DateTime, &styles{milliseconds: ` s="ms"`})
	if want := ` s="ms"><v>61.5009765625</v></c>`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTextLikeAnEscapeIsCutIntoRuns(t *testing.T) {
	for text, want := range map[string]string{
		"a_b_xyz_":       "<t>a_b_xyz_</t>",
		"_x000D_":        "<r><t>_</t></r><r><t>x000D_</t></r>",
		" _x0041_x0042_": `<r><t xml:space="preserve"> _</t></r><r><t>x0041_</t></r><r><t>x0042_</t></r>`,
		"_x0041\x01":     "<r><t>_</t></r><r><t>x0041_x0001_</t></r>",
	} {
		if got := string(appendText(nil, []byte(text), "")); got != ` t="inlineStr"><is>`+want+"</is></c>" {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestLongTablesGoOnInFurtherSheets(t *testing.T) {
	book := newBook(t)
	book.sheetRows = 3
	a, b := book.table("a", xsd.Integer), book.table("a (2)", xsd.Integer)
	for i := range 5 {
		must(t, a(strconv.Itoa(i)))
		if i < 2 {
			must(t, b(strconv.Itoa(10+i)))
		}
	}
	file := book.read()
	var got []string
	for _, name := range file.GetSheetList() {
		columns, err := file.GetCols(name)
		must(t, err)
		dimension, err := file.GetSheetDimension(name)
		must(t, err)
		if panes, err := file.GetPanes(name); err != nil || !panes.Freeze || panes.YSplit != 1 {
			t.Errorf("%s has panes %+v: %v", name, panes, err)
		}
		got = append(got, name+" "+dimension+" "+strings.Join(columns[0], ","))
	}
	want := []string{"a A1:A3 head,0,1", "a (3) A1:A3 head,2,3", "a (4) A1:A2 head,4", "a (2) A1:A3 head,10,11"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSheetNames(t *testing.T) {
	book := newBook(t)
	var want []string
	for _, c := range [][2]string{
		{"sheet1", "sheet1"}, {"Sheet1", "Sheet1 (2)"}, {"history", "history (2)"}, {"a/b:[c]", "a_b__c_"},
		{"'q'", "q"}, {"", "table"}, {`<&">`, `<&">`}, {"_x0041_", "-x0041_"},
		{strings.Repeat("😀", 20), strings.Repeat("😀", 15)}, {strings.Repeat("😀", 21), strings.Repeat("😀", 13) + " (2)"},
	} {
		book.table(c[0], xsd.String)
		want = append(want, c[1])
	}
	if diff := cmp.Diff(want, book.read().GetSheetList()); diff != "" {
		t.Error(diff)
	}
}

func TestLimitsAreErrors(t *testing.T) {
	book := newBook(t)
	rows, err := book.AddTable("t", []output.Column{{Name: "head"}})
	must(t, err)
	misfit := output.LimitsOf(rows.NewEncoder())[0].Misfit
	if why := misfit(bytes.Repeat([]byte("é"), excelize.TotalCellChars)); why != "" {
		t.Errorf("full cell: %s", why)
	}
	if why := misfit(bytes.Repeat([]byte("😀"), 16384)); !strings.HasPrefix(why, "has 32768 characters") {
		t.Errorf("long cell: %q", why)
	}
	if _, err := book.AddTable("wide", make([]output.Column, excelize.MaxColumns+1)); err == nil || !strings.Contains(err.Error(), "16385 columns") {
		t.Errorf("wide table: %v", err)
	}
	must(t, book.Discard())
}
