package engine

import (
	"bytes"
	"fmt"
	"math"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/textfn"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// function says how calls of one function are checked and compiled. One whose
// only argument is optional takes "." in its place.
type function struct {
	name        string // empty for some that only the engine calls
	least, most int
	takes       takes // of the first argument

	// rewrite replaces the call with another expression.
	rewrite func(r *resolver, args []*expr, in context) *expr
	// check finds a fault in a literal argument, and returns that argument's index.
	check func(r *resolver, e *expr) (int, error)

	nodes   func(c *compiler, e *expr) nodesFunc
	number  func(c *compiler, e *expr) numberFunc
	text    func(c *compiler, e *expr) textFunc
	boolean func(c *compiler, e *expr) booleanFunc

	namePart func(*xmlscan.Name) string
}

type takes uint8

const (
	takesAnything takes = iota
	takesSequence       // nodes or computed values
	takesNodes
)

const many = math.MaxInt

func (f *function) kind() kind {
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

func (f *function) arity() string {
	switch {
	case f.most == many:
		return fmt.Sprintf("at least %d arguments", f.least)
	case f.least != f.most:
		return fmt.Sprintf("%d to %d arguments", f.least, f.most)
	case f.least == 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", f.least)
}

func functions() map[string]*function {
	all := map[string]*function{
		"position": {rewrite: func(r *resolver, _ []*expr, in context) *expr { return r.position(in) }},
		"last":     {rewrite: func(r *resolver, _ []*expr, in context) *expr { return r.size(in) }},
		"current":  {rewrite: func(_ *resolver, _ []*expr, in context) *expr { return in.scope.node }},
		"id":       {least: 1, most: 1, rewrite: idOf},
		"lang":     {least: 1, most: 1, rewrite: langOf},
		"coalesce": {least: 2, most: many, rewrite: coalesceOf},

		"name":          {most: 1, takes: takesNodes, text: nameOf, namePart: func(n *xmlscan.Name) string { return n.Raw }},
		"local-name":    {most: 1, takes: takesNodes, text: nameOf, namePart: func(n *xmlscan.Name) string { return n.Local }},
		"namespace-uri": {most: 1, takes: takesNodes, text: nameOf, namePart: func(n *xmlscan.Name) string { return n.URI }},
		"generate-id":   {most: 1, takes: takesNodes, text: generateID},
		"raw":           {most: 1, takes: takesSequence, text: raw},
		"serialize":     {most: 1, takes: takesNodes, text: serialize},
		"source-line":   {most: 1, takes: takesNodes, number: sourceLine},
		"source-offset": {most: 1, takes: takesNodes, number: sourceOffset},
		"source-file":   {text: sourceFile},

		"true":    {boolean: always(true)},
		"false":   {boolean: always(false)},
		"boolean": {least: 1, most: 1, boolean: truth(true)},
		"not":     {least: 1, most: 1, boolean: truth(false)},
		"exists":  {least: 1, most: 1, boolean: presence(true)},
		"empty":   {least: 1, most: 1, boolean: presence(false)},

		"count":           {least: 1, most: 1, takes: takesSequence, number: count},
		"sum":             {least: 1, most: 1, takes: takesSequence, number: sum},
		"avg":             {least: 1, most: 1, takes: takesSequence, number: average},
		"min":             {least: 1, most: 1, takes: takesSequence, number: extremeNumber(least), text: extreme(least)},
		"max":             {least: 1, most: 1, takes: takesSequence, number: extremeNumber(greatest), text: extreme(greatest)},
		"string-join":     {least: 1, most: 2, text: stringJoin},
		"distinct-values": {least: 1, most: 1, nodes: distinctValues},

		"number":        {most: 1, number: number},
		"abs":           {least: 1, most: 1, number: unary(decimal.Number.Abs)},
		"floor":         {least: 1, most: 1, number: unary(decimal.Number.Floor)},
		"ceiling":       {least: 1, most: 1, number: unary(decimal.Number.Ceiling)},
		"round":         {least: 1, most: 2, number: round},
		"parse-number":  {least: 2, most: 3, number: parseNumber, check: checkMarks},
		"format-number": {least: 2, most: 2, text: formatNumber, check: checkPicture},

		"string":           {most: 1, text: asString},
		"concat":           {least: 2, most: many, text: concat},
		"string-length":    {most: 1, number: stringLength},
		"normalize-space":  {most: 1, text: transform(textfn.AppendNormalized)},
		"upper-case":       {least: 1, most: 1, text: transform(textfn.AppendUpper)},
		"lower-case":       {least: 1, most: 1, text: transform(textfn.AppendLower)},
		"contains":         {least: 2, most: 2, boolean: relation(bytes.Contains)},
		"starts-with":      {least: 2, most: 2, boolean: relation(bytes.HasPrefix)},
		"ends-with":        {least: 2, most: 2, boolean: relation(bytes.HasSuffix)},
		"substring":        {least: 2, most: 3, text: substring},
		"substring-before": {least: 2, most: 2, text: cut(true)},
		"substring-after":  {least: 2, most: 2, text: cut(false)},
		"translate":        {least: 3, most: 3, text: translate},
		"matches":          {least: 2, most: 3, boolean: matches, check: checkMatches},
		"replace":          {least: 3, most: 4, text: replace, check: checkReplace},
		"tokenize":         {least: 1, most: 3, nodes: tokenize, check: checkTokenize},
		"convert-date":     {least: 3, most: 4, text: convertDate, check: checkDates},
		"lookup":           {least: 2, most: 2, text: lookup, check: checkLookup},
	}
	for name, f := range all {
		f.name = name
	}
	return all
}

func always(result bool) func(*compiler, *expr) booleanFunc {
	return func(*compiler, *expr) booleanFunc { return func(*machine, node) bool { return result } }
}

func is(want bool, holds booleanFunc) booleanFunc {
	if want {
		return holds
	}
	return func(m *machine, at node) bool { return !holds(m, at) }
}

func truth(want bool) func(*compiler, *expr) booleanFunc {
	return func(c *compiler, e *expr) booleanFunc { return is(want, c.boolean(e.args[0])) }
}

// presence also takes a single value, which exists unless it is missing.
func presence(want bool) func(*compiler, *expr) booleanFunc {
	return func(c *compiler, e *expr) booleanFunc {
		if e.args[0].kind == nodesKind {
			return is(want, c.exists(e.args[0]))
		}
		value := c.cell(e.args[0])
		return func(m *machine, at node) bool { return value(m, at) != nil == want }
	}
}

func compileAll[F compiled](args []*expr, mode func(*expr) F) []F {
	all := make([]F, len(args))
	for i, arg := range args {
		all[i] = mode(arg)
	}
	return all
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
