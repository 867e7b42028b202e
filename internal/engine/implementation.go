package engine

// implementation compiles the calls of one function. Most functions set one field, and the compiler converts its result.
type implementation struct {
	nodes   func(c *compiler, call *expr) nodesFunc
	number  func(c *compiler, call *expr) numberFunc
	text    func(c *compiler, call *expr) textFunc
	boolean func(c *compiler, call *expr) booleanFunc
	// cell is a quicker way to the text of a number for output. It returns nil for a call that has none.
	cell func(c *compiler, call *expr) textFunc
}

// kind returns the type of the function's result.
func (f *implementation) kind() kind {
	switch {
	case f.nodes != nil:
		return nodesKind
	case f.number != nil:
		return numberKind
	case f.text != nil:
		return textKind
	}
	return booleanKind
}

func (c *compiler) implementationOf(call *expr) *implementation {
	return c.implementations[call.function.name]
}
