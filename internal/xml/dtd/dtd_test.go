package dtd

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func doctype(subset string) string { return "<!DOCTYPE r [" + subset + "]>" }

// parse reads an internal subset, with a DTD file unless that is empty.
func parse(t *testing.T, subset, file string) *DTD {
	t.Helper()
	var ext *External
	if file != "" {
		var err error
		if ext, err = LoadExternal("x.dtd", []byte(file)); err != nil {
			t.Fatalf("%q: %v", file, err)
		}
	}
	src := doctype(subset)
	d, n, err := ParseDoctype([]byte(src+"<r/>"), ext, false)
	if err != nil || n != len(src) {
		t.Fatalf("%.200q: length %d, %v", src, n, err)
	}
	return d
}

// entityText describes an entity as "plain:", "markup:" or "error:" and its text.
func entityText(d *DTD, name string) string {
	e, err := d.Entity([]byte(name))
	switch {
	case err != nil:
		return "error:" + err.Error()
	case e.Plain:
		return "plain:" + string(e.Text)
	}
	return "markup:" + string(e.Text)
}

// matches compares exactly, but lets an error hold more than the wanted part.
func matches(got, want string) bool {
	if part, ok := strings.CutPrefix(want, "error:"); ok {
		return strings.HasPrefix(got, "error:") && strings.Contains(got, part)
	}
	return got == want
}

func TestParseDeclaration(t *testing.T) {
	for text, want := range map[string]Declaration{
		`<?xml version="1.0"?>`:                                   {},
		`<?xml version='1.1' standalone="no" ?>`:                  {},
		"<?xml\r\nversion = '1.23'\tencoding = 'Shift_JIS' ?>":    {Encoding: "Shift_JIS"},
		`<?xml version="1.0" encoding="utf-8" standalone="yes"?>`: {Encoding: "utf-8", Standalone: true},
	} {
		if got, n, err := ParseDeclaration([]byte(text + "<r/>")); got != want || n != len(text) || err != nil {
			t.Errorf("%q: got %v, %d, %v", text, got, n, err)
		}
		if _, _, err := ParseDeclaration([]byte(text[:len(text)-1])); !errors.Is(err, ErrShort) {
			t.Errorf("%q cut off: got %v", text, err)
		}
	}
	for _, settings := range []string{
		``, `version="2.0"`, `version="1."`, `version="1.0 "`, `version=1.0`, `version="1.0'`, `Version="1.0"`, `encoding="a" version="1.0"`,
		`version="1.0"encoding="a"`, `version="1.0" encoding=""`, `version="1.0" encoding="8bit"`, `version="1.0" encoding="a b"`,
		`version="1.0" standalone="Yes"`, `version="1.0" standalone="no" encoding="a"`, `version="1.0" other="a"`, `version="1.0">`,
	} {
		if _, _, err := ParseDeclaration([]byte("<?xml " + settings + "?>")); !errors.As(err, new(*Error)) {
			t.Errorf("%q: got %v", settings, err)
		}
	}
}

var soundDoctypes = []string{
	`<!DOCTYPE r>`,
	"<!DOCTYPE\r\nr\tSYSTEM 'a[1]>.dtd' >",
	`<!DOCTYPE p:r PUBLIC "-//A's//EN" "a.dtd"[] >`,
	`<!DOCTYPE r[<!-- ]> ' --><?pi ]> " ?><!ELEMENT r (#PCDATA|a)*><!NOTATION n PUBLIC "a>b">]>`,
	doctype(`<!ENTITY % p "<!ENTITY é ']>'>"> %p; <!ATTLIST r a (x|y) "x" b CDATA #FIXED '&é;"'>`),
	doctype("<!ATTLIST r a CDATA #IMPLIED\n<!ELEMENT a EMPTY>\n> b CDATA #IMPLIED\n>"),
}

func TestDoctypeEndsWhereItShould(t *testing.T) {
	for _, text := range soundDoctypes {
		if _, n, err := ParseDoctype([]byte(text+"<r>]></r>"), nil, false); n != len(text) || err != nil {
			t.Errorf("%q: got %d, %v", text, n, err)
		}
		for cut := range len(text) {
			if _, _, err := ParseDoctype([]byte(text[:cut]), nil, false); !errors.Is(err, ErrShort) {
				t.Errorf("%q: got %v", text[:cut], err)
			}
		}
	}
}

