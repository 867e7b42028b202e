package main

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/mapper"
)

// outlineSamplesWidth leaves a line of the tree about 120 columns wide.
const outlineSamplesWidth = 60

func writeOutlineJSON(w io.Writer, o *mapper.Outline) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(o)
	if err == nil {
		_, err = io.WriteString(w, display.JSON(text.String()))
	}
	return err
}

func writeOutlineTree(w io.Writer, o *mapper.Outline) error {
	table := display.Table{Right: []int{1, 2}}
	table.Add("path", "count", "per parent", "")
	namespaces := []string{""} // of the parent at each depth
	for _, p := range o.Paths {
		name, times := display.Text(p.Name), humanize.Comma(p.Least)
		inherited := namespaces[p.Depth]
		if p.Kind == "attribute" {
			name, inherited = "@"+name, ""
		} else {
			namespaces = append(namespaces[:p.Depth+1], p.Namespace)
		}
		if p.Most != p.Least {
			times += "-" + humanize.Comma(p.Most)
		}
		table.Add(strings.Repeat("  ", p.Depth)+name, humanize.Comma(p.Count), times, remarkOn(p, inherited))
	}
	_, err := io.WriteString(w, table.String())
	return err
}

func remarkOn(p mapper.Path, inheritedNamespace string) string {
	var remarks []string
	add := func(applies bool, remark string) {
		if applies {
			remarks = append(remarks, remark)
		}
	}
	isOther := p.Name == "*"
	add(isOther, "further names, too many to list")
	add(p.Repeats && !isOther, "repeats")
	add(p.Recursive && p.SameAs == "", "recursive: the lines under it count every depth")
	add(p.SameAs != "", "as "+display.Text(p.SameAs))
	add(p.Mixed, "text beside elements")
	if p.Namespace != inheritedNamespace && !isOther && !strings.HasPrefix(p.Name, "xml:") {
		remarks = append(remarks, "xmlns="+display.Quote(p.Namespace))
	}
	parts := []string{strings.Join(remarks, "; "), display.Samples(p.Samples, outlineSamplesWidth)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "  ")
}
