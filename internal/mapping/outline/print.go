package outline

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/text/display"
)

// samplesWidth leaves a line of the tree about 120 columns wide.
const samplesWidth = 60

// An entry is one line of an outline.
type entry struct {
	Path      string   `json:"path"`
	Kind      string   `json:"kind"`
	Name      string   `json:"name"`
	Namespace string   `json:"namespace,omitempty"`
	Count     int64    `json:"count"`
	Least     int64    `json:"least"`
	Most      int64    `json:"most"`
	Repeats   bool     `json:"repeats"`
	Filled    int64    `json:"filled"`
	Mixed     bool     `json:"mixed,omitempty"`
	Recursive bool     `json:"recursive,omitempty"`
	SameAs    string   `json:"same_as,omitempty"`
	Samples   []string `json:"samples,omitempty"`

	depth           int
	parentNamespace string
}

func (o *Outline) entries() []entry {
	var all []entry
	shownAt := map[*Element]string{}
	var visit func(parent *Element, path string, depth int)
	visit = func(parent *Element, path string, depth int) {
		for _, a := range parent.Attributes {
			line := entry{
				Path: path + "/@" + a.Written, Kind: "attribute", Name: a.Written, Namespace: a.URI, Count: a.Count,
				Most: 1, Filled: a.Filled, Samples: a.Samples, depth: depth,
			}
			if a.Count >= parent.Count && a.Local != Other {
				line.Least = 1
			}
			all = append(all, line)
		}
		for _, c := range parent.Children {
			line := entry{
				Path: path + "/" + c.Written, Kind: "element", Name: c.Written, Namespace: c.URI, Count: c.Total,
				Least: parent.Least(c), Most: c.Most, Repeats: c.Most > 1, Recursive: c.IsRecursive(),
				SameAs: shownAt[c.Element], depth: depth, parentNamespace: parent.URI,
			}
			if line.SameAs != "" {
				all = append(all, line)
				continue
			}
			line.Filled, line.Samples, line.Mixed = c.Text.Filled, c.Text.Samples, c.IsMixed()
			all, shownAt[c.Element] = append(all, line), line.Path
			visit(c.Element, line.Path, depth+1)
		}
	}
	visit(o.Document, "", 0)
	return all
}

// WriteJSON writes the outline as one object.
func (o *Outline) WriteJSON(w io.Writer) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(struct {
		Documents int64   `json:"documents"`
		Bytes     int64   `json:"bytes"`
		Paths     []entry `json:"paths"`
	}{o.Document.Count, o.Bytes, o.entries()})
	if err == nil {
		_, err = io.WriteString(w, display.JSON(text.String()))
	}
	return err
}

// WriteTree writes the outline for a person.
func (o *Outline) WriteTree(w io.Writer) error {
	table := display.Table{Right: []int{1, 2}}
	table.Add("path", "count", "per parent", "")
	for _, e := range o.entries() {
		name, times := display.Text(e.Name), humanize.Comma(e.Least)
		if e.Kind == "attribute" {
			name = "@" + name
		}
		if e.Most != e.Least {
			times += "-" + humanize.Comma(e.Most)
		}
		table.Add(strings.Repeat("  ", e.depth)+name, humanize.Comma(e.Count), times, e.remarks())
	}
	_, err := io.WriteString(w, table.String())
	return err
}

func (e *entry) remarks() string {
	var remarks []string
	add := func(applies bool, remark string) {
		if applies {
			remarks = append(remarks, remark)
		}
	}
	add(e.Name == Other, "further names, too many to list")
	add(e.Repeats && e.Name != Other, "repeats")
	add(e.Recursive && e.SameAs == "", "recursive: the lines under it count every depth")
	add(e.SameAs != "", "as "+display.Text(e.SameAs))
	add(e.Mixed, "text beside elements")
	add(e.Namespace != e.parentNamespace && e.Name != Other && !strings.HasPrefix(e.Name, "xml:"), "xmlns="+display.Quote(e.Namespace))
	return strings.Join(slices.DeleteFunc([]string{strings.Join(remarks, "; "), display.Samples(e.Samples, samplesWidth)},
		func(part string) bool { return part == "" }), "  ")
}
