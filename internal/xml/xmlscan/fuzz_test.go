package xmlscan_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// beyondEncodingXML matches what encoding/xml reads by other rules: declarations,
// HTML's entities, the names of the fifth edition, and "]]>" in an attribute.
var beyondEncodingXML = regexp.MustCompile(`<!DOCTYPE|<\?xml|&[A-Za-z]|[^\x00-\x7f]|]]>`)

// Since encoding/xml leaves attribute values as they are, all white space counts as a space.
var spaces = strings.NewReplacer("\r", " ", "\n", " ", "\t", " ")

func eventsOfEncodingXML(document string) (string, error) {
	var events strings.Builder
	for depth, decoder := 0, xml.NewDecoder(strings.NewReader(document)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return spaces.Replace(events.String()), nil
		} else if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			fmt.Fprintf(&events, "<%s %s>", token.Name.Space, token.Name.Local)
			for _, a := range token.Attr {
				if a.Name.Space != "xmlns" && a.Name != (xml.Name{Local: "xmlns"}) {
					fmt.Fprintf(&events, "<@%s %s>%s</>", a.Name.Space, a.Name.Local, a.Value)
				}
			}
		case xml.EndElement:
			depth--
			events.WriteString("</>")
		case xml.CharData:
			if depth > 0 {
				events.Write(token)
			}
		}
	}
}

func (n *node) events() (events string) {
	for _, child := range n.children {
		switch child.kind {
		case xmlscan.Element:
			events += fmt.Sprintf("<%s %s>%s</>", child.name.URI, child.name.Local, child.events())
		case xmlscan.Attribute:
			events += fmt.Sprintf("<@%s %s>%s</>", child.name.URI, child.name.Local, child.value)
		case xmlscan.Text:
			events += child.value
		}
	}
	return spaces.Replace(events)
}

// checkLenient holds the default scan to the strict one: they differ only where a blemish is counted.
func checkLenient(t *testing.T, document string, size int, strict *result) {
	t.Helper()
	lenient := replayWith(t, document, xmlscan.Options{}, size)
	recovered := replayWith(t, document, xmlscan.Options{Recover: true}, size)
	got := lenient.format(wantAll, true)
	// An empty file that was joined to the document leaves only its byte-order mark.
	joinsEmptyFile := strings.Contains(document[strings.LastIndex(document, "</")+1:], "\uFEFF")
	switch {
	case strict.err == nil && got != strict.format(wantAll, true):
		t.Errorf("%q: by default\n got %s\nwant %s", document, got, strict.format(wantAll, true))
	case lenient.err != nil:
		if recovered.err == nil && !recovered.document.isTainted() {
			t.Errorf("%q: by default, recovery hides the fault %v", document, lenient.err)
		}
	case strict.err != nil && len(lenient.blemishes) == 0 && lenient.roots() == 1 && !joinsEmptyFile:
		t.Errorf("%q: no blemish is counted for %v", document, strict.err)
	case recovered.format(wantAll, true) != got:
		t.Errorf("%q: by default with recovery\n got %s\nwant %s", document, recovered.format(wantAll, true), got)
	}
}

func (r *result) roots() (count int) {
	for _, child := range r.document.children {
		if child.kind == xmlscan.Element {
			count++
		}
	}
	return count
}

// checkScan compares, through replay, prediction with the general routines, and any cut with none.
func checkScan(t *testing.T, document string, size int) {
	t.Helper()
	strict, recovered := replay(t, document, false, size), replay(t, document, true, size)
	checkLenient(t, document, size, strict)
	if strict.err != nil {
		if recovered.err == nil && !recovered.document.isTainted() {
			t.Errorf("%q: recovery hides the fault %v", document, strict.err)
		}
		return
	}
	if got, want := recovered.format(wantAll, true), strict.format(wantAll, true); got != want {
		t.Errorf("%q: with recovery\n got %s\nwant %s", document, got, want)
	}
	if !beyondEncodingXML.MatchString(document) && !strings.Contains(document, `xmlns"`) && !strings.Contains(document, "xmlns'") {
		if want, err := eventsOfEncodingXML(document); err != nil || strict.document.events() != want {
			t.Errorf("%q: got %s, but encoding/xml gives %s %v", document, strict.document.events(), want, err)
		}
	}
}

func FuzzScan(f *testing.F) {
	for i, document := range sampleDocuments() {
		f.Add(document, uint8(i))
	}
	f.Fuzz(func(t *testing.T, document string, size uint8) {
		if len(document) > 4096 {
			t.Skip("long documents only slow the search")
		}
		checkScan(t, document, 8+int(size))
	})
}

// mutated makes one or two small slips in a document.
func mutated(r *rand.Rand, document string) string {
	pieces := []string{
		"<", ">", "/", "&", ";", `"`, "'", "=", " ", ":", "\r", "\n", "\r\n", "]]>", "]", "--", "?>", "x", "é", "\x00", "\x01", "\xff",
		"<!--", "-->", "<![CDATA[", "<?p ", "&#13;", "&e;", "<rec>", "</rec>", "<a>", "</a>", "<a/>", ` a="1"`, ` xmlns:p="v"`, ` xmlns=""`, "p:",
		"&#4;", "&#55357;", "&#56836;", "&#", "\x1a", "z:", ` xsi:nil="1"`,
	}
	for range 1 + r.IntN(2) {
		from := r.IntN(len(document) + 1)
		to := min(len(document), from+r.IntN(3))
		piece := []string{"", pieces[r.IntN(len(pieces))], document[r.IntN(from+1):from]}[r.IntN(5)%3]
		document = document[:from] + piece + document[to:]
	}
	return document
}

func TestMutatedDocuments(t *testing.T) {
	r, samples := rand.New(rand.NewPCG(1, 1)), sampleDocuments()
	for range 1000 {
		checkScan(t, mutated(r, samples[r.IntN(len(samples))]), 8+r.IntN(60))
	}
}
