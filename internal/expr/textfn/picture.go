package textfn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
)

const (
	pictureDigits = "#0123456789"
	pictureActive = pictureDigits + ".,"
)

// Picture is a compiled picture of XSLT's format-number, such as #,##0.00.
type Picture struct{ positive, negative subPicture }

type subPicture struct {
	prefix, suffix  string
	factor          int64
	whole, fraction digitLayout
}

// A digitLayout describes one side of the point. Places count outwards from the point.
type digitLayout struct {
	least, most int
	// commas lists how many digits lie between the point and each comma.
	commas []int
	// interval is the size of every group, if they repeat for ever.
	interval int
}

// CompilePicture compiles a picture, which may have a second part, after a semicolon, for negative numbers.
func CompilePicture(picture string) (*Picture, error) {
	positive, negative, hasNegative := strings.Cut(picture, ";")
	var p Picture
	err := p.positive.compile(positive)
	if !hasNegative {
		p.negative = p.positive
		p.negative.prefix = "-" + p.positive.prefix
	} else if err == nil {
		err = p.negative.compile(negative)
	}
	if err != nil {
		return nil, fmt.Errorf("number picture %s: %w", quoted(picture), err)
	}
	return &p, nil
}

func (p *subPicture) compile(text string) error {
	if !strings.ContainsAny(text, pictureDigits) {
		return errors.New("expected a 0 or # for the digits, as in #,##0.00")
	}
	start, end := strings.IndexAny(text, pictureActive), strings.LastIndexAny(text, pictureActive)+1
	p.prefix, p.suffix = text[:start], text[end:]
	whole, fraction, _ := strings.Cut(text[start:end], ".")
	percents, perMilles := strings.Count(text, "%"), strings.Count(text, "‰")
	switch stray := strings.Trim(text[start:end], pictureActive); {
	case strings.Contains(text, ";"):
		return errors.New(`expected at most one ";"`)
	case stray != "":
		return fmt.Errorf(`found %s among the digits, where only 0 # , and . may stand; add other text with concat() or translate()`, quoted(stray))
	case percents+perMilles > 1:
		return errors.New("expected at most one % or ‰")
	case strings.Contains(fraction, "."):
		return errors.New(`expected at most one "."`)
	}
	p.factor = int64(max(1, 100*percents, 1000*perMilles))

	outwards := []byte(whole)
	slices.Reverse(outwards)
	if !p.whole.compile(outwards) || !p.fraction.compile([]byte(fraction)) {
		return errors.New(`expected the form #,##0.0#, with each 0 nearer the point than any # and each comma between digits; for a decimal comma, use translate(..., '.,', ',.') on the result`)
	}
	p.whole.findInterval()
	if p.whole.least+p.fraction.least == 0 {
		p.whole.least = 1 // As in XSLT 1.0, #.## writes 0 and 0.5.
	}
	return nil
}

func (l *digitLayout) compile(outwards []byte) bool {
	for i, c := range outwards {
		switch {
		case c == ',' && (i == 0 || outwards[i-1] == ','), isDigit(c) && l.least < l.most:
			return false
		case c == ',':
			l.commas = append(l.commas, l.most)
		case c == '#':
			l.most++
		default:
			l.least, l.most = l.least+1, l.most+1
		}
	}
	return true
}

func (l *digitLayout) findInterval() {
	for i, place := range l.commas {
		if place != (i+1)*l.commas[0] {
			return
		}
	}
	if len(l.commas) > 0 {
		l.interval = l.commas[0]
	}
}

func (l *digitLayout) hasComma(place int) bool {
	if place == 0 || len(l.commas) == 0 {
		return false
	}
	if l.interval > 0 {
		return place%l.interval == 0
	}
	_, found := slices.BinarySearch(l.commas, place)
	return found
}

// Append appends n, rounded half away from zero. What rounds to zero has no minus sign.
func (p *Picture) Append(dst []byte, n decimal.Number) []byte {
	if n.IsNaN() {
		return n.Append(dst)
	}
	sub := &p.positive
	if n.Sign() < 0 {
		sub = &p.negative
	}
	if n = n.Abs(); sub.factor != 1 {
		n = n.Mul(decimal.FromInt(sub.factor))
	}
	if n = n.Round(sub.fraction.most); n.IsZero() {
		sub = &p.positive
	}
	dst = append(dst, sub.prefix...)
	if n.IsInf() {
		dst = n.Append(dst)
	} else {
		var scratch [48]byte
		dst = sub.appendDigits(dst, n.Append(scratch[:0]))
	}
	return append(dst, sub.suffix...)
}

func (p *subPicture) appendDigits(dst, plain []byte) []byte {
	point := countDigits(plain)
	whole, fraction := plain[:point], plain[min(point+1, len(plain)):]
	if whole[0] == '0' {
		whole = nil
	}
	if len(p.whole.commas)+len(p.fraction.commas) == 0 {
		dst = append(appendZeros(dst, p.whole.least-len(whole)), whole...)
		if len(fraction)+p.fraction.least > 0 {
			dst = append(append(dst, '.'), fraction...)
		}
		return appendZeros(dst, p.fraction.least-len(fraction))
	}
	for place := max(len(whole), p.whole.least) - 1; place >= 0; place-- {
		dst = append(dst, digitOrZero(whole, len(whole)-1-place))
		if p.whole.hasComma(place) {
			dst = append(dst, ',')
		}
	}
	for place := range max(len(fraction), p.fraction.least) {
		if place == 0 {
			dst = append(dst, '.')
		} else if p.fraction.hasComma(place) {
			dst = append(dst, ',')
		}
		dst = append(dst, digitOrZero(fraction, place))
	}
	return dst
}

func appendZeros(dst []byte, count int) []byte {
	for range count {
		dst = append(dst, '0')
	}
	return dst
}

func digitOrZero(digits []byte, i int) byte {
	if i < 0 || i >= len(digits) {
		return '0'
	}
	return digits[i]
}
