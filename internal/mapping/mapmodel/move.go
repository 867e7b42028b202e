package mapmodel

import (
	"fmt"
	"slices"
	"strings"
)

// delete takes out every statement that writes the keys.
func (e *Editor) delete(paths ...Path) error {
	for {
		var pieces []*statement
		for _, path := range paths {
			pieces = append(pieces, e.pieces(path)...)
		}
		// Neighbours in an inline table share commas, so they go one at a time.
		if at := slices.IndexFunc(pieces, (*statement).isInline); at >= 0 {
			if err := e.apply(e.cutMember(pieces[at])...); err != nil {
				return err
			}
			continue
		}
		lines := make([]span, len(pieces))
		for i, s := range pieces {
			lines[i] = s.lines
			if s.isHeader {
				lines[i] = e.section(s)
			}
		}
		slices.SortFunc(lines, func(a, b span) int { return a.start - b.start })
		return e.apply(e.cutLines(lines)...)
	}
}

// cutMember deletes a pair of an inline table, and one comma.
func (d *draft) cutMember(s *statement) []splice {
	cut, comma := s.span, d.commaAfter(s)
	if comma < 0 && !s.ownsLine {
		for _, earlier := range d.statements[:slices.Index(d.statements, s)] {
			if earlier.in == s.in {
				comma = d.commaAfter(earlier)
			}
		}
	}
	switch {
	case s.ownsLine:
		cut = s.lines
	case comma >= s.end && strings.Trim(d.text[s.end:comma], " \t") == "":
		cut.end = len(d.text) - len(strings.TrimLeft(d.text[comma+1:], " \t"))
	case comma >= 0 && comma < s.start && strings.Trim(d.text[comma+1:s.start], " \t") == "":
		cut.start = comma
	}
	if comma < 0 || cut.start <= comma && comma < cut.end {
		return []splice{{span: cut}}
	}
	return []splice{{span: cut}, {span: span{comma, comma + 1}}}
}

// move puts a table's keys in an order that differs from the present one only in the key at path.
func (e *Editor) move(path Path, order []string) error {
	table := path.parent()
	isDone := func() bool { return slices.Equal(namesIn(e.root.Child(table...)), order) }
	if isDone() {
		return nil
	}
	before := e.draft
	var next Path
	if at := slices.Index(order, path.name()) + 1; at < len(order) {
		next = table.with(order[at])
	}
	if e.moveAlone(path, next) == nil && isDone() {
		return nil
	}
	e.draft = before
	if len(table) == 0 || table.isLoop() {
		return fmt.Errorf("%s cannot stand there, since TOML puts a table's pairs before its headers", path)
	}

	// TOML has no pair after a header of the same table, so this order needs every key written as pairs.
	var entries []entry
	var paths []Path
	for _, name := range order {
		paths = append(paths, table.with(name))
		entries = append(entries, e.entries(table.with(name))...)
	}
	if err := e.delete(paths...); err != nil {
		return err
	}
	return e.putLast(table, entries)
}

// moveAlone moves a key's statements before those of next, or to the end if that is nil. It leaves the other keys as
// they are, so it may not reach that order.
func (e *Editor) moveAlone(path, next Path) error {
	table := path.parent()
	isSection := !e.isWrittenAsPairs(path)
	entries := e.entries(path)
	var sections []string
	for _, s := range e.pieces(path) {
		if s.isHeader {
			lines := e.section(s)
			sections = append(sections, strings.TrimSuffix(e.text[lines.start:lines.end], "\n")+"\n")
		}
	}
	if err := e.delete(path); err != nil {
		return err
	}
	if next == nil && isSection {
		return e.apply(e.paragraphAt(e.afterSections(table), strings.Join(sections, "\n")))
	}
	if next != nil {
		switch first := e.pieces(next)[0]; {
		case !first.isHeader:
			return e.apply(e.before(first, prefixed(table[len(first.in.path):], entries)))
		case isSection:
			return e.apply(e.paragraphAt(first.lines.start, strings.Join(sections, "\n")))
		}
	}
	return e.putLast(table, entries)
}

// entries returns what writes a key as pairs that start with its name, with their values and comments as written.
func (d *draft) entries(path Path) []entry {
	var entries []entry
	comments := ""
	for _, s := range d.statements {
		if !s.path.startsWith(path) || s.isInline() && len(s.in.path) >= len(path) {
			continue
		}
		if s.isHeader {
			comments += d.looseComments(s)
			if len(s.node.children) == 0 {
				entries = append(entries, entry{above: comments, code: s.path[len(path)-1:].String() + " = {}"})
				comments = ""
			}
			continue
		}
		pair := d.entry(s, len(path)-1)
		pair.above, comments = comments+pair.above, ""
		entries = append(entries, pair)
	}
	entries[len(entries)-1].above += comments
	return entries
}

// entry returns a pair, with its key starting at so deep a part of its path.
func (d *draft) entry(s *statement, depth int) entry {
	var pair entry
	if part := depth - len(s.in.path); part >= 0 {
		pair.code = d.text[s.keys[part].start:s.end]
	} else {
		pair.code = s.in.path[depth:].String() + "." + d.text[s.start:s.end]
	}
	if s.ownsLine {
		pair.above = strings.TrimRight(d.text[s.lines.start:s.start], " \t")
		rest := strings.TrimSuffix(d.text[s.end:s.lines.end], "\n")
		if gap, comment, found := strings.Cut(rest, "#"); found {
			pair.comment = strings.ReplaceAll(gap, ",", "") + "#" + comment
		}
	}
	return pair
}

// looseComments returns the comments of a section that belong to none of its pairs.
func (d *draft) looseComments(header *statement) string {
	lines := d.section(header)
	text := d.text[lines.start:header.start] + "\n"
	at := header.end
	for _, s := range d.statements {
		if s.in == header {
			text += d.text[at:s.lines.start]
			at = s.lines.end
		}
	}
	comments := ""
	for line := range strings.Lines(text + d.text[at:lines.end]) {
		if isComment(line) {
			comments += strings.TrimSpace(line) + "\n"
		}
	}
	return comments
}
