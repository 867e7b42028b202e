package engine

func always(_ *compiler, e *expr) booleanFunc { return constantTruth(!e.function.negates) }

func is(want bool, holds booleanFunc) booleanFunc {
	if want {
		return holds
	}
	return func(m *machine, at node) bool { return !holds(m, at) }
}

func truth(c *compiler, e *expr) booleanFunc { return is(!e.function.negates, c.boolean(e.args[0])) }

// presence also takes a single value, which exists unless it is missing.
func presence(c *compiler, e *expr) booleanFunc {
	want := !e.function.negates
	if e.args[0].kind == nodesKind {
		return is(want, c.exists(e.args[0]))
	}
	value := c.cell(e.args[0])
	return func(m *machine, at node) bool { return value(m, at) != nil == want }
}

// coalesceText gives the last argument as it is, so that coalesce(a, ”) is never missing.
func coalesceText(c *compiler, e *expr) textFunc {
	args := compileAll(e.args, c.cell)
	if len(args) == 1 {
		return args[0]
	}
	return func(m *machine, at node) (text []byte) {
		for _, arg := range args {
			if text = arg(m, at); len(text) > 0 {
				break
			}
		}
		return text
	}
}

func coalesceBoolean(c *compiler, e *expr) booleanFunc {
	texts, truths := compileAll(e.args, c.cell), compileAll(e.args, c.boolean)
	return func(m *machine, at node) bool {
		for i, text := range texts {
			if len(text(m, at)) > 0 {
				return truths[i](m, at)
			}
		}
		return false
	}
}