func TestDoctypeFaults(t *testing.T) {
	// The caret marks where the fault is reported.
	for marked, want := range map[string]string{
		`<!DOCTYPE^r>`:                                               "followed by a space",
		`<!DOCTYPE r ^"a.dtd">`:                                      "SYSTEM",
		`<!DOCTYPE r PUBLIC "a"^>`:                                   "PUBLIC",
		`<!DOCTYPE r SYSTEM "a" ^<r/>`:                               "not closed",
		`<!DOCTYPE r [<!ELEMENT r ANY> ^<r/>`:                        "not closed",
		`<!DOCTYPE r [] ^<r/>`:                                       "not closed",
		doctype(`^<!-- a <!ENTITY e "x"> <!-- b -->`):                "comment",
		doctype(`^<?xml version="1.0"?>`):                            "processing instruction",
		doctype(`^<![INCLUDE[]]>`):                                   "only in a DTD file",
		doctype(`<!ENTITY % p "&#37;p;"> ^%p;`):                      "%p; refers to itself",
		doctype(`<!ENTITY % p "<!ENTITY e"> ^%p; "x">`):              "ends inside",
		doctype(`^<!ENTITY e "x> <!ATTLIST r a CDATA "d">`):          "quote",
		doctype(`^<!ATTLIST q a CDATA "x> <!ATTLIST r a CDATA "d">`): "quote",
	} {
		_, _, err := ParseDoctype([]byte(strings.Replace(marked, "^", "", 1)), nil, false)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Offset != strings.Index(marked, "^") || !strings.Contains(fault.Error(), want) {
			t.Errorf("%q: got %#v", marked, err)
		}
	}
}

func TestEntities(t *testing.T) {
	for subset, want := range map[string]string{
		`<!ENTITY e "">`: "plain:",
		`<!ENTITY e "Kade &amp; Zo&euml; &#x263A;">`:                       "plain:Kade & Zoë ☺",
		"<!ENTITY e 'a\r\nb\rc&#13;'>":                                     "plain:a\nb\nc\r",
		`<!ENTITY e "&f;-&f;"><!ENTITY f "&lt;&#38;#60;">`:                 "plain:<<-<<",
		`<!ENTITY e "1"><!ENTITY e "2">`:                                   "plain:1",
		`<!ENTITY % e "1"><!ENTITY e "2">`:                                 "plain:2",
		`<!ENTITY lt "<"><!ENTITY euml "own"><!ENTITY e "&lt;&euml;">`:     "plain:<own",
		`<!ENTITY % p "<!ENTITY e 'a&#13;b'>">%p;`:                         "plain:a\rb",
		`<!ENTITY % x '&#37;z;'><!ENTITY % z '&#60;!ENTITY e "deep">'>%x;`: "plain:deep",
		`<!ENTITY e "&#60;b>&amp;</b>">`:                                   "markup:<b>&amp;</b>",
		`<!ENTITY e "a&f;"><!ENTITY f "<b/>">`:                             "markup:a&f;",
		`<!ENTITY e "a]]>">`:                                               "markup:a]]>",
		`<!ENTITY e "<![CDATA[&e;]]><!--&e;--><?p &e;?>">`:                 "markup:<![CDATA[&e;]]><!--&e;--><?p &e;?>",

		``:                                     "error:&e; is not declared; if a DTD file declares it, name that file with Options.DTD",
		`<!ENTITY e "&other;">`:                "error:&other; is not declared",
		`<!ENTITY e SYSTEM "part.xml">`:        `error:&e; is the external file "part.xml", which is never opened; declare its text in a file named with Options.DTD`,
		`<!ENTITY e PUBLIC "a" "b" NDATA gif>`: "error:external",
		`<!ENTITY e "<a b='&f;'/>"><!ENTITY f "&e;">`: "error:refers to itself",
		`<!ENTITY e "&#38;">`:                         `error:"&" starts no valid reference`,
		`<!ENTITY e "a & b">`:                         "error:declaration of &e; is broken",
		`<!ENTITY e "&#0;">`:                          "error:broken",
		`<!ENTITY e "5%">`:                            "error:&#37;",
		`<!ENTITY % p "x"><!ENTITY e "%p;">`:          "error:broken",
		`<!ENTITY e "a"b"><!ENTITY e "later">`:        "error:broken",
		`<!ENTITY e unquoted>`:                        "error:broken",
		`<!ENTITY % m SYSTEM "m">%m;<!ENTITY e "x">`:  "error:declared after %m;",

		`<!ENTITY f "a & b"><!ENTITY g><!ELEMENT (<!BOGUS> > <!ENTITY e "fine">`: "plain:fine",
	} {
		if got := entityText(parse(t, subset, ""), "e"); !matches(got, want) {
			t.Errorf("%s\ngives %q, want %q", subset, got, want)
		}
	}
}

