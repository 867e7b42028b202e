package streamxpath_test

import (
	"strings"
	"testing"

	"github.com/antchfx/xmlquery"

	"github.com/xmlrows/xmlrows/streamxpath"
)

const blemished = "<r><a k='1' k='&#2;&amp;#2;'><b>R&D\x01 &amp;amp; &#55357;&#56836;</b>" +
	"<atom:link x:href='h'/><!--&#4;&amp;\x03--></a></r>"

func TestTreesHoldBlemishedValues(t *testing.T) {
	query, err := streamxpath.Compile("/r/a", nil, streamxpath.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var tree *xmlquery.Node
	for match, err := range query.Matches(t.Context(), strings.NewReader(blemished)) {
		if err == nil {
			tree, err = match.Node()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{
		"b":            "R&D\x01 &amp; 😄",
		"@k[. != '1']": "\x02&#2;",
		"*[local-name() = 'link']/@*[local-name() = 'href']": "h",
		"atom:link/@x:href": "h",
	} {
		if found := xmlquery.FindOne(tree, path); found == nil || found.InnerText() != want {
			t.Errorf("%s gives %+v, want %q", path, found, want)
		}
	}
	if got, want := tree.LastChild.Data, "&#4;&amp;\x03"; got != want {
		t.Errorf("the comment is %q, want %q", got, want)
	}
}

func TestStrictXMLRefusesBlemishes(t *testing.T) {
	query, err := streamxpath.Compile("/r/a", nil, streamxpath.Options{StrictXML: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, err = range query.Matches(t.Context(), strings.NewReader(blemished)) {
		break
	}
	if err == nil || !strings.Contains(err.Error(), "&#2;") {
		t.Errorf("got %v, want an error that shows the reference", err)
	}
}
