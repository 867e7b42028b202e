package xmlscan_test

import (
	"context"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

func TestGuessesTellApartAnElementThatNestsInItself(t *testing.T) {
	for _, record := range []string{
		`<c day="1"><c rate="1"/><c rate="2"/></c>`,
		`<c><t/><c><t/><c><t/><t/></c></c><t/></c>`,
	} {
		checkGuesses(t, "<r><c>"+strings.Repeat(record, 300)+"</c></r>")
	}
}

func TestGuessesPreferThePlaceThatWasOpenLast(t *testing.T) {
	const record = "<m><n/></m>"
	checkGuesses(t, "<r><a>"+record+"</a><b>"+record+"</b><a>"+strings.Repeat(record, 300)+"</a></r>", "m")
}

// checkGuesses fails at a wrong guess.
func checkGuesses(t *testing.T, document string, records ...string) {
	t.Helper()
	g := newRig(xmlscan.Options{Filter: wantAll, BlockSize: 500, Records: records})
	defer g.stream.Close()
	g.stream.Reset(strings.NewReader(document), nil)
	for last := false; !last; {
		b, _ := g.stream.Read(context.Background(), nil)
		g.stream.Prescan(g.fore, b)
		guessed, _ := b.Opened()
		b = g.stream.Accept(g.scanner, b)
		if open, _ := b.Opened(); b.Sequence > 0 && (guessed == nil || guessed.Path() != open.Path()) {
			t.Fatalf("%.60s: block %d starts in %s, but the guess was %v", document, b.Sequence, open.Path(), guessed)
		}
		last = b.Last
		g.stream.Release(b)
	}
}
