package catalog

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/detect"
)

const builtInFolder = "../../../maps"

func TestEachSampleIsDetectedAsItsOwnMap(t *testing.T) {
	d := detectorOf(t, New(nil))
	samples, _ := filepath.Glob(filepath.Join(builtInFolder, "*"+SampleExtension))
	if len(samples) == 0 {
		t.Fatal("no samples found")
	}
	for _, path := range samples {
		want, _, _ := strings.Cut(filepath.Base(path), ".")
		for document, err := range (input.File{Path: path}).Documents(input.Options{}) {
			if err != nil {
				t.Fatal(err)
			}
			head, err := detect.ReadHead(document.Reader, nil)
			if err != nil {
				t.Fatal(err)
			}
			if got := detected(t, d, string(head)); got != want {
				t.Errorf("%s: got %q", path, got)
			}
			fresh := detectorOf(t, New(nil))
			if got := detected(t, fresh, string(head)); got != want || fresh.all != nil {
				t.Errorf("%s, as a first document: got %q; the likely maps sufficed: %v", path, got, fresh.all == nil)
			}
		}
	}
}

func TestAnElementThatAnEntityHidesIsDetected(t *testing.T) {
	const document = `<!DOCTYPE a [<!ENTITY e "&#60;BkToCstmrStmt/>">]><a>&e;</a>`
	if got := detected(t, detectorOf(t, New(nil)), document); got != "camt053" {
		t.Errorf("got %q", got)
	}
}

func TestLookalikesAreNotDetected(t *testing.T) {
	d := detectorOf(t, New(nil))
	for _, document := range []string{
		`<feedback><comment>Nice shop</comment></feedback>`,
		`<feed><animal>cow</animal></feed>`,
		`<entry><word>cow</word></entry>`,
		`<RDF><Description about="x"/></RDF>`,
		`<Orders><Order id="1"><Item/></Order></Orders>`,
		`<records><record><name>Ada</name></record></records>`,
		`<Document><Title>Minutes</Title></Document>`,
		`<posts><post>Hello</post></posts>`,
	} {
		if got := detected(t, d, document); got != "" {
			t.Errorf("%s: got %q", document, got)
		}
	}
}

func TestTopOfEachBuiltInMapSaysWhatTheWholeDoes(t *testing.T) {
	for _, entry := range New(nil) {
		m, err := entry.Load()
		if err != nil {
			t.Fatal(err)
		}
		whole := headerOf(m)
		top, err := entry.Header()
		if err != nil || top.Description != whole.Description || top.Priority != whole.Priority || top.test.Text != whole.test.Text ||
			top.test.Scope.KeepSpace != whole.test.Scope.KeepSpace || !maps.Equal(top.test.Scope.Namespaces, whole.test.Scope.Namespaces) {
			t.Errorf("%s: got %+v, %v; want %+v. Start with description, and keep prefixes under [namespaces]", entry, top, err, whole)
		}
		if top.Description == "" || top.test.Text == "" {
			t.Errorf("%s needs description and detect", entry)
		}
		if _, err := m.Table(""); err != nil {
			t.Error(err)
		}
	}
}

func TestTeamMapTakesThePlaceOfOurs(t *testing.T) {
	const product = `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><item><g:id>1</g:id><g:price>2 EUR</g:price></item></channel></rss>`
	c := teamOf(t, map[string]string{"rss": `detect = "/rss | /urlset"`, "gpx": ""})
	if !slices.Equal(c.Names(), New(nil).Names()) {
		t.Errorf("names are %v", c.Names())
	}
	d := detectorOf(t, c)
	for document, want := range map[string]string{`<rss/>`: "rss", `<urlset/>`: "rss", product: "google-merchant", `<gpx/>`: ""} {
		if got := detected(t, d, document); got != want {
			t.Errorf("%s: got %q, want %q", document, got, want)
		}
	}
}

func BenchmarkFirstDetection(b *testing.B) {
	for b.Loop() {
		detected(b, detectorOf(b, New(nil)), "<gpx/>")
	}
}

func BenchmarkDetect(b *testing.B) {
	small, err := os.ReadFile(filepath.Join(builtInFolder, "dmarc.xml"))
	if err != nil {
		b.Fatal(err)
	}
	large := []byte("<feeds>" + strings.Repeat(string(small[strings.Index(string(small), "<feedback>"):]), 100))
	for name, head := range map[string][]byte{"small": small, "large": large[:detect.HeadSize]} {
		b.Run(name, func(b *testing.B) {
			d := detectorOf(b, New(nil))
			detected(b, d, "<first/>")
			for b.Loop() {
				if _, _, err := d.Detect(b.Context(), name, head); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
