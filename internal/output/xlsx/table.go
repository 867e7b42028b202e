package xlsx

import (
	"fmt"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

const (
	// maxSheetBytes ends a sheet early enough that, with one more row, its XML
	// stays under the 4 GiB past which Excel is particular about zip headers.
	maxSheetBytes = 3 << 30
	// blockBytes of XML are made at a time, within the processor's cache.
	blockBytes = 64 << 10
	// Columns are as wide as their longest value, in characters, within these
	// bounds: Excel's default width, and a third of a wide screen.
	minWidth, maxWidth = 9, 60
)

// sheet is the rows of one worksheet, header included.
type sheet struct {
	table *table
	xml   *spooledXML
	rows  int
}

type table struct {
	book    *Workbook
	name    string
	columns []output.Column
	letters []string
	widths  []int
	cells   [][]byte
	sheets  []*sheet
}

func (t *table) NewEncoder() output.Encoder { return output.LimitedPacker{Of: Limits(t.columns)} }

func (t *table) Write(rows []byte) error {
	for len(rows) > 0 {
		rows = output.Unpack(rows, t.cells)
		if s := t.lastSheet(); s.rows == t.book.sheetRows || s.xml.Size >= maxSheetBytes {
			if err := t.nextSheet(); err != nil {
				return err
			}
		}
		t.addRow()
		if len(t.book.block) >= blockBytes {
			if err := t.flush(); err != nil {
				return err
			}
		}
	}
	return t.flush()
}

func (t *table) lastSheet() *sheet { return t.sheets[len(t.sheets)-1] }

func (t *table) nextSheet() error {
	if err := t.flush(); err != nil {
		return err
	}
	if err := t.lastSheet().xml.Flush(); err != nil {
		return err
	}
	return t.startSheet()
}

// startSheet begins a sheet with the header row.
func (t *table) startSheet() error {
	t.sheets = append(t.sheets, &sheet{table: t, xml: t.book.newSpooledXML(), rows: 1})
	xml := append(t.book.block, `<row r="1">`...)
	for i, column := range t.columns {
		xml = appendText(t.appendCellStart(xml, i, []byte("1")), []byte(column.Name), t.book.styles.header)
	}
	t.book.block = append(xml, "</row>"...)
	return t.flush()
}

func (t *table) addRow() {
	s := t.lastSheet()
	s.rows++
	number := strconv.AppendInt(make([]byte, 0, 8), int64(s.rows), 10)
	xml := append(append(append(t.book.block, `<row r="`...), number...), `">`...)
	for i, cell := range t.cells {
		if cell == nil {
			continue
		}
		t.widths[i] = max(t.widths[i], len(cell))
		xml = appendValue(t.appendCellStart(xml, i, number), cell, t.columns[i].Type, &t.book.styles)
	}
	t.book.block = append(xml, "</row>"...)
}

func (t *table) appendCellStart(xml []byte, column int, row []byte) []byte {
	return append(append(append(append(xml, `<c r="`...), t.letters[column]...), row...), '"')
}

// Limits lists what the columns' cells cannot hold. A value that Excel has no type for is text, so only length counts.
func Limits(columns []output.Column) []output.Limit {
	limits := make([]output.Limit, len(columns))
	for i, column := range columns {
		limits[i] = output.Limit{Column: i, SafeLength: excelize.TotalCellChars, Misfit: lengthMisfit}
		if column.Type != xsd.String {
			limits[i].Misfit = func(cell []byte) string { return lengthMisfit(xmlchar.Trim(cell)) }
		}
	}
	return limits
}

func lengthMisfit(text []byte) string {
	length := excelLength(string(text))
	if length <= excelize.TotalCellChars {
		return ""
	}
	return fmt.Sprintf("has %d characters, and an Excel cell holds %d; shorten it with substring(), or write another format",
		length, excelize.TotalCellChars)
}

// flush moves the workbook's block of XML to this table's last sheet.
func (t *table) flush() error {
	_, err := t.lastSheet().xml.Write(t.book.block)
	t.book.block = t.book.block[:0]
	return err
}
