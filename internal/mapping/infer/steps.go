package infer

import (
	"cmp"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/output/names"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// maxPrefixes stays below the 255 namespaces that a map may mention.
const maxPrefixes = 200

// A nameTest is an XPath name test, and the word that stands for it in names.
type nameTest struct{ test, word string }

// steps spells names, with a namespace only where two differ in nothing else.
type steps struct {
	prefixes map[string]string // by URI
	taken    *names.Set
	declared []xmlscan.Binding
}

func newNames() *names.Set {
	return &names.Set{Suffix: "_%d", Fit: func(base, _ string) string { return base }}
}

func newSteps() *steps {
	s := &steps{prefixes: map[string]string{xmlscan.XMLNamespace: "xml", xmlscan.XSINamespace: "xsi"}, taken: newNames()}
	for _, prefix := range s.prefixes {
		s.taken.Claim(prefix)
	}
	return s
}

// namesakes knows the local names that stand for several names.
type namesakes map[string]map[string]bool

func (n namesakes) add(name outline.Name) {
	if n[name.Local] == nil {
		n[name.Local] = map[string]bool{}
	}
	n[name.Local][name.URI] = true
}

func (n namesakes) clash(name outline.Name) bool { return len(n[name.Local]) > 1 }

func (s *steps) element(e *outline.Element, among namesakes) nameTest {
	if !among.clash(e.Name) {
		return nameTest{e.Local, e.Local}
	}
	return s.exact(e.Name, e.Written)
}

func (s *steps) attribute(a *outline.Attribute, among namesakes) nameTest {
	switch {
	case a.URI == "":
		return nameTest{"@" + a.Local, a.Local}
	case among.clash(a.Name):
		exact := s.exact(a.Name, a.Written)
		return nameTest{"@" + exact.test, exact.word}
	case a.URI == xmlscan.XMLNamespace || a.URI == xmlscan.XSINamespace:
		return nameTest{"@" + s.prefixes[a.URI] + ":" + a.Local, a.Local}
	}
	return nameTest{"@*:" + a.Local, a.Local}
}

func (s *steps) exact(name outline.Name, written string) nameTest {
	word := strings.Replace(written, ":", "_", 1)
	prefix, known := s.prefixes[name.URI]
	if !known && name.URI != "" && len(s.declared) < maxPrefixes {
		prefix = s.taken.Claim(cmp.Or(strings.TrimSuffix(strings.TrimSuffix(written, name.Local), ":"), "ns"))
		s.prefixes[name.URI], s.declared = prefix, append(s.declared, xmlscan.Binding{Prefix: prefix, URI: name.URI})
	}
	if prefix == "" {
		return nameTest{"*:" + name.Local + "[namespace-uri() = " + literal(name.URI) + "]", word}
	}
	return nameTest{prefix + ":" + name.Local, word}
}

// down continues a path, which is "." at a loop's own node and "" at the document.
func down(path, rest string) string {
	switch {
	case rest == ".":
		return path
	case path == ".":
		return rest
	}
	return path + "/" + rest
}
