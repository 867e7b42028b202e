package textfn

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/itchyny/timefmt-go"
)

// DateConversion rewrites dates from one of several strftime patterns to another.
//
// A time keeps the zone it was written in, unless the output pattern names UTC
// in plain text (%H:%M:%SZ). If the text has no zone, %z and %Z write nothing and
// %s counts it as UTC. Units finer than the text gives start at their first value.
type DateConversion struct {
	from    string
	readers []dateReader
	// output has plain text and the directives that timefmt gets right merged into parts without a verb.
	output                  []datePart
	writesUTC, writesOffset bool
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
	c := &DateConversion{from: from, output: mergeOutput(output), writesUTC: claimsUTC(output), writesOffset: hasVerb(output, "zZs")}
	for pattern := range strings.SplitSeq(from, "|") {
		reader, err := newDateReader(strings.TrimSpace(pattern), output)
		if err != nil {
			return nil, fmt.Errorf("date pattern %s: %w", quoted(pattern), err)
		}
		c.readers = append(c.readers, reader)
	}
	return c, nil
}

var errNoDirective = errors.New("expected strftime directives, as in %Y-%m-%d %H:%M:%S")

func mergeOutput(parts []datePart) []datePart {
	var merged []datePart
	for _, part := range parts {
		if part.verb == 0 {
			part.text = strings.ReplaceAll(part.text, "%", "%%")
		}
		last := len(merged) - 1
		switch {
		case part.isOneOf("fszZ"):
			merged = append(merged, part)
		case last >= 0 && merged[last].verb == 0:
			merged[last].text += part.text
		default:
			merged = append(merged, datePart{text: part.text})
		}
	}
	return merged
}

// Append appends the date in text, rewritten.
func (c *DateConversion) Append(dst, text []byte) ([]byte, error) {
	text = bytes.TrimSpace(text)
	var nearest dateMismatch
	for i := range c.readers {
		var fields dateFields
		clock, mismatch := c.readers[i].read(text, &fields)
		if mismatch.expected == "" {
			return c.appendDate(dst, clock, &fields), nil
		}
		if i == 0 || mismatch.at > nearest.at {
			nearest = mismatch
		}
	}
	return dst, fmt.Errorf("%s does not fit the date pattern %s: %s", quoted(text), quoted(c.from), nearest.describe(text))
}

// appendDate writes the time that clock, which is in UTC, shows in the zone of fields.
func (c *DateConversion) appendDate(dst []byte, clock time.Time, fields *dateFields) []byte {
	offset := fields.values[fieldOffset]
	if offset != 0 && (c.writesUTC || c.writesOffset) {
		if clock = clock.Add(-time.Duration(offset) * time.Second); !c.writesUTC {
			clock = clock.In(time.FixedZone("", offset))
		}
	}
	start, nanoseconds := len(dst), clock.Nanosecond()
	for _, part := range c.output {
		switch {
		case part.verb == 'f':
			dst = appendFraction(dst, nanoseconds, part.width)
		case part.verb == 's' && clock.Unix() < 0 && nanoseconds > 0 && hasVerb(c.output, "f"):
			// Half a second before 1970 is -0.5, not -1 and 0.5.
			dst = timefmt.AppendFormat(append(dst, '-'), time.Unix(-clock.Unix()-1, 0), part.text)
			nanoseconds = int(time.Second) - nanoseconds
		case part.isOneOf("zZ") && !fields.has(fieldOffset):
			dst = dst[:start+len(bytes.TrimRight(dst[start:], " "))]
		case part.verb == 'Z' && fields.zoneName != "":
			dst = append(dst, fields.zoneName...)
		default:
			dst = timefmt.AppendFormat(dst, clock, part.text)
		}
	}
	return dst
}

func appendFraction(dst []byte, nanoseconds, digits int) []byte {
	if digits == 0 {
		digits = 6 // Microseconds, as in Python.
	}
	for unit := int(time.Second) / 10; digits > 0; unit, digits = unit/10, digits-1 {
		dst = append(dst, '0'+byte(nanoseconds/unit%10))
	}
	return dst
}
