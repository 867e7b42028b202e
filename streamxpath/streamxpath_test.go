package streamxpath_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/antchfx/xpath"
	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/streamxpath"
)

func compile(t *testing.T, path string, expressions ...string) *streamxpath.Query {
	t.Helper()
	query, err := streamxpath.Compile(path, expressions, streamxpath.Options{
		Namespaces: map[string]string{"p": "urn:p"}, Variables: map[string]string{"want": "2"},
	})
	if err != nil {
		t.Fatal(err)
	}
	return query
}

func TestNodeHasItsAncestorsAndTheDeclaredNodes(t *testing.T) {
	filler := strings.Repeat("<x>filler</x>", 50_000) // so that the parents span blocks
	for _, gap := range []string{"", filler} {
		document := `<r v="1"><head><id>7</id><other/></head><g xmlns:q="urn:p" k="a"><i n="1"/>` + gap +
			`<i n="2">x<q:b>&lt;</q:b></i>` + gap + `<name>late</name></g></r>`
		var got []string
		for match, err := range compile(t, "/r/g/i[@n = $want]", "../name", "/r/head/id", "p:b", "count(../i)").Matches(t.Context(), strings.NewReader(document)) {
			if err != nil {
				t.Fatal(err)
			}
			n, err := match.Node()
			if err != nil {
				t.Fatal(err)
			}
			navigator, err := match.Navigator()
			if err != nil {
				t.Fatal(err)
			}
			value, _ := xpath.MustCompile("concat(@n, /r/@v, ../name)").Evaluate(navigator).(string)
			got = append(got, n.Parent.Parent.OutputXML(true), n.SelectAttr("n"), value)
		}
		want := []string{`<r v="1"><head><id>7</id></head><g xmlns:q="urn:p" k="a"><i n="2">x<q:b>&lt;</q:b></i><name>late</name></g></r>`, "2", "21late"}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestNodeOfAnAttributeIsItsElement(t *testing.T) {
	var got []string
	for match, err := range compile(t, "//@k", "..", "../preceding-sibling::a[1]").Matches(t.Context(), strings.NewReader(`<r><a>1</a><b k="x">2</b></r>`)) {
		if err != nil {
			t.Fatal(err)
		}
		n, err := match.Node()
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, n.Data, n.PrevSibling.InnerText())
	}
	if diff := cmp.Diff([]string{"b", "1"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestErrorsAreTyped(t *testing.T) {
	_, err := streamxpath.Compile("/r/a", []string{"b", "count(b) + $nope"}, streamxpath.Options{})
	var fault *streamxpath.ExprError
	if !errors.As(err, &fault) || fault.Expr != "count(b) + $nope" || fault.Offset != 11 {
		t.Errorf("got %v", err)
	}
	last := func(document string) (matches int, err error) {
		for _, err = range compile(t, "/r/a", "b").Matches(t.Context(), strings.NewReader(document)) {
			if err == nil {
				matches++
			}
		}
		return matches, err
	}
	var bad *streamxpath.RecordError
	if matches, err := last("<r><a/>\n<a><b/><b/></a></r>"); matches != 1 || !errors.As(err, &bad) || bad.Line != 2 || bad.Field != "b" {
		t.Errorf("got %d matches and %v", matches, err)
	}
	var cut *streamxpath.DocumentError
	if matches, err := last("<r><a/><a>"); matches != 1 || !errors.As(err, &cut) {
		t.Errorf("got %d matches and %v", matches, err)
	}
}

func TestLeavingTheLoopStopsTheRun(t *testing.T) {
	document := strings.NewReader("<r>" + strings.Repeat("<a>1</a>", 4_000_000) + "</r>")
	for _, err := range compile(t, "/r/a").Matches(t.Context(), struct{ io.Reader }{document}) {
		if err != nil {
			t.Fatal(err)
		}
		break
	}
	if document.Len() == 0 {
		t.Error("the whole document was read")
	}
}
