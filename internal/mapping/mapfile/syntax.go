package mapfile

import (
	"errors"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

// maxSlips bounds the syntax errors reported, since each costs another parse.
const maxSlips = 20

// parseTOML returns the keys of a file, or nil after reporting why not.
func parseTOML(r *report, file *mapmodel.File) *mapmodel.Node {
	root, err := mapmodel.Parse(file)
	if faults, ok := errors.AsType[mapmodel.KeyError](err); ok {
		for _, fault := range faults {
			r.add(fault.At, fault.Message)
		}
	} else if err != nil {
		reportSyntax(r, *file, err)
	}
	return root
}

// reportSyntax reports a syntax error and, while each is a slip with a known
// fix, mends the line and looks for the next.
func reportSyntax(r *report, file mapmodel.File, err error) {
	for range maxSlips {
		text := file.Text
		var fault toml.ParseError
		if !errors.As(err, &fault) {
			r.add(mapmodel.Pos{File: &file}, err.Error())
			return
		}
		p := problemAt(mapmodel.Pos{File: &file, Offset: fault.Position.Start})
		p.Message = explainSyntax(fault.Message, text, p.Source)
		start, end := lineAround(text, max(0, min(fault.Position.Start, len(text))))
		var m mender
		if fix := m.line(p.Source); m.reason != "" && isTOML(fix) && isTOML(text[:start]) {
			p.Message, p.Fix = m.reason, fix
		}
		r.problems = append(r.problems, p)
		if p.Fix == "" {
			return
		}
		file.Text = text[:start] + p.Fix + text[end:]
		_, err = mapmodel.Parse(&file)
		if _, isKeyError := errors.AsType[mapmodel.KeyError](err); err == nil || isKeyError {
			return
		}
	}
}

func explainSyntax(message, text, line string) string {
	switch {
	case strings.HasPrefix(strings.TrimSpace(text), "<"):
		return "this is XML, not a map; a map is a TOML file"
	case strings.HasPrefix(strings.TrimSpace(line), "```"):
		return "this is a Markdown fence, copied with the map; delete the lines that start with ```"
	case strings.HasPrefix(message, "invalid escape"):
		return message + `; write \\ for a backslash, or put the text between ''' and '''`
	}
	return message
}

func isTOML(text string) bool {
	_, err := mapmodel.Parse(&mapmodel.File{Text: text})
	return err == nil
}

// A mender rewrites one line without the slips that people usually make.
type mender struct {
	reason string // for the first slip mended
}

// mended notes the reason if after differs from before.
func (m *mender) mended(before, after, reason string) string {
	if before != after && m.reason == "" {
		m.reason = reason
	}
	return after
}

func straightenQuotes(text string) string {
	return strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "‚", "'").Replace(text)
}

func (m *mender) line(line string) string {
	const longestTyped = 2000 // mending parses each piece anew, and nobody types more on one line
	if len(line) > longestTyped || isTOML(line) {
		return line
	}
	if plain := strings.ReplaceAll(line, "\u00a0", " "); plain != line {
		return m.line(m.mended(line, plain, "a no-break space stands where TOML needs a plain one"))
	}
	if straight := straightenQuotes(line); straight != line && !strings.Contains(line, `"`) || isTOML(straight) {
		return m.line(m.mended(line, straight, "TOML needs straight quotes, not curly ones"))
	}
	code := strings.TrimSpace(splitOutside(line, " #")[0])
	at := strings.Index(line, code)
	var fixed string
	if strings.HasPrefix(code, "[") && strings.HasSuffix(code, "]") {
		fixed = "[" + m.key(code[1:len(code)-1]) + "]"
	} else {
		fixed = m.pair(code)
	}
	return line[:at] + fixed + line[at+len(code):]
}

func (m *mender) pair(pair string) string {
	pair = strings.TrimSpace(pair)
	if isTOML(pair) {
		return pair
	}
	key := splitOutside(pair, "=")[0]
	if beforeColon := splitOutside(pair, ": ")[0]; len(beforeColon) < len(key) {
		key = beforeColon
		m.mended(":", "=", `TOML puts "=" between a key and its value`)
	}
	if key == pair {
		return pair
	}
	return m.key(key) + " = " + m.value(strings.TrimSpace(pair[len(key)+1:]))
}

func (m *mender) key(key string) string {
	parts := splitOutside(key, ".")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
		if parts[i] != "" && !isTOML(part+"=0") {
			parts[i] = m.mended(part, quoted(parts[i]),
				"a name needs quotes if it has a space or anything but A-Z, a-z, 0-9, _ and -")
		}
	}
	return strings.Join(parts, ".")
}

func (m *mender) value(value string) string {
	if value == "" || isTOML("k="+value) {
		return value
	}
	first, last := value[0], value[len(value)-1]
	switch {
	case first == '{' && last == '}':
		pairs := splitOutside(value[1:len(value)-1], ",")
		for i, pair := range pairs {
			pairs[i] = m.pair(pair)
		}
		return "{ " + strings.Join(pairs, ", ") + " }"
	case first == '{', first == '[', len(mapmodel.Opener(value)) == 3:
		return value // it may go on in the next line
	case strings.EqualFold(value, "true"), strings.EqualFold(value, "false"):
		return m.mended(value, strings.ToLower(value), "true and false are written in lower case")
	case first != '"' && first != '\'':
		return m.mended(value, quoted(value), "text needs quotes, and so does a path or an expression")
	case strings.Count(value, value[:1]) == 1:
		return m.mended(value, quoted(value[1:]), "the closing quote is missing")
	case first != last:
		return value
	}
	inner := value[1 : len(value)-1]
	if doubled := doubleBackslashes(inner); first == '"' && isTOML(`k="`+doubled+`"`) {
		return m.mended(value, `"`+doubled+`"`, `a backslash between double quotes must be written \\`)
	}
	if !strings.Contains(inner, value[:1]) {
		return value
	}
	return m.mended(value, quoted(inner), "the quotes inside the text end it early; use the other kind around it")
}

// doubleBackslashes keeps \\ and \" and takes any other backslash as meant literally.
func doubleBackslashes(text string) string {
	return strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\`, `\\`).Replace(text)
}

// quoted writes one line of text as a TOML string, without escapes if it can.
func quoted(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.Contains(text, "'") {
		return "'" + text + "'"
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// splitOutside splits text at each separator outside quotes and brackets.
func splitOutside(text, separator string) []string {
	var parts []string
	start, depth := 0, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && i >= start && strings.HasPrefix(text[i:], separator):
			parts = append(parts, text[start:i])
			start = i + len(separator)
		case c == '"', c == '\'':
			i += 1 + strings.IndexByte(text[i+1:], c) // a lone quote is passed over
		case c == '(', c == '[', c == '{':
			depth++
		case c == ')', c == ']', c == '}':
			depth--
		}
	}
	return append(parts, text[start:])
}
