package functions

import (
	"sync"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/textfn"
)

// preparers hold what is costly to build from a plan's patterns, so that each is built once.
type preparers struct {
	regexps     preparer[*textfn.Regexp]
	dates       preparer[*textfn.DateConversion]
	pictures    preparer[*textfn.Picture]
	translators preparer[*textfn.Translator]
}

func (p *preparers) init() {
	p.regexps.build, p.dates.build = textfn.CompileRegexp, textfn.CompileDateConversion
	p.pictures.build = func(picture, _ string) (*textfn.Picture, error) { return textfn.CompilePicture(picture) }
	p.translators.build = func(from, to string) (*textfn.Translator, error) {
		return textfn.NewTranslator([]byte(from), []byte(to)), nil
	}
}

// preparer builds something from a call's second argument and one later one.
type preparer[T comparable] struct {
	build func(second, other string) (T, error)
	mu    sync.Mutex
	known map[[2]string]T
}

// maxPrepared bounds what is kept, since patterns may come from the document.
const maxPrepared = 256

func (p *preparer[T]) get(second, other string) (T, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := [2]string{second, other}
	if built, found := p.known[key]; found {
		return built, nil
	}
	if p.known == nil || len(p.known) == maxPrepared {
		p.known = map[[2]string]T{}
	}
	built, err := p.build(second, other)
	if err == nil {
		p.known[key] = built
	}
	return built, err
}

// literal builds the pattern at compile time, if both arguments are literals.
func (p *preparer[T]) literal(call *ir.Expr, otherAt int) (built T, isLiteral bool, err error) {
	second, other := call.Args[1], ir.Argument(call, otherAt)
	if second.Op != ir.OpText || other.Op != ir.OpText {
		return built, false, nil
	}
	built, err = p.get(second.Text, other.Text)
	return built, true, err
}

func (p *preparer[T]) check(call *ir.Expr, otherAt int) (int, error) {
	_, _, err := p.literal(call, otherAt)
	return 1, err
}

// prepared is a literal pattern, or the way to get a computed one.
type prepared[T comparable] struct {
	literal  T
	computed func(m *eval.Machine, at eval.Node) T
}

// get returns the pattern. The result must not be used if the machine has stopped.
func (p prepared[T]) get(m *eval.Machine, at eval.Node) T {
	if p.computed == nil {
		return p.literal
	}
	return p.computed(m, at)
}

func (p *preparer[T]) compile(c *eval.Compiler, call *ir.Expr, otherAt int) prepared[T] {
	if built, isLiteral, err := p.literal(call, otherAt); isLiteral && err == nil {
		return prepared[T]{literal: built}
	}
	second, other := c.Text(call.Args[1]), c.Text(ir.Argument(call, otherAt))
	return prepared[T]{computed: func(m *eval.Machine, at eval.Node) T {
		built, err := p.get(string(second(m, at)), string(other(m, at)))
		m.Succeeds(err)
		return built
	}}
}
