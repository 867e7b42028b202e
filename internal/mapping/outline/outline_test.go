package outline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

func surveyed(t *testing.T, blockSize, cores int, documents ...string) *Survey {
	t.Helper()
	s := newSurvey(xmlscan.Options{BlockSize: blockSize}, cores)
	for _, text := range documents {
		r := strings.NewReader(text)
		if _, err := s.Add(t.Context(), input.Document{Reader: r, Reread: r}); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// A counted is what a test knows of one name within another, at any depth.
type counted struct{ Total, Most, Filled, Attributes int64 }

// writeRandom writes an element's content and counts it.
func writeRandom(r *rand.Rand, text *strings.Builder, name string, budget *int, want map[string]counted) {
	own, hasText := map[string]int64{}, false
	for n := r.IntN(6); n > 0 && *budget > 0; n-- {
		if r.IntN(4) == 0 {
			piece := []string{"\n  ", "x", "&amp;", "<![CDATA[ ]]>", "<![CDATA[y]]>", "<!-- z -->"}[r.IntN(6)]
			text.WriteString(piece)
			hasText = hasText || strings.ContainsAny(piece, "x&y")
			continue
		}
		*budget--
		child, attribute := string(rune('a'+r.IntN(12))), ""
		if c := want[child]; r.IntN(3) == 0 {
			c.Attributes++
			attribute, want[child] = ` k="1"`, c
		}
		own[child]++
		fmt.Fprintf(text, "<%s%s>", child, attribute)
		share := r.IntN(*budget + 1)
		*budget -= share
		writeRandom(r, text, child, &share, want)
		*budget += share
		fmt.Fprintf(text, "</%s>", child)
	}
	for child, n := range own {
		c := want[name+"/"+child]
		want[name+"/"+child] = counted{Total: c.Total + n, Most: max(c.Most, n)}
	}
	if c := want[name]; hasText {
		c.Filled++
		want[name] = c
	}
}

func countsByName(o *Outline) map[string]counted {
	got := map[string]counted{}
	for _, e := range o.Document.Reach()[1:] {
		c := got[e.Local]
		c.Filled += e.Text.Filled
		for _, a := range e.Attributes {
			c.Attributes += a.Count
		}
		if c != (counted{}) {
			got[e.Local] = c
		}
		for _, child := range e.Children {
			c := got[e.Local+"/"+child.Local]
			got[e.Local+"/"+child.Local] = counted{Total: c.Total + child.Total, Most: max(c.Most, child.Most)}
		}
	}
	return got
}

func TestCountsAreExactWhateverIsFoldedOrCut(t *testing.T) {
	for seed := range uint64(60) {
		r, want := rand.New(rand.NewPCG(seed, 1)), map[string]counted{}
		var text strings.Builder
		budget := []int{10, 200, 3 * foldEvery}[seed%3]
		text.WriteString("<r>")
		writeRandom(r, &text, "r", &budget, want)
		text.WriteString("</r>")
		whole := surveyed(t, 0, 1, text.String()).Outline()
		if diff := cmp.Diff(want, countsByName(whole)); diff != "" {
			t.Fatalf("seed %d (-want +got):\n%s", seed, diff)
		}
		cut := surveyed(t, 8+r.IntN(500), 1+r.IntN(3), text.String()).Outline()
		if diff := cmp.Diff(pathsOf(whole), pathsOf(cut)); diff != "" {
			t.Fatalf("seed %d, in small blocks (-whole +cut):\n%s", seed, diff)
		}
	}
}

func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestOutlineStaysSmall(t *testing.T) {
	var closers strings.Builder
	for i := 999; i >= 0; i-- {
		fmt.Fprintf(&closers, "</e%d>", i)
	}
	for name, c := range map[string]struct {
		document string
		most     int
	}{
		"deep recursion":     {strings.Repeat("<a><b>", 4000) + strings.Repeat("</b></a>", 4000), 3},
		"deep without":       {repeated(1000, "<e%d>") + closers.String(), maxDepth + 1},
		"many elements":      {"<r>" + repeated(20_000, "<e%[1]d><in%[1]d/></e%[1]d>") + "</r>", 2*maxWidth + 2},
		"many attributes":    {"<r>" + repeated(20_000, `<e a%d=""/>`) + "</r>", maxWidth + 3},
		"many of both":       {"<r>" + repeated(200, "<g%[1]d>"+repeated(100, "<e%d/>")+"</g%[1]d>") + "</r>", maxSize + 2},
		"many in a nest":     {"<r k=''><r k=''/>" + repeated(20_000, "<r><e%d/></r>") + "</r>", maxWidth + 4},
		"many in namespaces": {"<r>" + repeated(20_000, "<e xmlns='u%d'/>") + "</r>", maxWidth + 2},
	} {
		lines := pathsOf(surveyed(t, 0, 2, c.document).Outline())
		if len(lines) > c.most {
			t.Errorf("%s: %d paths, want at most %d", name, len(lines), c.most)
		}
	}
}

func TestNamesakesThatAreUnlikeAreNotRecursion(t *testing.T) {
	for document, want := range map[string]bool{
		`<Cube><Cube time="1"><Cube rate="2"/></Cube></Cube>`: false,
		`<Id><Other><Id>1</Id></Other></Id>`:                  false,
		`<s n="1"><s n="2"/></s>`:                             true,
		`<s><t/><u><s><t/></s></u></s>`:                       true,
		`<s><s><s><s/></s></s></s>`:                           true,
	} {
		if got := surveyed(t, 0, 1, document).Outline().Document.Children[0].IsRecursive(); got != want {
			t.Errorf("%s: recursive is %v", document, got)
		}
	}
}

func TestFaultsAndCancellingEndASurvey(t *testing.T) {
	records := "<r>" + strings.Repeat("<a>1</a>\n", 500)
	s := newSurvey(xmlscan.Options{BlockSize: 64}, 3)
	_, err := s.Add(t.Context(), input.Document{Name: "in.xml", Reader: strings.NewReader(records + "</b>" + records)})
	if e, ok := errors.AsType[*fault.DocumentError](err); !ok || e.File != "in.xml" || e.Line != 501 {
		t.Errorf("got %v, want a fault on line 501", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	go func() {
		_, _ = io.WriteString(writer, records)
		cancel()
	}()
	if _, err := s.Add(ctx, input.Document{Reader: reader}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
	_ = writer.Close()
}