func TestStandaloneDocumentReadsPastAnExternalEntity(t *testing.T) {
	d, _, err := ParseDoctype([]byte(doctype(`<!ENTITY % m SYSTEM "m">%m;<!ENTITY e "x">`)), nil, true)
	if err != nil || entityText(d, "e") != "plain:x" {
		t.Errorf("got %v, %v", d, err)
	}
}

func TestBuiltInEntities(t *testing.T) {
	for name, want := range map[string]string{
		"lt": "plain:<", "apos": "plain:'", "nbsp": "plain:\u00a0", "Euml": "plain:Ë", "semi": "plain:;", "fjlig": "plain:fj", "frac12": "plain:½",
		"notit": "error:&notit;", "ampere": "error:&ampere;", "NBSP": "error:&NBSP;", "amp.x": "error:&amp.x;", "lté": "error:&lté;",
	} {
		if got := entityText(Without(nil), name); !matches(got, want) {
			t.Errorf("&%s; gives %q, want %q", name, got, want)
		}
	}
}

func TestAppendInAttribute(t *testing.T) {
	for subset, want := range map[string]string{
		"<!ENTITY e 'a\r\nb&#9;c&#13;&#10;'>":                "a b c  ",
		`<!ENTITY e "&#38;#10;&f;&lt;"><!ENTITY f '"&#10;'>`: "\n\" <",
		`<!ENTITY e "]]>">`:                                  "]]>",
		`<!ENTITY e "&f;"><!ENTITY f "&#60;">`:               `error:&f; holds "<"`,
	} {
		d := parse(t, subset, "")
		e, _ := d.Entity([]byte("e"))
		value, err := d.AppendInAttribute(nil, e)
		if err != nil {
			value = []byte("error:" + err.Error())
		}
		if !matches(string(value), want) {
			t.Errorf("%s gives %q, want %q", subset, value, want)
		}
	}
}

// attributeText writes a=default, a~ if tokenized, a# if an ID and a! if faulty.
func attributeText(d *DTD, element string) string {
	var all []string
	for _, a := range d.Attributes([]byte(element)) {
		only := func(when bool, text string) string { return map[bool]string{true: text}[when] }
		all = append(all, a.Name+only(a.Tokenized, "~")+only(a.ID, "#")+only(a.Err != nil, "!")+only(a.HasDefault, "="+string(a.Default)))
	}
	return strings.Join(all, ",")
}

func TestAttributes(t *testing.T) {
	for subset, want := range map[string]string{
		`<!ATTLIST r>`: "",
		`<!ATTLIST r a CDATA #IMPLIED b CDATA "" c CDATA #FIXED " x  y ">`:                        "b=,c= x  y ",
		`<!ATTLIST r a ID #REQUIRED b NMTOKENS " x  y " c ( x | y ) 'x' d NOTATION (n) #IMPLIED>`: "a~#,b~=x y,c~=x,d~",
		`<!ATTLIST r a CDATA #IMPLIED b CDATA "1"><!ATTLIST r a CDATA "2" b ID "3" c CDATA "4">`:  "b=1,c=4",
		"<!ENTITY e 'v'><!ATTLIST r a CDATA '&e;\r\n&#10;&lt;%e;'>":                               "a=v \n<%e;",
		`<!ATTLIST r a CDATA "1"> %unread; <!ATTLIST r b CDATA "2">`:                              "a=1",

		// Faults that lose no default.
		`<!ATTLIST r a CDATA "1" <!ATTLIST r b CDATA "2">`:      "a=1,b=2",
		`<!ATTLIST r a CDATA "1"> b CDATA #IMPLIED > >`:         "a=1",
		`<!ATTLIST r a CDATA "1" b STRING #IMPLIED>`:            "a=1",
		`<!ATTLIST r a CDATA #OPTIONAL b CDATA #IMPLIED>`:       "",
		`<!ATTLIST r a NMTOKEN>`:                                "a~",
		`<!ATTLIST other a STRING "1"><!ATTLIST r b CDATA "2">`: "b=2",
		// Faults that do.
		`<!ATTLIST r a CDATA kg>`:                                  "a!",
		`<!ATTLIST r a CDATA "&e;" b CDATA "2"><!ENTITY e "late">`: "a!,b=2",
		`<!ATTLIST r a CDATA "1<2" b CDATA "2">`:                   "a!,b=2",
		`<!ATTLIST r a STRING "1">`:                                "!",
		`<!ATTLIST r a "1">`:                                       "!",
		`<!ATTLIST r %common;>`:                                    "!",
		`<!ATTLIST r a CDATA #IMPLIED> b CDATA "2">`:               "!",
	} {
		if got := attributeText(parse(t, subset, ""), "r"); got != want {
			t.Errorf("%s\ngives %q, want %q", subset, got, want)
		}
	}
	if got := attributeText(nil, "r"); got != "" {
		t.Errorf("no DTD gives %q", got)
	}
}

