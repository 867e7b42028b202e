// Package display lays out text from documents for a terminal. No control,
// formatting or other invisible character gets through but as an escape.
package display

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/mattn/go-runewidth"
)

// maxPadded keeps one very long cell from widening every line.
const maxPadded = 60

// width ignores the locale, so that the output is the same everywhere.
var width = &runewidth.Condition{StrictEmojiNeutral: true}

// Text spells invisible characters with the escapes that TOML and Go share.
func Text(s string) string {
	var text strings.Builder
	for _, r := range s {
		switch at := strings.IndexRune("\n\r\t", r); {
		case unicode.IsGraphic(r):
			text.WriteRune(r)
		case at >= 0:
			text.WriteString(`\` + "nrt"[at:at+1])
		case r <= 0xFFFF:
			fmt.Fprintf(&text, `\u%04X`, r)
		default:
			fmt.Fprintf(&text, `\U%08X`, r)
		}
	}
	return text.String()
}

// Message is Text for a message, which keeps its line breaks and tabs.
func Message(s string) string {
	var text strings.Builder
	for {
		at := strings.IndexAny(s, "\n\t")
		if at < 0 {
			return text.String() + Text(s)
		}
		text.WriteString(Text(s[:at]) + s[at:at+1])
		s = s[at+1:]
	}
}

// Quote returns s as a string in double quotes that is also valid TOML.
func Quote(s string) string {
	return `"` + Text(strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), `"`, `\"`)) + `"`
}

// JSON escapes the invisible characters that encoding/json leaves in its strings.
func JSON(encoded string) string {
	var text strings.Builder
	for _, r := range encoded {
		if r == '\n' || unicode.IsGraphic(r) {
			text.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&text, `\u%04x`, unit)
		}
	}
	return text.String()
}

// Width returns the columns that the widest line of text takes.
func Width(text string) (columns int) {
	for line := range strings.Lines(text) {
		columns = max(columns, width.StringWidth(line))
	}
	return columns
}

// Cut shortens text to at most so many columns.
func Cut(text string, columns int) string { return width.Truncate(text, columns, "…") }

// Samples quotes as many values as fit in about so many columns, and at least the start of one.
func Samples(values []string, columns int) string {
	text := ""
	for i, value := range values {
		quoted := Quote(Cut(value, columns))
		if i > 0 {
			if quoted = " " + quoted; width.StringWidth(text+quoted) > columns {
				break
			}
		}
		text += quoted
	}
	return text
}

// Table lines up cells that are fit for a terminal already.
type Table struct {
	Indent string
	Right  []int // the columns that are aligned to the right
	rows   [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.rows = append(t.rows, cells) }

func (t *Table) String() string {
	var widths []int
	for _, row := range t.rows {
		widths = append(widths, make([]int, max(0, len(row)-len(widths)))...)
		for i, cell := range row {
			if w := width.StringWidth(cell); w <= maxPadded {
				widths[i] = max(widths[i], w)
			}
		}
	}
	var text strings.Builder
	for _, row := range t.rows {
		padded := make([]string, len(row))
		for i, cell := range row {
			if padded[i] = width.FillRight(cell, widths[i]); slices.Contains(t.Right, i) {
				padded[i] = width.FillLeft(cell, widths[i])
			}
		}
		text.WriteString(strings.TrimRight(t.Indent+strings.Join(padded, "  "), " ") + "\n")
	}
	return text.String()
}
