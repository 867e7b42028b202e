package engine

import "sync"

// preparer builds something costly, such as a regular expression, from a
// call's second argument and one later one.
type preparer[T comparable] struct {
	otherAt int
	build   func(second, other string) (T, error)
}

// literal builds it at once, if both arguments are literals.
func (p preparer[T]) literal(call *expr) (built T, isLiteral bool, err error) {
	second, other := call.args[1], argument(call, p.otherAt)
	if second.op != opText || other.op != opText {
		return built, false, nil
	}
	built, err = p.build(second.text, other.text)
	return built, true, err
}

func (p preparer[T]) check(_ *resolver, call *expr) (int, error) {
	_, _, err := p.literal(call)
	return 1, err
}

// maxPrepared bounds what is kept of patterns that come from the document.
const maxPrepared = 256

func (p preparer[T]) compile(c *compiler, call *expr) func(m *machine, at node) T {
	if built, isLiteral, _ := p.literal(call); isLiteral {
		return func(*machine, node) T { return built }
	}
	second, other := c.text(call.args[1]), c.text(argument(call, p.otherAt))
	var mu sync.Mutex
	known := map[[2]string]T{}
	return func(m *machine, at node) T {
		key := [2]string{string(second(m, at)), string(other(m, at))}
		mu.Lock()
		defer mu.Unlock()
		built, found := known[key]
		if found {
			return built
		}
		if len(known) == maxPrepared {
			clear(known)
		}
		built, err := p.build(key[0], key[1])
		if m.succeeds(err) {
			known[key] = built
		}
		return built
	}
}

func (m *machine) succeeds(err error) bool {
	if err != nil {
		m.fail(err.Error())
	}
	return err == nil
}