func TestAppendTokenized(t *testing.T) {
	for value, want := range map[string]string{"": "x", "  ": "x", " a  b ": "xa b", "a\n \tb": "xa\n \tb"} {
		if got := AppendTokenized([]byte("x"), []byte(value)); string(got) != want {
			t.Errorf("%q gives %q", value, got)
		}
	}
}

const sampleFile = "<?xml encoding='UTF-8'?>\r\n" + `
<!ENTITY % draft "IGNORE">
<!ENTITY % unit 'unit CDATA "kg"'>
<!ENTITY % common "id ID #IMPLIED %unit;">
<!ENTITY % root "r">
<!ENTITY % module SYSTEM "module.ent"> %module;
<!ELEMENT %root; (%from.module;)*>
<!ATTLIST %root; %common; rate CDATA "5%root;">
<!ATTLIST other %from.module;>
<![ %draft; [ <![IGNORE[ ' ]]> <!ENTITY e "draft"> ]]>
<![INCLUDE[ <![INCLUDE[ <!ENTITY e "final %root;"> ]]> ]]>`

func TestExternal(t *testing.T) {
	for subset, want := range map[string]string{
		``:                            "plain:final r",
		`<!ENTITY % draft "INCLUDE">`: "plain:draft",
		`<!ENTITY e "own">`:           "plain:own",
		`<!ENTITY e SYSTEM "e.txt">`:  "plain:final r",
		`%unread;<!ENTITY e "own">`:   "plain:own",
	} {
		if got := entityText(parse(t, subset, sampleFile), "e"); got != want {
			t.Errorf("%s gives %q, want %q", subset, got, want)
		}
	}
	ext, err := LoadExternal("x.dtd", []byte(sampleFile))
	if err != nil {
		t.Fatal(err)
	}
	named, _, _ := ParseDoctype([]byte(`<!DOCTYPE r SYSTEM "elsewhere.dtd">`), ext, false)
	for _, d := range []*DTD{Without(ext), named} {
		if got := attributeText(d, "r") + " " + attributeText(d, "other"); got != "id~#,unit=kg,rate=5%root; !" {
			t.Errorf("the attributes are %q", got)
		}
	}
}

