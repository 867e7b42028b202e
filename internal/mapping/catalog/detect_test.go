package catalog

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/mapping/detect"
)

const anyTable = "\n[loops.rows]\neach = '/*'\ncolumns.Name = 'name()'\n"

// teamOf writes maps, given the text above their loops, and returns a catalog of them and ours.
func teamOf(t *testing.T, tops map[string]string) Catalog {
	t.Helper()
	folder := t.TempDir()
	for name, top := range tops {
		if err := os.WriteFile(filepath.Join(folder, name+".toml"), []byte(top+anyTable), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	entries, err := InFolder(folder)
	if err != nil {
		t.Fatal(err)
	}
	return New(entries)
}

func detectorOf(t testing.TB, c Catalog) *Detector {
	t.Helper()
	d, err := c.NewDetector()
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// detected returns the name of the map, or else the error's text.
func detected(t testing.TB, d *Detector, document string) string {
	t.Helper()
	head, err := detect.ReadHead(strings.NewReader(document), nil)
	if err != nil {
		t.Fatal(err)
	}
	entry, _, err := d.Detect(t.Context(), "in.xml", head)
	if err != nil {
		return err.Error()
	}
	return entry.Name
}

func TestDetectionRanksTheTestsThatPass(t *testing.T) {
	d := detectorOf(t, teamOf(t, map[string]string{
		"shop":    `detect = "/Shop"`,
		"orders":  "detect = '/Shop/Order'\npriority = 2",
		"returns": "detect = '/Shop/Return'\npriority = 2",
		"large":   "detect = '/Shop/@size > 5'\npriority = 9",
		"ours":    "detect = '/urlset/@ours'\npriority = -5",
		"first":   "detect = '/p:Doc'\nnamespaces.p = 'urn:1'",
		"second":  "detect = '/p:Doc'\nnamespaces.p = 'urn:2'",
		"plain":   "detect = '/Doc'\nnamespaces.'' = ''",
		"kind-a":  "detect = '/K/@kind = $kind'\nparams.kind = 'a'",
		"kind-b":  "detect = '/K/@kind = $kind'\nparams.kind = 'b'",
		"listed":  `detect = "lookup('t', /L/@id) = 'yes'"` + "\nlookups.t.values = { a = 'yes' }",
		"by-name": "",
	}))
	for document, want := range map[string]string{
		`<Shop/>`:                          "shop",
		`<Shop><Order/></Shop>`:            "orders",
		`<Shop size="6"><Order/></Shop>`:   "large",
		`<Shop size="big"><Order/></Shop>`: "orders", // one test's error spoils no other
		`<urlset/>`:                        "sitemap",
		`<urlset ours=""/>`:                "ours",
		`<Doc xmlns="urn:1"/>`:             "first",
		`<p:Doc xmlns:p="urn:2"/>`:         "second",
		`<Doc/>`:                           "plain",
		`<K kind="a"/>`:                    "kind-a",
		`<K kind="b"/>`:                    "kind-b",
		`<L id="a"/>`:                      "listed",
		`<Other/>`:                         "",
		`a,b`:                              "",
		``:                                 "",
	} {
		if got := detected(t, d, document); got != want {
			t.Errorf("%s: got %q, want %q", document, got, want)
		}
	}
	tie := detected(t, d, `<Shop><Order/><Return/></Shop>`)
	for _, part := range []string{"in.xml fits the maps", "orders.toml", "returns.toml", "priority 2"} {
		if !strings.Contains(tie, part) {
			t.Errorf("the tie %q lacks %q", tie, part)
		}
	}
}

const everyKindOfMarkup = `<p:Item a="1 &amp; 2" b='é'>tëxt &#233; &e; <!-- <c> --><![CDATA[<d>]]><?pi <e> ?>` + "\r\n" + `<Empty/></p:Item >`

func TestDetectionSeesTheHeadWhereverItIsCut(t *testing.T) {
	d := detectorOf(t, teamOf(t, map[string]string{
		"early": `detect = "/Shop/Early and not(//c | //d | //e)"`,
		"late":  "detect = '/Shop/Late'\npriority = 1",
	}))
	const start = `<!DOCTYPE Shop [<!ENTITY e "<In>x</In>">]><Shop xmlns:p="urn:p"><Early/>`
	for shift := range len(everyKindOfMarkup) + 1 {
		document := start + strings.Repeat(" ", detect.HeadSize-len(start)-shift) + everyKindOfMarkup + "<Late/></Shop>"
		if got := detected(t, d, document); got != "early" {
			t.Errorf("cut after %q: got %q", everyKindOfMarkup[:shift], got)
		}
	}
}

func TestDetectionPassesOverFaults(t *testing.T) {
	d := detectorOf(t, teamOf(t, map[string]string{
		"shop":   `detect = "/Shop"`,
		"orders": "detect = '/Shop/Order/Id'\npriority = 1",
	}))
	for _, fault := range []string{
		"<Note>a & b</Note>", "<Note>1 < 2</Note>", "<Note>&unknown;</Note>", "<Note>caf\xe9</Note>", "<Note>\x01</Note>",
		"<Note>a<br>b</Note>", "<Note>a</b></Note>", `<Note href="?a=1&b=2">x</Note>`, `<Note a=1/>`, `<Note a="1" a="2"/>`,
		"<x:Note>a</x:Note>", "<Note a=\"\xe9\"/>", "<!-- a -- b -->", "<Note><![CDATA[\xe9]]></Note>",
	} {
		order := "<Order>" + fault + "<Id>1</Id></Order>"
		for _, count := range []int{1, 5000} {
			if got := detected(t, d, "<Shop>"+strings.Repeat(order, count)+"</Shop>"); got != "orders" {
				t.Errorf("%d of %q: got %q", count, fault, got)
			}
		}
	}
	for _, document := range []string{"<Shop><Order><Id>1", "<Shop><Order><Id/></Order></Shop><Shop/>", "<Shop><Order><Id/></Shop>rest"} {
		if got := detected(t, d, document); got != "orders" {
			t.Errorf("%q: got %q", document, got)
		}
	}
}

func TestBrokenTeamMapIsReportedAtItsLine(t *testing.T) {
	for top, want := range map[string]string{
		`detect = "/Shop["`:      "broken.toml:1:",
		`detect = "nothing(/a)"`: "broken.toml:1:11:",
		"\ndetcet = '/Shop'":     "broken.toml:2:1:",
	} {
		if _, err := teamOf(t, map[string]string{"broken": top}).NewDetector(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", top, err, want)
		}
	}
}
