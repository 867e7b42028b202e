package xmlscan_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A scanner that has met a name on a scan that is thrown away does not report it again.
func TestNoPathIsLostToAWrongGuess(t *testing.T) {
	document := "<r>" + strings.Repeat("<a>1</a>", 20) + "<!-- " + strings.Repeat("<a/> ", 20) + "--><a><late/></a></r>"
	for size := 16; size < 100; size++ {
		options := xmlscan.Options{BlockSize: size}
		stream, scanner := xmlscan.NewStream(options), xmlscan.NewScanner(options)
		stream.Reset(strings.NewReader(document), strings.NewReader(document))
		for final := false; !final; {
			var b *xmlscan.Block
			b, final = stream.Read(context.Background(), scanner)
			stream.Prescan(scanner, b)
			stream.Accept(scanner, b)
		}
		seen := stream.Seen()
		if all := slices.Concat(seen.Paths, seen.Unsure); !slices.Contains(all, "/r/a/late") || seen.Partial {
			t.Errorf("blocks of %d: got %+v", size, seen)
		}
	}
}
