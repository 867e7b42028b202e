package gather

import (
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// PlainValue returns the value of a node that a finder has found, if it can be used as it stands.
func PlainValue(t *xmlscan.Tape, i int32) (text []byte, ok bool) {
	if i < 0 || t.Nodes[i].Symbol&xmlscan.Nil != 0 {
		return nil, false
	}
	text = t.Value(&t.Nodes[i])
	return text, !IsPadded(text)
}

// IsPadded reports whether the text may start or end with white space.
func IsPadded(text []byte) bool { return len(text) > 0 && (text[0] <= ' ' || text[len(text)-1] <= ' ') }

// LookBelow returns the one node at the end of a path of children, 0 or AskAgain.
func LookBelow(nodes []xmlscan.Node, parent int32, tests []ir.NodeTest) (found int32) {
	mask, want := tests[0].Mask, tests[0].Want
	nodes = nodes[:nodes[parent].End]
	if want&xmlscan.KindMask == xmlscan.Attribute && mask&xmlscan.URIMask != 0 && len(tests) == 1 {
		// Attributes come first, and seldom share a name.
		for i := int(parent) + 1; i < len(nodes) && nodes[i].Kind() == xmlscan.Attribute; i++ {
			if nodes[i].Symbol&mask != want {
				continue
			}
			if nodes[i].MayRepeat() {
				return AskAgain
			}
			return int32(i)
		}
		return 0
	}
	for i := parent + 1; int(i) < len(nodes); i = nodes[i].End {
		hit := i
		if nodes[i].Symbol&mask != want {
			continue
		}
		if len(tests) > 1 {
			hit = LookBelow(nodes, i, tests[1:])
		}
		if hit < 0 || hit > 0 && found > 0 {
			return AskAgain
		}
		found = max(found, hit)
	}
	return found
}
