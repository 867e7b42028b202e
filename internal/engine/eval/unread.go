package eval

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// unreadFunction implements the calls of an ir.UnreadCheck.
func unreadFunction() *Implementation {
	return &Implementation{Boolean: func(c *Compiler, call *ir.Expr) BooleanFunc {
		paths := &verdicts{check: call.Scope.Unread}
		switch call.Function.Name {
		case ir.IsUnread:
			return paths.test(ir.Unread)
		case ir.IsDoubtful:
			return paths.test(ir.Doubtful)
		case ir.IsTested:
			return paths.test(ir.Tested)
		}
		return c.readsAll(paths)
	}}
}

// verdicts remembers a check's verdicts by name.
type verdicts struct {
	check *ir.UnreadCheck
	known sync.Map
	count atomic.Int32
}

// maxVerdicts is far more paths than a format has. Past it, names are data and are not worth keeping.
const maxVerdicts = 1 << 14

func (v *verdicts) of(n Node) ir.Verdict {
	name := n.Name()
	if known, ok := v.known.Load(name); ok {
		return known.(ir.Verdict)
	}
	if v.count.Add(1)%maxVerdicts == 0 {
		v.known.Clear()
	}
	verdict := v.check.Judge(name)
	v.known.Store(name, verdict)
	return verdict
}

func (v *verdicts) test(want ir.Standing) BooleanFunc {
	return func(_ *Machine, at Node) bool {
		d := at.Data()
		return (d.Kind() == xmlscan.Text || d.Kind() == xmlscan.Attribute) && !IsBlank(at.Tree.Value(d)) &&
			v.of(at).Standing == want
	}
}

// unreadFinder finds a record's first unread value.
type unreadFinder struct {
	*verdicts
	unread, doubtful, tested NodesFunc
	selected, leftOut        []NodesFunc
	ignored                  []upwardPath
	slot                     int
}

func (c *Compiler) readsAll(paths *verdicts) BooleanFunc {
	check := paths.check
	c.KeepsXML = true // for the value's line
	f := &unreadFinder{verdicts: paths, unread: c.Nodes(check.Unread), slot: Claim(&c.Slots.Lists)}
	f.leftOut = CompileAll(check.LeftOut, c.Nodes)
	if check.Doubtful != nil {
		c.ClimbFrom(check.Doubtful)
		f.doubtful, f.selected = c.Nodes(check.Doubtful), CompileAll(check.Selected, c.Nodes)
		f.tested = c.Nodes(check.Tested)
		for _, b := range check.Ignored {
			f.ignored = append(f.ignored, c.upwardPath(b))
		}
	}
	return func(m *Machine, record Node) bool {
		if n := f.find(m, record); n.Tree != nil && !m.Stopped {
			m.Raise(&fault.Error{Kind: fault.UnreadValue, Label: n.Path(), Reason: f.explain(m, record, n)})
		}
		return !m.Stopped
	}
}

func (f *unreadFinder) find(m *Machine, record Node) Node {
	isOwn := func(n Node) bool { return f.of(n).RecordDepth == record.Name().Depth }
	unread := f.unread(m, record)
	if i := slices.IndexFunc(unread, isOwn); i >= 0 {
		return unread[i]
	}
	for _, nodes := range f.leftOut {
		if m.Stopped {
			return Node{}
		}
		if found := nodes(m, record); len(found) > 0 && !m.Stopped {
			return found[0]
		}
		m.forgive() // the loop reports its predicate's fault
	}
	if f.doubtful == nil {
		return Node{}
	}
	doubtful := f.doubtful(m, record)
	if len(doubtful) == 0 || m.Stopped {
		return Node{}
	}
	selected := m.Lists[f.slot][:0]
	for _, nodes := range f.selected {
		selected = append(selected, nodes(m, record)...)
		// The expression reports its own fault, if it is evaluated at all.
		if m.Stopped {
			m.forgive()
			return Node{}
		}
	}
	selected = m.KeepList(f.slot, InDocumentOrder(selected))
	for _, n := range doubtful {
		_, isRead := slices.BinarySearchFunc(selected, n, compareNodes)
		if !isRead && isOwn(n) && !slices.ContainsFunc(f.ignored, func(p upwardPath) bool { return p.holds(m, n) }) {
			return n
		}
	}
	return Node{}
}

// forgive goes on after a bad value.
func (m *Machine) forgive() {
	if m.Fault != nil && m.Fault != NotRestored && m.Fault.Kind == fault.BadValue {
		m.Resume()
	}
}

func (f *unreadFinder) explain(m *Machine, record, n Node) string {
	verdict, path := f.of(n), n.Path()
	if name := n.Name(); name.Kind == xmlscan.Attribute && name.URI != "" {
		path = name.Parent.Path() + "/@*:" + name.Local
	}
	value := fmt.Sprintf("%s (%s on line %d", path, Quote(xmlchar.Trim(n.Tree.Value(n.Data()))), m.Locate(n).Line)
	if verdict.Standing == ir.Doubtful {
		return fmt.Sprintf("no expression selects this %s%s); add a column for it, "+
			"or add a path with a predicate for it to ignore", value, f.surroundings(m, record, n))
	}
	if verdict.IsMixed {
		path += "/text()"
	}
	return fmt.Sprintf("no expression reads %s); add a column for it, or add %q to ignore", value, path)
}

// surroundings spells what may name a pair's value: the nearest attributes, or else the tested text before it.
func (f *unreadFinder) surroundings(m *Machine, record, n Node) string {
	for at := n.Parent(); at.Name().Depth > record.Name().Depth; at = at.Parent() {
		var attributes strings.Builder
		for i := at.Index + 1; i < at.Data().End && at.Tree.Nodes[i].Kind() == xmlscan.Attribute; i++ {
			a := Node{at.Tree, i}
			attributes.WriteString(" " + a.Name().Raw + "=" + Quote(a.Tree.Value(a.Data())))
		}
		if attributes.Len() > 0 {
			return ", in <" + at.Name().Raw + attributes.String() + ">"
		}
	}
	tested := f.tested(m, record)
	if before := countBefore(tested, n.Key()); before > 0 {
		return ", after " + Quote(xmlchar.Trim(m.Raw(tested[before-1])))
	}
	return ""
}
