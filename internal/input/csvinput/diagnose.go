package csvinput

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
)

const (
	// sampleSize and sampleRows reach well past any title, and take microseconds to look at.
	sampleSize = 64 << 10
	sampleRows = 20

	usualDelimiters = ",;\t|"
)

// declaredDelimiter reads the first line "sep=;" that is written for Excel.
func declaredDelimiter(head []byte) (rune, bool) {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	rest, ok := bytes.CutPrefix(bytes.TrimSuffix(line, []byte("\r")), []byte("sep="))
	declared, size := utf8.DecodeRune(rest)
	return declared, ok && size == len(rest) && declared != 0 && Options{Delimiter: declared}.Validate() == nil
}

// A sampledRow has no fields if its quotes are wrong.
type sampledRow struct {
	line   int
	fields []string
}

// A sample is the first rows that hold anything, split at one delimiter.
type sample []sampledRow

func takeSample(head []byte, firstLine int, delimiter rune) sample {
	reader := csv.NewReader(bytes.NewReader(head))
	reader.Comma, reader.FieldsPerRecord = delimiter, -1
	var rows sample
	for len(rows) < sampleRows {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if failure, ok := errors.AsType[*csv.ParseError](err); ok {
			rows = append(rows, sampledRow{line: firstLine - 1 + failure.StartLine})
		} else if filledWidth(fields) > 0 {
			line, _ := reader.FieldPos(0)
			rows = append(rows, sampledRow{firstLine - 1 + line, fields})
		}
	}
	return rows
}

// agreement counts the rows that are as wide as the first, that one included.
func (s sample) agreement() (rows int) {
	for _, row := range s {
		if len(row.fields) == len(s[0].fields) && row.fields != nil {
			rows++
		}
	}
	return rows
}

// isTable reports whether most rows are as wide as the first.
func (s sample) isTable() bool { return 2*s.agreement() > len(s) }

// headerBelowTitle returns the line of the real header if the first row is a title, or else 0.
func (s sample) headerBelowTitle() int {
	if len(s) == 0 || s[0].fields == nil {
		return 0
	}
	title := s[0].fields
	at := slices.IndexFunc(s, func(row sampledRow) bool {
		// A spreadsheet pads its title to the width of the table.
		isPadded := len(row.fields) == len(title) && 2*filledWidth(title) <= len(title)
		return (len(row.fields) > len(title) || isPadded) && isHeaderLike(row.fields, filledWidth(title) == 1)
	})
	if at <= 0 {
		return 0
	}
	// One wide row among the others is just a ragged row.
	table := s[at:]
	if rows := table.agreement(); table.isTable() && (rows >= max(2, at) || at == 1 && len(title) == 1) {
		return table[0].line
	}
	return 0
}

// isHeaderLike reports whether the fields are all words. Below a lone field,
// which is seldom a header, some of them will do: the rest may be years.
func isHeaderLike(fields []string, belowLoneField bool) bool {
	words := 0
	for _, field := range fields {
		if strings.ContainsFunc(field, unicode.IsLetter) {
			words++
		}
	}
	return words == len(fields) || belowLoneField && words > 0 && filledWidth(fields) == len(fields)
}

// filledWidth counts the fields up to the last one that holds something.
func filledWidth(fields []string) int {
	width := len(fields)
	for width > 0 && strings.TrimSpace(fields[width-1]) == "" {
		width--
	}
	return width
}

// checkHeader refuses a text whose first row is not a header split at this
// delimiter. It never guesses on the user's behalf: it names the option to give.
func checkHeader(head []byte, firstLine int, delimiter rune, o Options) error {
	chosen := takeSample(head, firstLine, delimiter)
	if len(chosen) == 0 {
		return nil
	}
	if line := chosen.headerBelowTitle(); line > 0 && o.HeaderLine == 0 {
		return titleError(chosen[0].line, line)
	}
	width := len(chosen[0].fields)
	for _, other := range usualDelimiters {
		rows := takeSample(head, firstLine, other)
		if other == delimiter || len(rows) == 0 {
			continue
		}
		option := fault.Delimiter.To(string(other))
		otherWidth := len(rows[0].fields)
		if otherWidth > max(width, 1) && (width <= 1 || o.Delimiter == 0 && rows.agreement() >= chosen.agreement()) {
			err := fault.New(fault.IllFormed, "the header on line %d is separated by %s, not %s",
				rows[0].line, spell(other), spell(delimiter))
			if width <= 1 {
				return err.Advise("give %s (or, if it is right as it is, put it in double quotes)", option)
			}
			return err.Advise("give %s (or, if it is right as it is, %s)", option, fault.Delimiter.To(string(delimiter)))
		}
		if line := rows.headerBelowTitle(); line > 0 && width == 1 && o == (Options{}) {
			return titleError(rows[0].line, line, option)
		}
	}
	return nil
}

func titleError(title, header int, more ...fault.Setting) error {
	line := func(n int) []fault.Setting { return []fault.Setting{fault.HeaderLine.To(strconv.Itoa(n))} }
	advice := "remove the title or give %s" + strings.Repeat(" %s", len(more)) + " (or %s if that is the header)"
	return fault.New(fault.IllFormed, "line %d looks like a title above the header on line %d", title, header).
		Advise(advice, slices.Concat(line(header), more, line(title))...)
}

func spell(delimiter rune) string {
	if delimiter == '\t' {
		return "tab"
	}
	return "'" + string(delimiter) + "'"
}
