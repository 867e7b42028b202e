package ir

import (
	"cmp"
	"math"
)

// Dependency says what the value of an expression can depend on.
type Dependency struct {
	Focus, Position, size bool
	FocusUp               int  // it depends only on this ancestor of the focus
	Loop                  int  // the depth of the innermost loop that it reads, or 0
	LoopUp                int  // and only on this ancestor of that loop's node
	Outside               bool // it may read more than the focus and what is inside it
}

// With returns the dependency of an expression that uses both values.
func (u Dependency) With(v Dependency) Dependency {
	if v.Focus && (!u.Focus || v.FocusUp < u.FocusUp) {
		u.Focus, u.FocusUp = true, v.FocusUp
	}
	if v.Loop > u.Loop || v.Loop == u.Loop && v.LoopUp < u.LoopUp {
		u.Loop, u.LoopUp = v.Loop, v.LoopUp
	}
	u.Position = u.Position || v.Position
	u.size = u.size || v.size
	u.Outside = u.Outside || v.Outside
	return u
}

// ApartFromFocus returns what a predicate adds to the dependency of its path.
func (u Dependency) ApartFromFocus() Dependency {
	return Dependency{Loop: u.Loop, LoopUp: u.LoopUp, Outside: u.Outside}
}

// ofParent returns the dependency after one more step to the parent.
func (u Dependency) ofParent() Dependency {
	if u.Focus {
		u.FocusUp++
	} else if u.Loop > 0 {
		u.LoopUp++
	}
	return u
}

func (u Dependency) IsPositional() bool { return u.Position || u.size }

func (u Dependency) NeedsFocus() bool { return u.Focus || u.IsPositional() }

func (u Dependency) IsConstant() bool { return !u.NeedsFocus() && !u.Outside }

// IsLocal reports whether a predicate can be settled from its node alone, as the stream passes.
func (u Dependency) IsLocal() bool { return !u.Outside && !u.size }

// ChangesLessThan reports whether the value may stay the same while one that uses v changes.
func (u Dependency) ChangesLessThan(v Dependency) bool {
	focusRank := func(u Dependency) int {
		switch {
		case u.IsPositional() || u.Focus && u.FocusUp == 0:
			return 2
		case u.Focus:
			return 1
		}
		return 0
	}
	return focusRank(u) < 2 &&
		cmp.Or(cmp.Compare(focusRank(u), focusRank(v)), cmp.Compare(u.Loop, v.Loop),
			cmp.Compare(v.LoopUp, u.LoopUp)) < 0
}

// Everything returns a dependency that changes more often than any that ignores the focus.
func Everything() Dependency { return Dependency{Focus: true, Loop: math.MaxInt} }
