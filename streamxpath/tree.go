package streamxpath

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"sync"

	"github.com/antchfx/xmlquery"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// parseTree parses an excerpt, which is sound apart from the blemishes of its document.
func parseTree(excerpt []byte) (*xmlquery.Node, error) {
	if tree, err := xmlquery.Parse(bytes.NewReader(excerpt)); err == nil {
		return tree, nil
	}
	// Lax parsing takes undeclared prefixes. It takes no control character, so those pass as text and are put back.
	d := disguises()
	lax := xmlquery.ParserOptions{Decoder: &xmlquery.DecoderOptions{Strict: false}}
	tree, err := xmlquery.ParseWithOptions(strings.NewReader(d.hide.Replace(string(excerpt))), lax)
	if err == nil {
		d.restore(tree)
	}
	return tree, err
}

// A disguise escapes references to control characters once more, and with them the escape itself.
type disguise struct {
	hide     *strings.Replacer
	inValues *strings.Replacer // where the parser has decoded references
	inRemark *strings.Replacer // in comments and instructions, where it has not
}

var disguises = sync.OnceValue(func() disguise {
	hide, inValues, inRemark := []string{"&amp;", "&amp;amp;"}, []string{"&amp;", "&"}, []string{"&amp;amp;", "&amp;"}
	for r := range ' ' {
		if xmlchar.IsControl(r) {
			reference, hidden := fmt.Sprintf("&#%d;", r), fmt.Sprintf("&amp;#%d;", r)
			hide = append(hide, reference, hidden)
			inValues = append(inValues, reference, string(r))
			inRemark = append(inRemark, hidden, reference)
		}
	}
	return disguise{strings.NewReplacer(hide...), strings.NewReplacer(inValues...), strings.NewReplacer(inRemark...)}
})

func (d disguise) restore(n *xmlquery.Node) {
	replacer := d.inValues
	if n.Type != xmlquery.ElementNode && n.Type != xmlquery.TextNode {
		replacer = d.inRemark
	}
	n.Data, n.NamespaceURI = replacer.Replace(n.Data), replacer.Replace(n.NamespaceURI)
	for i := range n.Attr {
		a := &n.Attr[i]
		a.Value, a.NamespaceURI = replacer.Replace(a.Value), replacer.Replace(a.NamespaceURI)
	}
	if n.Type == xmlquery.ElementNode && n.Prefix == "" && !isDeclared(n) {
		n.Prefix, n.NamespaceURI = n.NamespaceURI, "" // the parser has taken the prefix for a namespace
	}
	if n.ProcInst != nil {
		n.ProcInst.Inst = replacer.Replace(n.ProcInst.Inst)
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		d.restore(child)
	}
}

// isDeclared reports whether an element without a prefix is in the default namespace, as it should be.
func isDeclared(element *xmlquery.Node) bool {
	for n := element; n != nil; n = n.Parent {
		for _, a := range n.Attr {
			if a.Name == (xml.Name{Local: "xmlns"}) {
				return a.Value == element.NamespaceURI
			}
		}
	}
	return false
}
