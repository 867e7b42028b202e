package detect

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// maxMends bounds the faults passed over, since each costs another scan. It is
// enough to get through the first records, which are all that tests look at.
const maxMends = 32

// errCut follows the head in place of io.EOF, so that the scanner stops at the
// last whole piece of markup and finds no fault in it.
var errCut = errors.New("the head ends here")

// A mender makes a well-formed document of the start of one. Its guesses serve
// only to choose a map: the conversion still meets every fault.
type mender struct {
	stream  *xmlscan.Stream
	scanner *xmlscan.Scanner
	root    string // the first in the text last scanned, as written, or "" if that has none
}

// mend drops what is ill-formed or cut off, and closes what is open.
func (m *mender) mend(ctx context.Context, head []byte) []byte {
	for mends := 0; ; mends++ {
		good, open, faulty := m.scan(ctx, head)
		mended, rest := slices.Clip(head[:good]), head[good:]
		if !faulty || mends == maxMends || len(rest) == 0 {
			return appendEndTags(mended, open)
		}
		if name, isEndTag := bytes.CutPrefix(rest, []byte("</")); isEndTag {
			// It closes what was left open inside its element, as <br> often is.
			at := slices.Index(open, string(name[:xmlchar.NameLength(name)]))
			mended = appendEndTags(mended, open[:at+1])
		}
		if next := bytes.IndexByte(rest[1:], '<'); next >= 0 {
			mended = append(mended, rest[1+next:]...)
		}
		head = mended
	}
}

// scan returns the length of the well-formed start of text, and the elements
// that are open there, innermost first.
func (m *mender) scan(ctx context.Context, text []byte) (good int, open []string, faulty bool) {
	if m.stream == nil {
		options := xmlscan.Options{Filter: openElements{}}
		m.stream, m.scanner = xmlscan.NewStream(options), xmlscan.NewScanner(options)
	}
	reader := bytes.NewReader(text)
	m.stream.Reset(io.MultiReader(reader, cut{}), reader)
	defer m.stream.Close()
	m.root = ""
	lastStart := 0
	for block := range m.stream.Blocks(ctx, m.scanner) {
		if m.root == "" && len(block.Roots) > 0 {
			m.root = block.Names[block.Roots[0].Name].Raw
		}
		if block.LastDocument > 0 {
			lastStart = int(block.Start.Offset) + int(block.Nodes[block.LastDocument].Pos)
		}
		good, open = int(block.Start.Offset)+len(block.Raw), nil
		for i := block.Open; i > block.LastDocument; i = block.Nodes[i].Parent {
			open = append(open, block.Names[block.Nodes[i].Name].Raw)
		}
		faulty = block.Err != nil && !errors.Is(block.Err, errCut)
	}
	if lastStart > 0 && !faulty {
		return lastStart, nil, false // the whole documents before it say more than a part of this one
	}
	return good, open, faulty
}

func appendEndTags(text []byte, names []string) []byte {
	for _, name := range names {
		text = append(text, "</"+name+">"...)
	}
	return text
}

type cut struct{}

func (cut) Read([]byte) (int, error) { return 0, errCut }

// openElements is the filter that keeps an element only while it is open.
type openElements struct{}

func (f openElements) Child(_, _ string) xmlscan.Filter { return f }
func (openElements) Attribute(_, _ string) bool         { return false }
func (openElements) Symbol(_, _ string) xmlscan.Symbol  { return 0 }
func (openElements) Wants() xmlscan.Wants               { return 0 }
