package outline

// Order says how one kind of child stands among its siblings.
type Order struct {
	// Stretches counts the unbroken runs of it.
	Stretches int64
	// After is what stood just before the latest stretch.
	// AfterSame counts the stretches in a row that came after that.
	After     Name
	AfterSame int64

	after *Child
}

// noteOrder is called for each child of an open element.
func (f *frame) noteOrder(c *Child) {
	if f.last != c {
		if c.after != f.last {
			c.follow(f.last)
		}
		c.Stretches++
		c.AfterSame++
		f.last = c
	}
}

func (o *Order) follow(before *Child) {
	var name Name
	if before != nil {
		name = before.Name
	}
	if name != o.After {
		o.AfterSame = 0
	}
	o.after, o.After = before, name
}

func (o *Order) merge(from Order) {
	if o.Stretches == 0 || o.After == from.After {
		o.After, o.AfterSame = from.After, o.AfterSame+from.AfterSame
	}
	o.Stretches += from.Stretches
}

// AlwaysFollows reports whether every stretch comes directly after the given sibling.
func (o *Order) AlwaysFollows(sibling Name) bool {
	return o.After == sibling && o.AfterSame == o.Stretches
}
