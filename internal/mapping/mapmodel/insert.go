package mapmodel

import (
	"slices"
	"strings"
)

// insert writes a new key at the end of a table, in the way that the table is written.
func (e *Editor) insert(table Path, n *Node) error {
	path := table.with(n.Name)
	if !hasHeader(path, n) || len(table) > 0 && e.isWrittenAsPairs(table) {
		return e.putLast(table, entriesOf(path, n))
	}
	var text strings.Builder
	printTable(&text, path, n)
	at := e.afterSections(table)
	// Settings stand above the loops.
	if loops := slices.IndexFunc(e.statements, func(s *statement) bool {
		return s.isHeader && s.path[0] == "loops"
	}); len(table) == 0 && loops >= 0 {
		at = e.statements[loops].lines.start
	}
	return e.apply(e.paragraphAt(at, strings.TrimPrefix(text.String(), "\n")))
}

// isWrittenAsPairs reports whether a table is inline or made by dotted keys.
func (d *draft) isWrittenAsPairs(table Path) bool {
	return slices.ContainsFunc(d.pieces(table), func(s *statement) bool { return !s.isHeader })
}

// pieces returns the outermost statements that write a key or anything in it.
func (d *draft) pieces(path Path) []*statement {
	var pieces []*statement
	for _, s := range d.statements {
		if s.path.startsWith(path) && (s.isHeader || len(s.in.path) < len(path)) {
			pieces = append(pieces, s)
		}
	}
	return pieces
}

// section returns the lines of a header and its pairs, with the comment lines that directly follow them.
func (d *draft) section(header *statement) span {
	lines := header.lines
	limit := len(d.text)
	for _, s := range d.statements[slices.Index(d.statements, header)+1:] {
		if s.isHeader {
			limit = s.lines.start
			break
		}
		if s.in == header {
			lines.end = s.lines.end
		}
	}
	_, comments := leadingComments(d.text[lines.end:limit])
	lines.end += comments
	return lines
}

// afterSections returns the end of the last section that writes anything of a table.
func (d *draft) afterSections(table Path) int {
	for _, s := range slices.Backward(d.statements) {
		if len(table) == 0 || !s.path.startsWith(table) {
			continue
		}
		for s.in != nil {
			s = s.in
		}
		if len(s.path) > 0 {
			return d.section(s).end
		}
	}
	return len(d.text)
}

// putLast writes pairs after the last pair of a table.
func (e *Editor) putLast(table Path, entries []entry) error {
	for _, s := range slices.Backward(e.statements) {
		if !s.isHeader && len(s.path) > len(table) && s.path.startsWith(table) && len(s.in.path) <= len(table) {
			return e.apply(e.after(s, prefixed(table[len(s.in.path):], entries))...)
		}
	}
	pieces := e.pieces(table)
	own := slices.IndexFunc(pieces, func(s *statement) bool { return len(s.path) == len(table) })
	switch {
	case len(table) == 0 && len(pieces) == 0:
		return e.apply(e.paragraphAt(len(e.text), asLines(entries, "", "")))
	case len(table) == 0:
		return e.apply(e.paragraphAt(pieces[0].lines.start, asLines(entries, "", "")))
	case len(pieces) == 0: // its dotted keys have just been taken out
		return e.putLast(table.parent(), prefixed(Path{table.name()}, entries))
	case own < 0: // only the headers of tables in it imply it
		return e.apply(e.paragraphAt(pieces[0].lines.start, "["+table.String()+"]\n"+asLines(entries, "", "")))
	case pieces[own].isHeader:
		return e.apply(e.after(pieces[own], entries)...)
	}
	braces := valueSpan(pieces[own].node)
	if strings.Contains(pieces[own].node.Written, "\n") {
		return e.apply(insertion(e.lineEnd(braces.start)+1, asLines(entries, e.indentOf(pieces[own])+"  ", ",")))
	}
	return e.apply(splice{braces, "{ " + asMembers(entries) + " }"})
}

// after writes pairs after a statement.
func (d *draft) after(s *statement, entries []entry) []splice {
	switch {
	case !s.isInline():
		return []splice{d.linesAt(s.lines.end, asLines(entries, d.indentOf(s), ""))}
	case !s.ownsLine:
		return []splice{insertion(s.end, ", "+asMembers(entries))}
	}
	splices := []splice{insertion(s.lines.end, asLines(entries, d.indentOf(s), ","))}
	if comma := d.commaAfter(s); comma < 0 || comma >= s.lines.end {
		splices = append(splices, insertion(s.end, ","))
		if comma >= 0 {
			splices = append(splices, splice{span: span{comma, comma + 1}})
		}
	}
	return splices
}

// before writes pairs before a pair.
func (d *draft) before(s *statement, entries []entry) splice {
	switch {
	case !s.isInline():
		return insertion(s.lines.start, asLines(entries, d.indentOf(s), ""))
	case s.ownsLine:
		return insertion(s.lines.start, asLines(entries, d.indentOf(s), ","))
	}
	return insertion(s.start, asMembers(entries)+", ")
}

// commaAfter returns the offset of the comma after a pair of an inline table, or -1.
func (d *draft) commaAfter(s *statement) int {
	l := locator{text: d.text, at: s.end}
	if l.skipBlank(); !l.take(',') {
		return -1
	}
	return l.at - 1
}

func asLines(entries []entry, indent, comma string) string {
	var text strings.Builder
	for _, pair := range entries {
		for line := range strings.Lines(pair.above) {
			text.WriteString(indent + strings.TrimLeft(line, " \t"))
		}
		text.WriteString(indent + pair.code + comma + pair.comment + "\n")
	}
	return text.String()
}

// asMembers joins pairs for an inline table, on one line unless they have comments.
func asMembers(entries []entry) string {
	members := make([]string, len(entries))
	for i, pair := range entries {
		members[i] = pair.code
		if pair.above != "" {
			members[i] = "\n" + pair.above + members[i]
		}
		if pair.comment != "" {
			members[i] += pair.comment + "\n"
		}
	}
	return strings.Join(members, ", ")
}
