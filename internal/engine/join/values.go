package join

import (
	"encoding/binary"
	"math/bits"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// values is one side of a comparison. Values that are equal are spelt alike, and missing ones are left out.
type values struct {
	text   []byte
	ends   []int
	scales scales
}

// scales is a set of the kinds of value that have an order among themselves.
type scales uint8

const (
	numbers scales = 1 << iota
	times          // then with an offset, and both again with a date
)

func (s scales) areMixed() bool { return bits.OnesCount8(uint8(s)) > 1 }

func (v *values) at(i int) []byte {
	if i == 0 {
		return v.text[:v.ends[0]]
	}
	return v.text[v.ends[i-1]:v.ends[i]]
}

func clearValues(all []values) {
	for i := range all {
		v := &all[i]
		v.text, v.ends = v.text[:0], v.ends[:0]
		v.scales = 0
	}
}

// collect returns the check for one side of a comparison. It fails on a value that could fail the comparison.
func collect(operands eval.NodesFunc, how eval.Comparing, comparison int) check {
	return func(m *eval.Machine, n eval.Node, into []values) {
		v := &into[comparison]
		for _, operand := range operands(m, n) {
			text := m.Value(operand)
			switch {
			case how == eval.AsText && text != nil:
				v.text = append(v.text, text...)
			case eval.IsBlank(text):
				continue
			default:
				number, scale := ordinal(text)
				if scale == 0 || how == eval.AsNumbers && scale != numbers {
					m.Fail("not comparable")
				}
				v.text, v.scales = number.Append(v.text), v.scales|scale
			}
			v.ends = append(v.ends, len(v.text))
		}
	}
}

// ordinal returns a number that orders the text among others of its scale, which is 0 if it has none.
func ordinal(text []byte) (decimal.Number, scales) {
	if n, ok := decimal.Parse(text); ok {
		return n, numbers
	}
	moment, ok := xsd.ParseMoment(text)
	const maxFraction = 18 // far below what a sum of decimals can hold
	if !ok || len(moment.Fraction) > maxFraction {
		return decimal.Number{}, 0
	}
	seconds, scale := decimal.FromInt(moment.Seconds()), times
	if len(moment.Fraction) > 0 {
		fraction, _ := decimal.Parse(append([]byte("0."), moment.Fraction...))
		seconds = seconds.Add(fraction)
	}
	if moment.HasOffset {
		scale <<= 1
	}
	if moment.HasDate {
		scale <<= 2
	}
	return seconds, scale
}

// maxCombinations bounds the keys that come of several equalities with several values each.
const maxCombinations = 4096

func (a alternatives) areTooMany(of []values) bool {
	for _, equalities := range a {
		product, most := 1, 1
		for _, i := range equalities {
			product, most = min(product*len(of[i].ends), 1<<30), max(most, len(of[i].ends))
		}
		if product > max(most, maxCombinations) {
			return true
		}
	}
	return false
}

// each calls use with every key that the values make. With no equalities, that is the empty key.
func (a alternatives) each(of []values, buffer *[]byte, use func(key []byte)) {
	if len(a) == 0 {
		use(nil)
	}
	for i, equalities := range a {
		*buffer = (*buffer)[:0]
		if len(a) > 1 {
			*buffer = append(*buffer, byte(i))
		}
		combine(equalities, of, buffer, use)
	}
}

func combine(equalities []int, of []values, key *[]byte, use func(key []byte)) {
	v, start := &of[equalities[0]], len(*key)
	for i := range v.ends {
		value := v.at(i)
		if len(equalities) == 1 {
			*key = append((*key)[:start], value...)
			use(*key)
		} else {
			*key = append(binary.AppendUvarint((*key)[:start], uint64(len(value))), value...)
			combine(equalities[1:], of, key, use)
		}
	}
}
