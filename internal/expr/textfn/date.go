package textfn

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
)

// DateConversion rewrites dates from one of several strftime patterns to another.
//
// A time keeps the zone it was written in, unless the output pattern names UTC
// in plain text (%H:%M:%SZ). If the text has no zone, %z and %Z write nothing and
// %s counts it as UTC. Units finer than the text gives start at their first value.
type DateConversion struct {
	from    string
	readers []dateReader
	writer  dateWriter
	// layouts are a quicker way to the same results.
	layouts []dateLayout
}

// CompileDateConversion compiles both patterns. From may list alternatives
// separated by "|": the first that gives a real date wins.
func CompileDateConversion(from, to string) (*DateConversion, error) {
	output, err := splitDatePattern(to)
	if err == nil && !hasVerb(output, dateVerbs) {
		err = errNoDirective
	}
	if err != nil {
		return nil, fmt.Errorf("date pattern %s: %w", quoted(to), err)
	}
	c := &DateConversion{from: from, writer: newDateWriter(output)}
	for pattern := range strings.SplitSeq(from, "|") {
		reader, err := newDateReader(strings.TrimSpace(pattern), output)
		if err != nil {
			return nil, fmt.Errorf("date pattern %s: %w", quoted(pattern), err)
		}
		c.readers = append(c.readers, reader)
	}
	c.layouts = newDateLayouts(c)
	return c, nil
}

var errNoDirective = errors.New("expected strftime directives, as in %Y-%m-%d %H:%M:%S")

// Append appends the date in text, rewritten.
func (c *DateConversion) Append(dst, text []byte) ([]byte, error) {
	if converted, ok := appendByLayout(c.layouts, dst, text); ok {
		return converted, nil
	}
	return c.appendByReaders(dst, text)
}

func (c *DateConversion) appendByReaders(dst, text []byte) ([]byte, error) {
	text = bytes.TrimSpace(text)
	var nearest dateMismatch
	for i := range c.readers {
		var fields dateFields
		mismatch := c.readers[i].read(text, &fields)
		if mismatch.expected == "" {
			return c.writer.append(dst, &fields), nil
		}
		if i == 0 || mismatch.at > nearest.at {
			nearest = mismatch
		}
	}
	return dst, &dateError{string(text), c.from, nearest}
}

// A dateError puts off its message, which a caller with a fallback never reads.
type dateError struct {
	text, pattern string
	nearest       dateMismatch
}

func (e *dateError) Error() string {
	return fmt.Sprintf("%s does not fit the date pattern %s: %s", quoted(e.text), quoted(e.pattern), e.nearest.describe(e.text))
}
