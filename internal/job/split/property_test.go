package split

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// payroll invents a document whose ancestors have fields of every kind, before,
// between and after their records.
type payroll struct {
	*rand.Rand
	serial int
}

func (p *payroll) oneOf(choices ...string) string { return choices[p.IntN(len(choices))] }

func (p *payroll) id() string {
	p.serial++
	return fmt.Sprint(p.serial)
}

func (p *payroll) some(most int, child func() string) (children []string) {
	for range p.IntN(most + 1) {
		children = append(children, child())
	}
	return children
}

// element shuffles the children and puts space and remarks between them.
func (p *payroll) element(name, attributes string, children ...string) string {
	if len(children) == 0 && p.IntN(2) == 0 {
		return "<" + name + attributes + "/>"
	}
	p.Shuffle(len(children), func(i, j int) { children[i], children[j] = children[j], children[i] })
	var content strings.Builder
	for _, child := range append(children, "") {
		content.WriteString(p.oneOf("", "", "\n  ", "\r\n", " <!-- <Employee> --> ", "<?note a>b?>") + child)
	}
	return "<" + name + attributes + ">" + content.String() + "</" + name + p.oneOf("", " ") + ">"
}

func (p *payroll) employee() string {
	name := p.oneOf("Employee", "Employee", "Employee", "x:Employee", "Temp")
	return p.element(name, fmt.Sprintf(` id="%s"%s`, p.id(), p.oneOf("", ` kind='b'`)),
		p.some(2, func() string {
			return "<Pay>" + p.oneOf("1", "é&co;", "<![CDATA[</Employee>]]>") + p.id() + "</Pay>"
		})...)
}

func (p *payroll) employer() string {
	fields := p.some(4, func() string {
		return p.oneOf("<Name>N"+p.id()+"</Name>", "<Address><City>C"+p.id()+"</City></Address>", "<Flag/>", "&field;", "]]", ">", "&co;", "<![CDATA[t]]>")
	})
	for i, field := range fields {
		if field == "]]" || field == ">" { // kept apart by a record alone
			fields[i] = "]]" + p.employee() + ">"
		}
	}
	attributes := fmt.Sprintf(` id="%s"%s%s`, p.id(), p.oneOf("", ` kind="b" note='/>"'`), p.oneOf("", ` xmlns:x="urn:inner"`))
	return p.element("Employer", attributes, append(fields, p.some(6, p.employee)...)...)
}

func (p *payroll) group() string {
	return p.element("Group", ` id="`+p.id()+`"`, append(p.some(3, p.employer), "<Label>L"+p.id()+"</Label>")...)
}

func (p *payroll) document() string {
	groups := append(p.some(3, p.group), `<Group id="0"><Employer><Employee id="0"/></Employer></Group>`)
	return p.oneOf("", `<?xml version="1.0" encoding="utf-8"?>`+"\n") +
		`<!DOCTYPE Message [<!ENTITY co "&#38;amp; Co"><!ENTITY field "<Name>entity</Name>">` +
		`<!ATTLIST Employee kind CDATA "a"><!ATTLIST Employer kind CDATA "a">]><?sheet s?>` +
		p.element("Message", ` xmlns="urn:main" xmlns:x="urn:outer"`, append(groups, "<Header><Id>H</Id></Header>", "<Total>T</Total>")...) +
		p.oneOf("", "\n<!-- end -->\n")
}

const recordColumns = `
id = "@id"
kind = "@kind"
uri = "namespace-uri()"
pay = "string-join(Pay, '|')"
ancestors = "string-join(ancestor::*/concat(name(), @id, @kind, @note), '|')"
names = "string-join(../Name, '|')"
earlier = "string-join(preceding-sibling::Name, '|')"
later = "following-sibling::Address[1]/City"
flags = "count(../Flag)"
text = "translate(normalize-space(string-join(../text(), '')), ' ', '')"
label = "string-join(ancestor::*/Label, '|')"
message = "concat(/Message/Header/Id, /Message/Total, /processing-instruction('sheet'), count(/comment()))"
`

const namespaces = "warn_unmatched = false\nnamespaces.x = 'urn:outer'\n"

