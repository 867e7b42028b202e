package functions

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// parseXML gives the documents in a value. Each call makes a new tree, so its nodes stay valid.
func parseXML(c *eval.Compiler, e *ir.Expr) eval.NodesFunc {
	source, slot := sourceOf(c, e), eval.Claim(&c.Slots.Lists)
	return func(m *eval.Machine, at eval.Node) []eval.Node {
		text, holder := source(m, at)
		text = xmlchar.Trim(bytes.TrimPrefix(xmlchar.Trim(text), []byte("\uFEFF")))
		if len(text) == 0 || m.Stopped {
			return nil
		}
		b, err := scan(m.Parser, text)
		if err != nil {
			m.Raise(inValue(err, holder))
			return nil
		}
		t, documents := eval.Embed(b, holder), m.Lists[slot][:0]
		for i := int32(0); int(i) < len(t.Nodes); i = t.Nodes[i].End {
			documents = append(documents, eval.Node{Tree: t, Index: i})
		}
		return m.KeepList(slot, documents)
	}
}

// sourceOf compiles the argument of parse-xml() to its text, and where that came from.
func sourceOf(c *eval.Compiler, call *ir.Expr) func(*eval.Machine, eval.Node) ([]byte, eval.Holder) {
	arg := call.Args[0]
	if arg.Kind == ir.NodesKind && arg.Item == ir.NodesKind {
		c.ReadValues(arg)
		c.KeepsXML = c.KeepsXML || !arg.Live
		one := c.One(arg)
		return func(m *eval.Machine, at eval.Node) ([]byte, eval.Holder) {
			if host := one(m, at); host.Tree != nil {
				return m.Raw(host), eval.Holder{Host: host}
			}
			return nil, eval.Holder{}
		}
	}
	if !slices.Contains(c.Parses, call.Text) {
		c.Parses = append(c.Parses, call.Text)
	}
	number := int64(1 + slices.Index(c.Parses, call.Text))
	text, host := c.Text(arg), c.HostOf(arg.Uses)
	return func(m *eval.Machine, at eval.Node) ([]byte, eval.Holder) {
		return text(m, at), eval.Holder{Host: host(m, at), Call: call.Text, Number: number}
	}
}

func scan(p *eval.Parser, text []byte) (*xmlscan.Block, *xmlscan.Error) {
	if p.Last != nil && bytes.Equal(p.Last.Raw, text) {
		return p.Last, nil
	}
	if err := checkSize(text, p.MaxMemory); err != nil {
		return nil, &xmlscan.Error{Fault: err}
	}
	b, err := p.Scanner.ScanWhole(text)
	p.Last = b
	return b, err
}

// checkSize refuses a text before it is scanned, by the most that its tree may take.
func checkSize(text []byte, maxMemory int64) *fault.Error {
	const nodeSize = 32
	size := int64(len(text))
	if size > xmlscan.MaxToken {
		return fault.New(fault.OverLimit, "it is longer than %d MB, which is the limit", xmlscan.MaxToken>>20)
	}
	if (2+nodeSize)*size <= maxMemory {
		return nil
	}
	nodes := bytes.Count(text, []byte("<")) - bytes.Count(text, []byte("</")) + bytes.Count(text, []byte("="))
	if 2*size+nodeSize*int64(nodes) <= maxMemory {
		return nil
	}
	return fault.New(fault.OverLimit, "it needs more than %s of memory", humanize.IBytes(uint64(maxMemory))).
		Advise("raise %s", fault.MaxMemory.Name())
}

// inValue words a fault of an embedded document.
func inValue(err *xmlscan.Error, h eval.Holder) *fault.Error {
	what := "the XML of " + eval.OneLine(h.Call)
	if h.Call == "" {
		what = "the XML in " + h.Host.Path()
	}
	worded := *err.Fault
	if worded.Kind == fault.CutOff { // the input is whole, so there is nothing to salvage
		worded.Kind, worded.Remedy = fault.IllFormed, nil
	}
	if rest, ok := strings.CutPrefix(worded.Reason, "the file "); ok {
		worded.Reason = "the value " + rest
	}
	if err.Line == 0 {
		worded.Reason = fmt.Sprintf("%s cannot be read: %s", what, worded.Reason)
	} else {
		worded.Reason = fmt.Sprintf("%s cannot be read at its line %d, column %d: %s",
			what, err.Line, err.Column, worded.Reason)
	}
	return &worded
}

// rootOf gives the document that holds a node which may be embedded.
func rootOf(c *eval.Compiler, e *ir.Expr) eval.NodesFunc {
	e.Places.Want(0)
	mayBeInput := len(e.Places.InInput()) > 0
	from, slot := c.Origins(e.Args[0]), eval.Claim(&c.Slots.Lists)
	return func(m *eval.Machine, at eval.Node) []eval.Node {
		root := from(m, at)[0]
		for parent := root; parent.Tree != nil; parent = parent.Parent() {
			root = parent
		}
		if !root.IsEmbedded() && !mayBeInput {
			return nil // the node is absent
		}
		return m.KeepList(slot, append(m.Lists[slot][:0], root))
	}
}

// appendHolderID spells what tells a held tree from the others of its host.
func appendHolderID(id []byte, t *eval.Tree) []byte {
	switch h := t.Holder; {
	case t.Block == nil:
		return strconv.AppendInt(append(id, 'v'), h.Number, 10)
	case h.Call == "":
		return append(id, 'p')
	case h.Digest == 0:
		sum := fnv.New64a()
		sum.Write([]byte(h.Call))
		sum.Write(t.Block.Raw)
		h.Digest = sum.Sum64()
	}
	return fmt.Appendf(id, "q%016x", t.Holder.Digest)
}
