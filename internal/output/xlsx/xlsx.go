// Package xlsx writes tables as the sheets of an Excel workbook, in bounded
// memory.
//
// Excelize makes the workbook and, with its stream writer, each sheet but for
// its rows. Those are written here and put in as the file is zipped, because
// the stream writer holds 16 MB of rows per sheet, spills to files that outlive
// a killed process, and alters some text, such as _x0041_x0042_.
package xlsx

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/output/deflate"
	"github.com/xmlrows/xmlrows/internal/output/names"
)

// Workbook collects tables, which one goroutine may write in any interleaving.
// Nothing reaches its writer before Close.
type Workbook struct {
	w         io.Writer
	frame     *excelize.File
	styles    styles
	tables    []*table
	sheetRows int

	compressors deflate.Group
	block       []byte // scratch space that the tables share
}

// New starts a workbook that Close writes to w.
func New(w io.Writer) (*Workbook, error) {
	frame := excelize.NewFile()
	styles, err := newStyles(frame)
	if err != nil {
		return nil, err
	}
	return &Workbook{w: w, frame: frame, styles: styles, sheetRows: excelize.TotalRows}, nil
}

// AddTable adds a sheet, followed by more if the table outgrows it.
func (b *Workbook) AddTable(name string, columns []output.Column) (output.Rows, error) {
	if len(columns) > excelize.MaxColumns {
		return nil, fmt.Errorf("table %q has %d columns and an Excel sheet holds %d", name, len(columns), excelize.MaxColumns)
	}
	t := &table{book: b, name: name, columns: columns, cells: make([][]byte, len(columns))}
	for i, column := range columns {
		if length := excelLength(column.Name); length > excelize.TotalCellChars {
			return nil, fmt.Errorf("table %q: the name of column %d has %d characters and an Excel cell holds %d",
				name, i+1, length, excelize.TotalCellChars)
		}
		letters, err := excelize.ColumnNumberToName(i + 1)
		if err != nil {
			return nil, err
		}
		t.letters, t.widths = append(t.letters, letters), append(t.widths, len(column.Name))
	}
	b.tables = append(b.tables, t)
	return t, t.startSheet()
}

// Close writes the workbook.
func (b *Workbook) Close() error {
	return errors.Join(b.write(), b.Discard())
}

// Discard frees what the workbook holds, without writing it.
func (b *Workbook) Discard() error {
	err := b.frame.Close()
	for _, t := range b.tables {
		for _, s := range t.sheets {
			err = errors.Join(err, s.xml.compressed.Close())
		}
	}
	return err
}

func (b *Workbook) write() error {
	taken := names.Set{Fit: fitSheetName, Suffix: " (%d)"}
	taken.Claim("History") // Excel reserves it
	// First sheets are named first, so that no overflow takes a table's name.
	firstNames := make([]string, len(b.tables))
	for i, t := range b.tables {
		firstNames[i] = taken.Claim(cleanSheetName(t.name))
	}
	// Without this, excelize names its own author as the workbook's.
	if err := b.frame.SetDocProps(&excelize.DocProperties{Creator: "xmlrows"}); err != nil {
		return err
	}
	archive := newArchive(b.w)
	for i, t := range b.tables {
		for j, s := range t.sheets {
			name := firstNames[i]
			if j > 0 {
				name = taken.Claim(name)
			}
			id, err := b.addSheet(name, s, len(archive.sheets) == 0)
			if err != nil {
				return err
			}
			archive.sheets[fmt.Sprintf("xl/worksheets/sheet%d.xml", id)] = s
		}
	}
	// The archive writes to b.w itself: excelize would hold it all in memory.
	return b.frame.SetZipWriter(func(io.Writer) excelize.ZipWriter { return archive }).Write(io.Discard)
}

// addSheet adds an empty sheet with a frozen first row.
func (b *Workbook) addSheet(name string, s *sheet, first bool) (id int, err error) {
	if first {
		err = b.frame.SetSheetName(b.frame.GetSheetName(0), name)
	} else {
		_, err = b.frame.NewSheet(name)
	}
	if err != nil {
		return 0, err
	}
	// Streaming readers such as openpyxl's stop where the dimension says.
	lastColumn := s.table.letters[len(s.table.letters)-1]
	if err := b.frame.SetSheetDimension(name, fmt.Sprintf("A1:%s%d", lastColumn, s.rows)); err != nil {
		return 0, err
	}
	stream, err := b.frame.NewStreamWriter(name)
	if err != nil {
		return 0, err
	}
	if err := stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return 0, err
	}
	return stream.SheetID, stream.Flush()
}

// cleanSheetName replaces what Excel refuses in a sheet name or reads as an escape.
func cleanSheetName(name string) string {
	clean := []byte(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) && !unicode.Is(unicode.Cf, r) || strings.ContainsRune(`:\/?*[]`, r) {
			return '_'
		}
		return r
	}, cmp.Or(strings.Trim(name, "'"), "table")))
	for i := range clean {
		if len(clean)-i >= len("_x0000_") && looksEscaped(clean[i:]) && clean[i+len("_x0000")] == '_' {
			clean[i] = '-'
		}
	}
	return string(clean)
}

func fitSheetName(base, suffix string) string {
	room := excelize.MaxSheetNameLength - len(suffix)
	base = base[:min(len(base), room*utf8.UTFMax)]
	for excelLength(base) > room {
		_, width := utf8.DecodeLastRuneInString(base)
		base = base[:len(base)-width]
	}
	return strings.TrimRight(strings.ToValidUTF8(base, ""), "'")
}

// styles holds each cell format as the attribute that selects it.
type styles struct {
	header, text                string
	date, seconds, milliseconds string
	numbers                     [maxPlaces + 1]string // by decimal places
}

func newStyles(frame *excelize.File) (s styles, err error) {
	add := func(format string, font *excelize.Font) string {
		id, styleErr := frame.NewStyle(&excelize.Style{CustomNumFmt: &format, Font: font})
		err = errors.Join(err, styleErr)
		return fmt.Sprintf(` s="%d"`, id)
	}
	// The text format keeps a cell from becoming a formula when it is edited.
	s.header, s.text = add("@", &excelize.Font{Bold: true}), add("@", nil)
	s.date = add("yyyy-mm-dd", nil)
	s.seconds = add("yyyy-mm-dd hh:mm:ss", nil)
	s.milliseconds = add("yyyy-mm-dd hh:mm:ss.000", nil)
	for places := range s.numbers {
		s.numbers[places] = add(strings.TrimSuffix("0."+strings.Repeat("0", places), "."), nil)
	}
	return s, err
}
