package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// labelled continues a path to the elements of one label, among those that the step takes.
func labelled(path string, step nameTest, e *outline.Element) (full, word string) {
	label, test := e.Label, step.test
	by := label.By.Local
	if label.AnyKind {
		test = "*"
	}
	switch label.Way {
	case outline.ByRow:
		if label.To == 0 {
			return down(path, fmt.Sprintf("%s[position() > %d]", test, label.From-1)), step.word
		}
		return down(path, fmt.Sprintf("%s[position() <= %d]", test, label.To)), "heading"
	case outline.ByPlace:
		if by == "" {
			return down(path, fmt.Sprintf("%s[%d]", test, label.From)), label.Text
		}
		return fmt.Sprintf("cell(%s, %d, %s)", down(path, test), label.From, literal(by)), label.Text
	case outline.InKey:
		if label.AnyKind {
			return fmt.Sprintf("after(%s[. = %s])", down(path, by), literal(label.Text)), label.Text
		}
		by = "preceding-sibling::" + by + "[1]"
	case outline.InAttribute:
		if label.By.URI != "" {
			by = "*:" + by
		}
		by = "@" + by
	}
	if label.Text == "" {
		return down(path, test+"[not("+by+")]"), step.word
	}
	return down(path, test+"["+by+" = "+literal(label.Text)+"]"), label.Text
}

// isNamed reports whether the element takes its word from the data.
func isNamed(e *outline.Element) bool { return e.Label != nil && e.Label.Text != "" }

// flagValue reads a value that is written as an empty element, such as <true/>, or returns "" if there is none.
func flagValue(p visit) string {
	if p.Label == nil || p.Label.Flags == "" {
		return ""
	}
	flags, name := strings.Fields(p.Label.Flags), "local-name("+p.path+")"
	switch {
	case !p.Label.AnyKind && !slices.Contains(flags, p.Local):
		return ""
	case p.Label.OnlyFlags || !p.Label.AnyKind:
		return name
	}
	return fmt.Sprintf("if (%s[self::%s]) then %s else %s", p.path, strings.Join(flags, " or self::"), name, p.path)
}

// valueChild returns the child that holds a named element's value and so takes its word, or nil.
func valueChild(p visit) *outline.Child {
	if !p.takesName || p.Text.Filled > 0 {
		return nil
	}
	for _, c := range p.Children {
		if c.Label == nil && (len(p.Children) == 1 || outline.IsValueWord(c.Local)) {
			return c
		}
	}
	return nil
}

// valueAttribute is valueChild for an attribute.
func valueAttribute(p visit) *outline.Attribute {
	if !p.takesName || p.Text.Filled > 0 || valueChild(p) != nil {
		return nil
	}
	for _, a := range p.Attributes {
		if outline.IsValueWord(a.Local) {
			return a
		}
	}
	return nil
}

// shows reports whether an attribute needs a column. A pivoted cell shows that it is nil by being missing.
func (p visit) shows(a *outline.Attribute) bool {
	return !p.takesName || !isNil(a) || p.ContentDespiteNil
}

func isNil(a *outline.Attribute) bool { return a.Local == "nil" && a.URI == xmlscan.XSINamespace }

func isName(text string) bool { return xmlchar.NameLength([]byte(text)) == len(text) }

// identifier turns a name from the data into one that a loop or a variable can have.
func identifier(name string) string {
	name = strings.Map(func(r rune) rune {
		if isName("a"+string(r)) && r != ':' {
			return r
		}
		return '_'
	}, name)
	if !isName(name) {
		return "_" + name
	}
	return name
}
