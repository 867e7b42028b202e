package csvinput

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

const (
	// maxColumns is the width of a spreadsheet.
	maxColumns = 16384
	// maxHeading fits the question of a survey. Every row repeats it as markup,
	// so a longer one would turn a small file into a huge job.
	maxHeading = 2000
)

// Column is one field of the header.
type Column struct {
	Name    string // as written, but never empty and never that of another column
	Element string

	start, end string // its tags
}

func columnsOf(header []string) ([]Column, error) {
	if len(header) > maxColumns {
		return nil, fmt.Errorf("it has %d fields, and the limit is %d", len(header), maxColumns)
	}
	names, elements := make([]string, len(header)), make([]string, len(header))
	for i, heading := range header {
		if len(heading) > maxHeading {
			return nil, fmt.Errorf("field %d has %d bytes, and the limit for a column's name is %d; is a quote left open?", i+1, len(heading), maxHeading)
		}
		if _, flaw := appendText(nil, heading, false); flaw != "" {
			return nil, flaw.fault()
		}
		unnamed := fmt.Sprint("column", i+1)
		names[i], elements[i] = heading, cmp.Or(elementName(heading), unnamed)
		if elementName(heading) == "" {
			names[i] = unnamed
		}
	}
	makeDistinct(names, header)
	makeDistinct(elements, header)

	columns := make([]Column, len(header))
	for i, element := range elements {
		start := "<" + element
		if element != header[i] {
			start += ` header="` + attributeEscapes().Replace(header[i]) + `"`
		}
		columns[i] = Column{Name: names[i], Element: element, start: start + ">", end: "</" + element + ">"}
	}
	return columns, nil
}

func attributeEscapes() *strings.Replacer {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "\n", "&#10;", "\r", "&#13;", "\t", "&#9;")
}

// elementName puts _ for each character that a name cannot hold, and before one that it cannot start with.
func elementName(heading string) string {
	name := strings.Map(func(r rune) rune {
		if r == ':' || xmlchar.TokenLength(utf8.AppendRune(nil, r)) == 0 {
			return '_'
		}
		return r
	}, strings.TrimSpace(heading))
	if name != "" && xmlchar.NameLength([]byte(name)) == 0 {
		return "_" + name
	}
	return name
}

// makeDistinct numbers the names that repeat. The first one that is just as the
// header has it always keeps its name.
func makeDistinct(names, header []string) {
	owners := map[string]int{}
	for i, name := range names {
		if _, taken := owners[name]; !taken && name == header[i] {
			owners[name] = i
		}
	}
	numbers := map[string]int{}
	for i, base := range names {
		for owner, taken := owners[base]; taken && owner != i; owner, taken = owners[names[i]] {
			numbers[base]++
			names[i] = fmt.Sprint(base, "_", numbers[base]+1)
		}
		owners[names[i]] = i
	}
}
