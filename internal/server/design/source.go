package design

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/server/design/edit"
	"github.com/xmlrows/xmlrows/internal/text/lazy"
	"github.com/xmlrows/xmlrows/mapper"
)

// shownXML is what a reject keeps of its record, too.
const shownXML = 64 << 10

type sourceRequest struct {
	Text   string `json:"text"`
	Table  string `json:"table"`
	Row    int    `json:"row"`
	Column string `json:"column"`
}

type source struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	XML       string `json:"xml"`
	Highlight span   `json:"highlight"`
}

var errNoSource = errors.New("this row has no XML of its own to show")

// source runs the table again, with columns that say where its nodes are.
func (s *Server) source(ctx context.Context, r sourceRequest) (source, error) {
	files := s.current()
	now, err := files.surveyed(ctx)
	if err != nil {
		return source{}, err
	}
	model, err := s.model(r.Text, now)
	if err != nil {
		return source{}, err
	}
	table, err := model.Table(r.Table)
	if err != nil {
		return source{}, err
	}
	places := []string{"source-file()", "source-offset()"}
	if c, err := table.Column(r.Column); err == nil && c.IsNode() {
		node := "(" + c.Value.Text + ")[1]"
		places = append(places, "source-offset("+node+")", "source-offset("+node+"/parent::*)")
	}
	m, err := s.withPlaces(r.Text, r.Table, places)
	if err != nil {
		return source{}, errNoSource // as in a loop over values
	}
	t := files.try(ctx, m)
	if r.Row < 0 || r.Row >= len(t.rows[r.Table]) {
		return source{}, errors.New("the preview has no such row")
	}
	cells := t.rows[r.Table][r.Row][len(table.Columns):]
	at := slices.IndexFunc(t.head.documents, func(d document) bool { return d.shown == *cells[0] })
	if at < 0 {
		return source{}, errNoSource
	}
	offsets := []int{-1, -1, -1}
	for i, cell := range cells[1:] {
		if cell != nil {
			offsets[i], _ = strconv.Atoi(*cell) // the engine wrote it
		}
	}
	return t.head.documents[at].excerpt(offsets[0], offsets[1], offsets[2])
}

func (s *Server) withPlaces(text, table string, places []string) (*mapper.Map, error) {
	editor, err := mapmodel.Edit(draftName, text)
	if err != nil {
		return nil, err
	}
	columns := make([]*mapmodel.Node, len(places))
	for i, place := range places {
		columns[i] = mapmodel.String("(place "+strconv.Itoa(i)+")", place)
	}
	if err := editor.AddAll(mapmodel.Path{"loops", table, "columns"}, columns); err != nil {
		return nil, err
	}
	return s.compile(edit.Runnable(editor.Text()))
}

// excerpt shows the first of a row's node, a cell's parent and the cell itself that holds the cell. -1 is for none.
func (d document) excerpt(row, cell, parent int) (source, error) {
	row, cell = d.nodeStart(row), d.nodeStart(cell)
	target := cell
	if cell < 0 {
		target = row
	}
	for _, start := range []int{row, parent, cell} {
		if start < 0 || start > target || target >= len(d.text) {
			continue
		}
		end := start + nodeLength(d.text[start:], false)
		if target >= end {
			continue
		}
		targetEnd := min(target+nodeLength(d.text[target:], cell < 0), end)
		if before := bytes.TrimRight(d.text[:start], " \t"); bytes.HasSuffix(before, []byte("\n")) {
			start = len(before) // so that the first line is indented like the rest
		}
		shown := func(from, to int) string { return plainText(strings.ToValidUTF8(string(d.text[from:to]), "")) }
		from := units(shown(start, target))
		return source{
			File: d.shown, Line: 1 + bytes.Count(d.text[:start], []byte("\n")), XML: shown(start, end),
			Highlight: span{from, from + units(shown(target, targetEnd))},
		}, nil
	}
	return source{}, errNoSource
}

var attributeName = lazy.Regexp(`[^\s=<>]+\s*=\s*["']$`)

// nodeStart goes back from an attribute's value, which is where the engine places it, to its name.
func (d document) nodeStart(offset int) int {
	const longestName = 256
	if offset < 0 || offset >= len(d.text) || d.text[offset] == '<' {
		return offset
	}
	return offset - len(attributeName().Find(d.text[max(offset-longestName, 0):offset]))
}

var attribute = lazy.Regexp(`^[^\s=<]+\s*=\s*("[^"]*"|'[^']*')|^[^<]*`)

// nodeLength measures the attribute, text or element that text starts with, or only the element's first tag.
func nodeLength(text []byte, onlyTag bool) int {
	text = text[:min(len(text), shownXML)]
	if text[0] != '<' {
		return len(attribute().Find(text))
	}
	for tag := range tags(text) {
		if onlyTag || len(tag.open) == 0 {
			return tag.end
		}
	}
	return len(text)
}

// A tag is where a start or end tag ends, and the names that are open after it.
type tag struct {
	end   int
	isEnd bool
	open  []xml.Name
}

// tags yields the tags of text that the engine has accepted, as far as it goes.
func tags(text []byte) iter.Seq[tag] {
	return func(yield func(tag) bool) {
		decoder := xml.NewDecoder(bytes.NewReader(text))
		decoder.Strict = false
		decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is decoded
		var open []xml.Name
		for {
			token, err := decoder.RawToken()
			if err != nil {
				return
			}
			start, isStart := token.(xml.StartElement)
			_, isEnd := token.(xml.EndElement)
			switch {
			case isStart:
				open = append(open, start.Name)
			case isEnd && len(open) > 0:
				open = open[:len(open)-1]
			default:
				continue
			}
			if !yield(tag{int(decoder.InputOffset()), isEnd, open}) {
				return
			}
		}
	}
}
