package model

// IdentityKind is the name of an identity constraint's element.
type IdentityKind string

// The kinds of identity constraint.
const (
	Unique IdentityKind = "unique"
	Key    IdentityKind = "key"
	KeyRef IdentityKind = "keyref"
)

// Identity is an identity constraint.
type Identity struct {
	Name     Name
	Kind     IdentityKind
	Selector Selection
	Fields   []Selection
	Refer    *Identity // of a KeyRef: a Key or Unique with as many fields
	Pos      Pos
}

// Selection is a selector or a field: the union of its paths.
type Selection struct {
	Text  string // as written
	Paths []Path
	Pos   Pos
}

// Path is one alternative of a selection. With no Steps and no Attribute it is ".".
type Path struct {
	Descend   bool       // it starts with ".//", so it applies to the context element and to all below it
	Steps     []NameTest // child steps; "." steps are left out
	Attribute *NameTest  // the last step of a field, or nil
}

// NameTest is "name", "prefix:*" (AnyLocal) or "*" (AnyLocal and AnySpace).
type NameTest struct {
	Name     Name
	AnySpace bool
	AnyLocal bool
}

// Matches reports whether a name passes the test.
func (t NameTest) Matches(name Name) bool {
	return (t.AnySpace || t.Name.Space == name.Space) && (t.AnyLocal || t.Name.Local == name.Local)
}