func TestExternalFaults(t *testing.T) {
	for text, want := range map[string]string{
		"<!ELEMENT r ANY>\r\n  <xs:schema/>": "x.dtd:2:3: expected a declaration",
		"<!--é-->\xe9":                       "x.dtd:1:9: this is not UTF-8",
		"\n\x01":                             "x.dtd:2:1: XML does not allow the character U+0001",
		"\n<!ENTITY e 'x":                    "x.dtd:2:1: the text ends inside",
		"<![INCLUDE[\n":                      "x.dtd:2:1: the text ends inside",
		"<![IGNORE[ <![ ]]>":                 "x.dtd:1:1: the text ends inside",
		"<![MAYBE[ ]]>":                      "x.dtd:1:1: a conditional section",
		"<![%p;[ ]]>":                        "x.dtd:1:1: %p; is not declared",
	} {
		if _, err := LoadExternal("x.dtd", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

// tower declares e0 as base, and each of e1 to eN as width references to the one before.
func tower(kind, sigil, base string, width, height int) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<!ENTITY %s e0 "%s">`, kind, base)
	for i := range height {
		fmt.Fprintf(&b, `<!ENTITY %s e%d "%s">`, kind, i+1, strings.Repeat(fmt.Sprintf("%se%d;", sigil, i), width))
	}
	return b.String()
}

func TestExpansionIsLimited(t *testing.T) {
	for _, base := range []string{"", "lol"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		general := tower("", "&", base, 10, 30)
		d := parse(t, general, "")
		e, err := d.Entity([]byte("e30"))
		if err != nil || e.Size != maxSize {
			t.Fatalf("got %v, %v", e, err)
		}
		_, inAttribute := d.AppendInAttribute(nil, e)
		_, _, inDefault := ParseDoctype([]byte(doctype(general+`<!ATTLIST r a CDATA "&e30;">`)), nil, false)
		_, _, inSubset := ParseDoctype([]byte(doctype(tower("%", "&#37;", "", 10, 30)+"%e30;")), nil, false)
		_, inValue := LoadExternal("x.dtd", []byte(tower("%", "%", base+"x", 10, 30)))
		_, inList := LoadExternal("x.dtd", []byte(tower("%", "&#37;", base, 10, 30)+"<!ATTLIST r %e30;>"))
		for i, err := range []error{inAttribute, inDefault, inSubset, inValue, inList} {
			if err == nil || !strings.Contains(err.Error(), "more than 16 MB") {
				t.Errorf("case %d of %q: got %v", i, base, err)
			}
		}
		runtime.ReadMemStats(&after)
		if total := after.TotalAlloc - before.TotalAlloc; total > 256<<20 {
			t.Errorf("%q allocates %d MB", base, total>>20)
		}
	}
}

func TestNamesAreLimited(t *testing.T) {
	var list strings.Builder
	for i := range maxNames {
		fmt.Fprintf(&list, " a%d ID #IMPLIED", i)
	}
	if _, _, err := ParseDoctype([]byte(doctype("<!ATTLIST r"+list.String()+">")), nil, false); err == nil || !strings.Contains(err.Error(), "200000 names") {
		t.Errorf("got %v", err)
	}
}

func TestNestingIsLimited(t *testing.T) {
	d := parse(t, tower("", "&", "x", 1, 1000), "")
	for name, want := range map[string]string{"e63": "plain:x", "e64": "error:nested", "e1000": "error:nested"} {
		if got := entityText(d, name); !matches(got, want) {
			t.Errorf("&%s; gives %q", name, got)
		}
	}
	if _, _, err := ParseDoctype([]byte(doctype(tower("%", "&#37;", "", 1, 1000)+"%e1000;")), nil, false); err == nil || !strings.Contains(err.Error(), "nested") {
		t.Errorf("got %v", err)
	}
}

// FuzzDoctype checks that the verdict does not depend on where a block ends,
// and that Size bounds what an entity gives.
func FuzzDoctype(f *testing.F) {
	for _, text := range soundDoctypes {
		f.Add(text, sampleFile, uint(20))
	}
	f.Add(doctype(tower("", "&", "&#38;#9;&nbsp;", 2, 3)+`<!ATTLIST r a ID "&e3;">`), "", uint(50))
	f.Fuzz(func(t *testing.T, text, file string, cut uint) {
		_, _, _ = ParseDeclaration([]byte(text))
		ext, _ := LoadExternal("x.dtd", []byte(file))
		d, n, err := ParseDoctype([]byte(text), ext, false)
		if fault, ok := errors.AsType[*Error](err); ok && fault.Offset > len(text) {
			t.Fatalf("offset %d is past the end", fault.Offset)
		}
		if err != nil {
			return
		}
		if _, _, err := ParseDoctype([]byte(text[:cut%uint(n)]), ext, false); !errors.Is(err, ErrShort) {
			t.Fatalf("a prefix gives %v", err)
		}
		for name := range d.entities {
			if e, err := d.Entity([]byte(name)); err == nil {
				if value, _ := d.AppendInAttribute(nil, e); max(len(value), len(e.Text)) > e.Size {
					t.Fatalf("&%s; is longer than its size, %d", name, e.Size)
				}
			}
		}
	})
}
