package textfn

// plainNumberVerbs are the directives whose digits are the value of a field as it stands.
const plainNumberVerbs = "YmdHMS"

// A numberRun is a quick way through steps such as those of %Y-%m-%d %H:%M:%S,
// for text that has every digit and exactly the pattern's separators.
type numberRun struct {
	numbers     []runNumber
	steps, size int
	given       uint16
}

type runNumber struct {
	// separator comes before the number, unless it is 0.
	separator byte
	field     dateField
	low, span uint32
}

// markRuns puts each run on its first step. A run takes no field that an earlier step gave, as the two may disagree.
func markRuns(steps []dateStep) {
	var given uint16
	for i := 0; i < len(steps); i++ {
		if run := newNumberRun(steps[i:], given); run.steps > 0 {
			steps[i].run, given, i = &run, given|run.given, i+run.steps-1
		} else if number := steps[i].number; number != nil {
			given |= 1 << number.field
		} else if steps[i].isOneOf("Bbh") {
			given |= 1 << fieldMonth
		}
	}
}

func newNumberRun(steps []dateStep, taken uint16) (run numberRun) {
	for run.steps < len(steps) {
		next, separator := run.steps, byte(0)
		if step := &steps[next]; step.verb == 0 && len(step.text) == 1 && step.text[0] >= ' ' && next+1 < len(steps) {
			next, separator = next+1, step.text[0]
		}
		number := steps[next].number
		if !steps[next].isOneOf(plainNumberVerbs) || (taken|run.given)&(1<<number.field) != 0 {
			break
		}
		run.numbers = append(run.numbers, runNumber{separator, number.field, uint32(number.low), uint32(number.high - number.low)})
		run.steps, run.size, run.given = next+1, run.size+next-run.steps+number.digits, run.given|1<<number.field
	}
	return run
}

// read reports whether text starts with the run. If not, the steps themselves may yet fit.
func (r *numberRun) read(text []byte, fields *dateFields) bool {
	if len(text) < r.size {
		return false
	}
	at := 0
	for _, number := range r.numbers {
		if number.separator != 0 {
			if text[at] != number.separator {
				return false
			}
			at++
		}
		value := twoDigits(text[at], text[at+1])
		if at += 2; number.field == fieldYear {
			value, at = value*100+twoDigits(text[at], text[at+1]), at+2
		}
		if value-number.low > number.span {
			return false
		}
		fields.values[number.field] = int(value)
	}
	fields.given |= r.given
	return true
}

// twoDigits gives a value out of every field's range unless both are digits.
func twoDigits(tens, ones byte) uint32 {
	if !isDigit(tens) || !isDigit(ones) {
		return maxYear + 1
	}
	return uint32(tens-'0')*10 + uint32(ones-'0')
}
