package dtd

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// A tokenReader reads tokens. A method that finds no token of its kind does not move.
type tokenReader struct {
	src []byte
	pos int
}

func (c *tokenReader) rest() []byte { return c.src[c.pos:] }

func (c *tokenReader) done() bool { return c.pos == len(c.src) }

func (c *tokenReader) at(text string) bool { return bytes.HasPrefix(c.rest(), []byte(text)) }

func (c *tokenReader) take(text string) bool {
	found := c.at(text)
	if found {
		c.pos += len(text)
	}
	return found
}

func (c *tokenReader) space() bool {
	from := c.pos
	for !c.done() && xmlchar.IsSpace(c.src[c.pos]) {
		c.pos++
	}
	return c.pos > from
}

func (c *tokenReader) name() string {
	name := c.rest()[:xmlchar.NameLength(c.rest())]
	c.pos += len(name)
	return string(name)
}

// literal returns the text between a pair of quotes.
func (c *tokenReader) literal() ([]byte, bool) {
	if !c.at(`"`) && !c.at(`'`) {
		return nil, false
	}
	rest := c.rest()
	text, _, closed := bytes.Cut(rest[1:], rest[:1])
	if closed {
		c.pos += len(text) + 2
	}
	return text, closed
}

// ExternalID ::= 'SYSTEM' S SystemLiteral | 'PUBLIC' S PubidLiteral S SystemLiteral
func (c *tokenReader) externalID() (address []byte, ok bool) {
	if c.take("PUBLIC") && c.space() {
		if _, ok := c.literal(); !ok {
			return nil, false
		}
	} else if !c.take("SYSTEM") {
		return nil, false
	}
	if !c.space() {
		return nil, false
	}
	return c.literal()
}

// referenceName returns the name in the "&name;" or "%name;" that starts b, or nil.
func referenceName(b []byte) []byte {
	end := 1 + xmlchar.NameLength(b[1:])
	if end == 1 || end == len(b) || b[end] != ';' {
		return nil
	}
	return b[1:end]
}

// extent finds the first "<", ">" or stop after b[0] that is outside quotes. A
// quote that follows a letter opens nothing, so that a stray one does not turn
// the rest of the text inside out.
func extent(b []byte, stop byte) (n int, found bool) {
	for n = 1; n < len(b); n++ {
		switch c := b[n]; {
		case c == '<' || c == '>' || c == stop:
			return n, true
		case (c == '"' || c == '\'') && xmlchar.TokenLength(b[n-1:n]) == 0:
			length := bytes.IndexByte(b[n+1:], c)
			if length < 0 {
				return len(b), false
			}
			n += length + 1
		}
	}
	return len(b), false
}

// withLineFeeds turns each CRLF and CR into LF. The result may be text itself.
func withLineFeeds(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}
