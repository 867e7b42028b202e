package split

import (
	"cmp"

	"github.com/dustin/go-humanize"
	"github.com/xmlrows/xmlrows/internal/fault"
)

// review measures the parts before any is written.
func (o Options) review(parts plan, found *outline) (Result, error) {
	result := Result{Records: found.records}
	var oversized, largest, mostRepeated int64
	err := parts.each(func(p part) error {
		result.Parts++
		result.Bytes += p.size
		largest, mostRepeated = max(largest, p.size), max(mostRepeated, p.from.before+p.to.after)
		if o.Bytes > 0 && p.size > o.Bytes {
			oversized++
		}
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	if limit := cmp.Or(o.MaxTotal, DefaultMaxTotal(found.size)); result.Bytes > limit {
		return Result{}, fault.Errorf("its %s parts would take %s, more than the %s of %s, "+
			"since each repeats up to %s of ancestors' fields.\n"+
			"Make the parts larger; or, if some of those fields are records too, add them to %s, as in '/a/b | /a/c'",
			humanize.Comma(result.Parts), inBytes(result.Bytes), inBytes(limit), fault.MaxTotal.Name(),
			inBytes(mostRepeated), fault.Each.Name())
	}

	warn := func(format string, args ...any) {
		result.Warnings = append(result.Warnings, fault.Errorf(format, args...))
	}
	if found.records == 0 {
		warn("%s selects nothing, so the one part is the whole document%s", fault.Each.Name(), o.Each.hint(found.paths))
	}
	if oversized > 0 {
		warn("%s of the parts cannot be cut down to %s, having just one record; the largest takes %s",
			humanize.Comma(oversized), fault.Bytes.Name(), inBytes(largest))
	}
	if found.repeatsPassedOver && result.Parts > 1 {
		warn("elements that %s leaves out by a predicate or a namespace count as fields: "+
			"every part that has their parent repeats them", fault.Each.Name())
	}
	return result, nil
}

func inBytes(n int64) string { return humanize.Bytes(uint64(n)) }
