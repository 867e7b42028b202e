package convert

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Blemish counts one kind of breach of XML's rules that was read, and gives the place of the first.
type Blemish struct {
	Kind   string `json:"kind"`
	Count  int64  `json:"count"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (b Blemish) String() string {
	return fmt.Sprintf("%s: %s, first at %s:%d:%d", b.Kind, humanize.Comma(b.Count), b.File, b.Line, b.Column)
}

// addBlemish adds counts from further on in the run.
func (s *Stats) addBlemish(b Blemish) {
	if at := slices.IndexFunc(s.Blemishes, func(known Blemish) bool { return known.Kind == b.Kind }); at >= 0 {
		s.Blemishes[at].Count += b.Count
	} else {
		s.Blemishes = append(s.Blemishes, b)
	}
}

func packBlemishes(dst []byte, file string, all xmlscan.Blemishes) []byte {
	dst = appendVarints(dst, int64(len(all)))
	for _, b := range all {
		dst = appendVarints(dst, int64(b.Kind), b.Count, int64(b.First.Line), int64(b.First.Column), int64(len(file)))
		dst = append(dst, file...)
	}
	return dst
}

// addPackedBlemishes adds what packBlemishes wrote, and returns the data after it.
func (s *Stats) addPackedBlemishes(data []byte) []byte {
	next := func() (value int64) {
		value, data = cutVarint(data)
		return value
	}
	for range next() {
		b := Blemish{Kind: xmlscan.Blemish(next()).String(), Count: next(), Line: int(next()), Column: int(next())}
		size := next()
		b.File, data = string(data[:size]), data[size:]
		s.addBlemish(b)
	}
	return data
}
