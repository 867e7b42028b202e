package split

import (
	"cmp"
	"fmt"

	"github.com/dustin/go-humanize"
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
		return Result{}, fmt.Errorf("its %s parts would take %s, more than the %s of --max-total, since each repeats up to %s of ancestors' fields.\n"+
			"Make the parts larger; or, if some of those fields are records too, add them to --each, as in '/a/b | /a/c'",
			humanize.Comma(result.Parts), inBytes(result.Bytes), inBytes(limit), inBytes(mostRepeated))
	}

	warn := func(format string, args ...any) {
		result.Warnings = append(result.Warnings, fmt.Sprintf(format, args...))
	}
	if found.records == 0 {
		warn("--each selects nothing, so the one part is the whole document%s", o.Each.hint(found.paths))
	}
	if oversized > 0 {
		warn("%s of the parts cannot be cut down to --bytes, having just one record; the largest takes %s", humanize.Comma(oversized), inBytes(largest))
	}
	if found.repeatsPassedOver && result.Parts > 1 {
		warn("elements that --each leaves out by a predicate or a namespace count as fields: every part that has their parent repeats them")
	}
	return result, nil
}

func inBytes(n int64) string { return humanize.Bytes(uint64(n)) }
