package dtd

import (
	"bytes"
	"errors"
)

// A Declaration holds what an XML declaration says.
type Declaration struct {
	Encoding   string // empty if none is named
	Standalone bool
}

// ParseDeclaration reads the XML declaration at the start of src and returns
// its length. The error is ErrShort or an *Error.
//
//	XMLDecl ::= '<?xml' VersionInfo EncodingDecl? SDDecl? S? '?>'
func ParseDeclaration(src []byte) (Declaration, int, error) {
	end := bytes.IndexByte(src, '>')
	if end < 0 {
		return Declaration{}, 0, ErrShort
	}
	c := tokenReader{src: src[:end+1]}
	fail := func(message string) (Declaration, int, error) {
		return Declaration{}, 0, &Error{c.pos, errors.New("the XML declaration " + message)}
	}
	const digits, letters = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

	c.take("<?xml")
	version, _ := c.setting("version")
	if minor, ok := bytes.CutPrefix(version, []byte("1.")); !ok || !consistsOf(minor, digits) {
		return fail(`must start with <?xml version="1.0"`)
	}
	encoding, ok := c.setting("encoding")
	if ok && (!consistsOf(encoding, letters+digits+"._-") || !consistsOf(encoding[:1], letters)) {
		return fail(`must name an encoding as in encoding="UTF-8"`)
	}
	standalone, ok := c.setting("standalone")
	if ok && string(standalone) != "yes" && string(standalone) != "no" {
		return fail(`must say standalone="yes" or standalone="no"`)
	}
	c.space()
	if !c.take("?>") {
		return fail(`is malformed; in full it reads <?xml version="1.0" encoding="UTF-8" standalone="yes"?>`)
	}
	return Declaration{Encoding: string(encoding), Standalone: string(standalone) == "yes"}, c.pos, nil
}

// setting ::= S name S? '=' S? literal
func (c *tokenReader) setting(name string) ([]byte, bool) {
	from := c.pos
	if c.space() && c.take(name) {
		c.space()
		if c.take("=") {
			c.space()
			if value, ok := c.literal(); ok {
				return value, true
			}
		}
	}
	c.pos = from
	return nil, false
}

func consistsOf(text []byte, set string) bool {
	return len(text) > 0 && len(bytes.TrimLeft(text, set)) == 0
}

// DeclaredEncoding returns the label in the text declaration that starts a DTD file, or "".
//
// TextDecl ::= '<?xml' VersionInfo? EncodingDecl S? '?>'
func DeclaredEncoding(src []byte) string {
	c := tokenReader{src: src}
	if c.space(); !c.take("<?xml") {
		return ""
	}
	c.setting("version")
	label, _ := c.setting("encoding")
	return string(label)
}
