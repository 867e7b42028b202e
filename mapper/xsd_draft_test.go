package mapper_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xmlrows/xmlrows/mapper"
)

// A randomSchema has types that hold each other, with names that mean different things in different types.
type randomSchema struct {
	random *rand.Rand
	types  []randomType
	values int // how many the documents have had, each of which is "v", its number and "."
}

type randomType struct {
	children                          []randomChild
	isMixed, anyElement, anyAttribute bool
}

type randomChild struct {
	name    string
	of      int // its type, or -1 for text
	repeats bool
}

func newRandomSchema(seed uint64, types int, mayRecur bool) *randomSchema {
	r := rand.New(rand.NewPCG(seed, 1))
	s := &randomSchema{random: r}
	for i := range types {
		t := randomType{isMixed: r.IntN(6) == 0, anyElement: r.IntN(4) == 0, anyAttribute: r.IntN(4) == 0}
		for _, n := range r.Perm(4 + types)[:2+r.IntN(4)] {
			c := randomChild{name: fmt.Sprint("a_rather_long_name", n), of: r.IntN(types+3) - 3, repeats: r.IntN(3) == 0}
			if c.of >= 0 && !mayRecur {
				c.of = i + 1 + r.IntN(2) // so that paths multiply
			}
			if c.of < 0 || c.of >= types {
				c.of = -1
			}
			t.children = append(t.children, c)
		}
		s.types = append(s.types, t)
	}
	return s
}

func (s *randomSchema) text() string {
	var b strings.Builder
	b.WriteString(`<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:s="s" targetNamespace="s"
		elementFormDefault="qualified"><element name="root" type="s:T0"/>`)
	for i, t := range s.types {
		fmt.Fprintf(&b, `<complexType name="T%d" mixed="%t"><sequence>`, i, t.isMixed)
		for _, c := range t.children {
			typeName, most := "string", "1"
			if c.of >= 0 {
				typeName = fmt.Sprint("s:T", c.of)
			}
			if c.repeats {
				most = "unbounded"
			}
			fmt.Fprintf(&b, `<element name="%s" type="%s" minOccurs="0" maxOccurs="%s"/>`, c.name, typeName, most)
		}
		if t.anyElement {
			b.WriteString(`<any namespace="##other" processContents="skip" minOccurs="0" maxOccurs="9"/>`)
		}
		b.WriteString(`</sequence><attribute name="id"/>`)
		if t.anyAttribute {
			b.WriteString(`<anyAttribute processContents="skip"/>`)
		}
		b.WriteString(`</complexType>`)
	}
	return b.String() + "</schema>"
}

func (s *randomSchema) value() string {
	s.values++
	return fmt.Sprintf("v%d.", s.values)
}

func (s *randomSchema) element(name string, of, depth int) string {
	if of < 0 {
		return "<" + name + ">" + s.value() + "</" + name + ">"
	}
	t := s.types[of]
	text := "<" + name + ` xmlns="s" xmlns:o="o" id="` + s.value() + `"`
	if t.anyAttribute && s.random.IntN(2) == 0 {
		text += ` more="` + s.value() + `" o:id="` + s.value() + `"`
	}
	if text += ">"; t.isMixed {
		text += s.value()
	}
	for _, c := range t.children {
		for n := s.random.IntN(3); n > 0 && depth < 4; n-- {
			if text += s.element(c.name, c.of, depth+1); !c.repeats {
				break
			}
		}
	}
	for n := s.random.IntN(3); n > 0 && t.anyElement; n-- {
		namesake := "o:" + t.children[s.random.IntN(2)].name
		inner := fmt.Sprint("o:in", s.random.IntN(2))
		text += fmt.Sprintf(`<%s p%d="%s">%s<%s>%s</%[5]s></%[1]s>`,
			namesake, s.random.IntN(2), s.value(), s.value(), inner, s.value())
	}
	return text + "</" + name + ">"
}

// TestADraftLosesNoValue runs each draft on documents other than its sample.
func TestADraftLosesNoValue(t *testing.T) {
	kinds := map[string]bool{}
	for seed := range uint64(24) {
		s := newRandomSchema(seed, []int{3, 6, 25}[seed%3], seed%4 > 0)
		schema, err := mapper.LoadXSDFS(fstest.MapFS{"s": {Data: []byte(s.text())}}, "s")
		if err != nil {
			t.Fatal(err)
		}
		var o mapper.DraftOptions
		if o.Warn = func(message string) { t.Errorf("seed %d: %s", seed, message) }; seed%8 < 4 {
			o.Samples = inputsOf("sample", s.element("root", 0, 2))
		}
		text, err := schema.Draft(t.Context(), o)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		kinds[regexp.MustCompile("the files use|for each type").FindString(text)] = true
		m, err := mapper.Parse("draft", text)
		if err != nil {
			t.Fatal(err)
		}
		if found := schema.Check(m); len(found.Repeated)+len(found.Impossible) > 0 {
			t.Errorf("seed %d: %+v", seed, found)
		}
		checkNames(t, m)
		first := s.values + 1
		documents := s.element("root", 0, 0) + s.element("root", 0, 0)
		found := valuesInCells(t, m, documents)
		for n := first; n <= s.values; n++ {
			if !found[fmt.Sprintf("v%d.", n)] {
				t.Fatalf("seed %d: value %d is in no cell", seed, n)
			}
		}
	}
	if len(kinds) != 3 {
		t.Errorf("the drafts are of only these kinds: %v", kinds)
	}
}

func checkNames(t *testing.T, m *mapper.Map) {
	for _, table := range m.Tables() {
		for _, column := range table.Columns {
			if max(len(table.Name), len(column.Name)) > 63 {
				t.Errorf("%s.%s is too long", table.Name, column.Name)
			}
		}
	}
}

func valuesInCells(t *testing.T, m *mapper.Map, document string) map[string]bool {
	found, value := map[string]bool{}, regexp.MustCompile(`v\d+\.`)
	_, err := mapper.Job{Map: m, Inputs: inputsOf("next", document), Sink: mapper.RowFunc(func(row *mapper.Row) error {
		for _, v := range value.FindAllString(strings.Join(row.Strings(), " "), -1) {
			found[v] = true
		}
		return nil
	})}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return found
}
