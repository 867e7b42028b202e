package catalog

import (
	"bytes"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/detect"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/maps"
)

// Header is what listing and detection need of a map.
type Header struct {
	Description string
	Priority    int64

	test     detect.Test
	testFrom []mapfile.Origin
}

// Header reads a team's map whole, to report its faults, and of a built-in one only the top.
func (e Entry) Header() (Header, error) {
	if e.Path == "" {
		text, _ := maps.Text(e.Name)
		return readTop(text)
	}
	m, err := e.Load()
	if mapfile.IsOnlyGroups(err) {
		return Header{Description: "Groups of columns, for other maps to include"}, nil
	}
	if err != nil {
		return Header{}, err
	}
	return headerOf(m), nil
}

func headerOf(m *mapfile.Map) Header {
	scope := m.Spec
	scope.Document = spec.Loop{}
	return Header{m.Description, m.Priority, detect.Test{Text: m.Detect.Text, Scope: scope}, m.DetectFrom}
}

// readTop parses only the first keys and the namespaces, since parsing every
// map whole would take longer than the rest of a small conversion. A test
// holds the built-in maps to the layout that this relies on.
func readTop(text string) (Header, error) {
	var top struct {
		Description, Detect string
		Priority            int64
		Namespaces          map[string]string
	}
	_, err := toml.Decode(section(text, "\ndescription")+section(text, "\n[namespaces]"), &top)
	test := detect.Test{Text: top.Detect, Scope: spec.Spec{Namespaces: top.Namespaces}}
	return Header{Description: top.Description, Priority: top.Priority, test: test}, err
}

// namedIn returns whether a built-in map's test names an element that seems to start in head.
// Each of those tests needs such an element, so no other can pass.
func namedIn(head []byte) func(mapName string) bool {
	elements := map[string]bool{}
	for tag := range bytes.SplitSeq(head, []byte("<")) {
		name := tag[:xmlchar.NameLength(tag)]
		if local := name[bytes.IndexByte(name, ':')+1:]; !elements[string(local)] {
			elements[string(local)] = true
		}
	}
	return func(mapName string) bool {
		text, _ := maps.Text(mapName)
		for word := range strings.FieldsFuncSeq(section(text, "\ndetect"), func(c rune) bool { return strings.ContainsRune(" \n\"/|:[]()=,", c) }) {
			if elements[word] {
				return true
			}
		}
		return false
	}
}

// section returns the text from start up to the next [header].
func section(text, start string) string {
	_, after, found := strings.Cut(text, start)
	if !found {
		return ""
	}
	body, _, _ := strings.Cut(after, "\n[")
	return start + body
}