func flatMap(each string) string {
	return namespaces + fmt.Sprintf("[loops.r]\neach = %q\n[loops.r.columns]", each) + recordColumns
}

// optionalMap gives a row for each parent without records too.
func optionalMap(parents, each string) string {
	return namespaces + fmt.Sprintf("[loops.p]\neach = %q\n[loops.r]\nin = 'p'\noptional = true\neach = %q\n", parents, each) +
		"[loops.r.columns]\nparent = '$parent'\nid = '@id'\n[loops.p.stash]\nparent = '@id'"
}

func TestPartsGiveTheRowsOfTheWhole(t *testing.T) {
	const employers = "/Message/Group/Employer"
	childless := []string{optionalMap(employers, "Employee"), optionalMap("/Message/Group", "Employer/Employee"), optionalMap("/Message", "*/*/Employee")}
	cases := []struct {
		each string
		maps []string // besides the flat one
	}{
		{employers + "/Employee", childless},
		{"//Employee", childless},
		{"/*/*/*/Employee", childless},
		{"Message//Employer/./Employee", childless},
		{"//Employee | //Temp", []string{optionalMap(employers, "Employee | Temp")}},
		{"//Employer/(Employee | Temp)", nil},
		{"//Employee[@kind = 'a']", []string{optionalMap(employers, "Employee[@kind = 'a']")}},
		{"//Employer[@kind = 'a']/Employee", []string{optionalMap(employers+"[@kind = 'a']", "Employee")}},
		{employers + "[Address]/*[Pay]", nil},
		{"(//Employee)[Pay]", nil},
		{"//x:Employee", nil},
		{"//Employee/Pay/..", nil},
		{"//Flag/following-sibling::Employee", nil},
		{employers, []string{flatMap("//Employee")}},
		{"//Employer | //Employee", nil},
		{"/Message", []string{flatMap("//Employee")}},
	}
	for i, c := range cases {
		t.Run(c.each, func(t *testing.T) {
			maps := parseMaps(t, append(c.maps, flatMap(c.each)))
			each := mustParse(t, c.each, map[string]string{"x": "urn:outer"})
			for seed := range uint64(12) {
				p := &payroll{Rand: rand.New(rand.NewPCG(seed, uint64(i)))}
				whole := p.document()
				o := Options{Each: each, Records: 1 + p.Int64N(5), Jobs: 1 + p.IntN(3), blockSize: []int{0, 16, 100, 700}[p.IntN(4)]}
				if p.IntN(2) == 0 {
					o.Records, o.Bytes = 0, 1+p.Int64N(2000)
				}
				parts, result := mustSplit(t, whole, o, p.IntN(2) == 0)
				checkSizes(t, parts, result, o)
				for _, m := range maps {
					if diff := cmp.Diff(rows(t, m, whole), rows(t, m, parts...)); diff != "" {
						t.Fatalf("seed %d, %+v: rows differ (-whole +parts):\n%s\nwhole:\n%s\nparts:\n%s", seed, o, diff, whole, strings.Join(parts, "\n\n"))
					}
				}
			}
		})
	}
}

// checkSizes counts a part's records by splitting it again.
func checkSizes(t *testing.T, parts []string, result Result, o Options) {
	t.Helper()
	var records, size int64
	for i, part := range parts {
		checkWellFormed(t, part)
		found, err := Options{Each: o.Each}.outline(t.Context(), &rereadable{stored: strings.NewReader(part)})
		if err != nil {
			t.Fatal(err)
		}
		records, size = records+found.records, size+int64(len(part))
		switch n := found.records; {
		case n == 0 && result.Records > 0:
			t.Errorf("part %d has no record:\n%s", i, part)
		case o.Bytes > 0 && int64(len(part)) > o.Bytes && n > 1:
			t.Errorf("part %d has %d records in %d bytes; the limit is %d", i, n, len(part), o.Bytes)
		case o.Records > 0 && n != min(o.Records, result.Records-int64(i)*o.Records):
			t.Errorf("part %d of %d has %d records at size %d", i, len(parts), n, o.Records)
		}
	}
	if got := (Result{records, int64(len(parts)), size, result.Warnings}); !reflect.DeepEqual(got, result) {
		t.Errorf("wrote %+v, but reported %+v", got, result)
	}
}
