package split

import (
	"bytes"
	"regexp"
	"sort"
	"sync"
)

// Parts are UTF-8, whatever the file was, so its declarations must not say otherwise.
const partEncoding = "UTF-8"

// declarations are where the documents of a file name their encoding.
type declarations struct {
	// The first document's label, if it has one, is replaced.
	from, to int64
	// firstEnd is where the second document starts, or 0.
	firstEnd int64
	// later has the encoding attributes of the others, which are blanked, so that no offset moves.
	later *index
}

var encodingAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^<\?xml\s[^>]*?(encoding\s*=\s*["']([^"']*).)`)
})

// find looks in checked text, at an offset, that comes before its document's root element.
func (d *declarations) find(prolog []byte, offset int64) {
	text := bytes.TrimLeft(prolog, " \t\r\n\uFEFF")
	if !bytes.HasPrefix(text, []byte("<?xml")) {
		return
	}
	offset += int64(len(prolog) - len(text))
	switch at := encodingAttribute().FindSubmatchIndex(text[:bytes.IndexByte(text, '>')]); {
	case at == nil:
	case d.firstEnd == 0:
		d.from, d.to = offset+int64(at[4]), offset+int64(at[5])
	case !bytes.EqualFold(text[at[4]:at[5]], []byte(partEncoding)):
		d.later.add(entry{from: offset + int64(at[2]), to: offset + int64(at[3])})
	}
}

// growth is what the first document's new label adds to a part that starts at an offset.
func (d declarations) growth(start int64) int64 {
	if d.to == 0 || d.firstEnd > 0 && start >= d.firstEnd {
		return 0
	}
	return int64(len(partEncoding)) - (d.to - d.from)
}

// blankLabels blanks the later documents' labels in text from an offset of the file.
func (c *copier) blankLabels(text []byte, offset int64) {
	count, end := int(c.labels.index.len()), offset+int64(len(text))
	at := func(n int) entry {
		e, err := c.labels.at(int64(n))
		c.fail(err)
		return e
	}
	for n := sort.Search(count, func(n int) bool { return at(n).to > offset }); n < count && at(n).from < end; n++ {
		for pos := max(at(n).from, offset); pos < min(at(n).to, end); pos++ {
			text[pos-offset] = ' '
		}
	}
}
