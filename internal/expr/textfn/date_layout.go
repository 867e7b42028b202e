package textfn

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/expr/stencil"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// plainNumberVerbs are the directives whose digits are the value of a field as it stands.
const plainNumberVerbs = "YmdHMS"

// A dateLayout converts text of one exact shape, such as 2024-03-01 10:20:30 +0100,
// by moving its digits. It learns where they go from the general conversion, and
// leaves that whatever needs thought: 29 February, 24:00, -00:00.
type dateLayout struct {
	size     int
	stencils []placedStencil
	// These are offsets in the text. The last two are -1 if it has no such digits.
	month, day, hour, hoursWest int
	form                        layoutText
	formSize                    int
	moves                       []pairMove
}

// A layoutText has room for a word at any offset that layoutMask leaves, so it needs no bounds checks.
type layoutText [layoutMask + stencil.Size]byte

const layoutMask = 63

func (t *layoutText) pair(at int) *[2]byte { return (*[2]byte)(t[at&layoutMask:]) }

type placedStencil struct {
	stencil.Stencil
	at int
}

// A pairMove copies two digits of the text into the form.
type pairMove struct{ from, to int }

// A textShape is the least and the greatest value of each byte.
type textShape struct{ low, high string }

var (
	numberShapes = [...]textShape{
		fieldYear: {"0000", "9999"}, fieldMonth: {"00", "19"}, fieldDay: {"00", "39"},
		fieldHour: {"00", "29"}, fieldMinute: {"00", "59"}, fieldSecond: {"00", "59"},
	}
	zoneShapes = [...]textShape{{"+0000", "+1959"}, {"-0000", "-1959"}, {"+00:00", "+19:59"}, {"-00:00", "-19:59"}, {"Z", "Z"}}
)

// newDateLayouts returns the layouts of the conversion's first pattern, which may have none.
func newDateLayouts(c *DateConversion) (layouts []dateLayout) {
	for _, piece := range c.writer.pieces {
		if piece.form == "" && !piece.isPlainOffset() {
			return nil
		}
	}
	steps, zones := c.readers[0].steps, []textShape{{}}
	if last := len(steps) - 1; steps[last].isOneOf("zZ") && !c.writer.writesUTC {
		steps, zones = steps[:last], zoneShapes[:]
	}
	for _, zone := range zones {
		if layout, ok := newDateLayout(c, steps, zone); ok {
			layouts = append(layouts, layout)
		}
	}
	return layouts
}

func newDateLayout(c *DateConversion, steps []dateStep, zone textShape) (l dateLayout, ok bool) {
	var low, high []byte
	var places dateFields
	for _, step := range steps {
		shape := textShape{step.text, step.text}
		if step.isOneOf(plainNumberVerbs) {
			places.set(step.number.field, len(low))
			shape = numberShapes[step.number.field]
		} else if step.verb != 0 || strings.ContainsFunc(step.text, func(r rune) bool { return r >= utf8.RuneSelf }) {
			return l, false
		}
		low, high = append(low, shape.low...), append(high, shape.high...)
	}
	l = dateLayout{month: places.values[fieldMonth], day: places.values[fieldDay], hour: places.valueOr(fieldHour, -1), hoursWest: -1}
	if strings.HasPrefix(zone.low, "-") {
		l.hoursWest = len(low) + 1
	}
	low, high = append(low, zone.low...), append(high, zone.high...)
	if l.size = len(low); l.size < stencil.Size || l.size > layoutMask || places.contradicts || !places.has(fieldMonth) || !places.has(fieldDay) {
		return l, false
	}
	for end := l.size; end > 0; end -= stencil.Size { // The layouts of a pattern differ at the end.
		at := max(end-stencil.Size, 0)
		l.stencils = append(l.stencils, placedStencil{stencil.Between(low[at:], high[at:]), at})
	}
	ok = l.learnMoves(c, low, high)
	return l, ok
}

// learnMoves converts a date of all ones, and then sees what changes with each pair of its digits.
func (l *dateLayout) learnMoves(c *DateConversion, low, high []byte) (ok bool) {
	convert := func(text []byte) []byte {
		var fields dateFields
		if c.readers[0].read(bytes.TrimSpace(text), &fields).expected != "" {
			return nil
		}
		return c.writer.append(make([]byte, 0, l.formSize), &fields)
	}
	probe := bytes.Clone(low)
	var pairs []int
	for i := 0; i < len(probe); i++ {
		if low[i] != high[i] {
			pairs, probe[i], probe[i+1] = append(pairs, i), '1', '1'
			i++
		}
	}
	form := convert(probe)
	if l.formSize = copy(l.form[:], form); form == nil || len(form) > layoutMask {
		return false
	}
	for _, from := range pairs {
		probe[from] = '0'
		for to, digit := range convert(probe) {
			if digit != l.form[to] {
				l.moves = append(l.moves, pairMove{from, to})
			}
		}
		probe[from] = '1'
	}
	return true
}

func (l *dateLayout) fits(text *layoutText) bool {
	for i := range l.stencils {
		if s := &l.stencils[i]; !s.Fits(text[s.at&layoutMask:]) {
			return false
		}
	}
	value := func(at int) uint16 { return binary.BigEndian.Uint16(text.pair(at)[:]) }
	return xsd.IsUsualDay(value(l.month), value(l.day)) &&
		(l.hour < 0 || value(l.hour) < '2'<<8|'4') && (l.hoursWest < 0 || value(l.hoursWest) > '0'<<8|'0')
}

// appendByLayout reports whether one of the layouts fits the text. It may overwrite spare capacity of dst.
func appendByLayout(layouts []dateLayout, dst, text []byte) (_ []byte, ok bool) {
	size, room := len(text), len(layoutText{})
	if cap(text) < room {
		var roomy layoutText
		text = roomy[:copy(roomy[:], text)]
	}
	in := (*layoutText)(text[:room])
	for i := range layouts {
		if l := &layouts[i]; l.size == size && l.fits(in) {
			dst = slices.Grow(dst, room)
			out := (*layoutText)(dst[len(dst):][:room])
			*out = l.form
			for _, move := range l.moves {
				*out.pair(move.to) = *in.pair(move.from)
			}
			return dst[:len(dst)+l.formSize], true
		}
	}
	return dst, false
}
