package functions

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/textfn"
)

// Library holds the functions of one plan, and what their calls share.
type Library struct {
	Signatures      map[string]*ir.Signature
	Implementations map[string]*eval.Implementation

	lookups map[string]map[string]string
	preparers
}

// New returns the functions for a spec.
func New(s *spec.Spec) *Library {
	l := &Library{lookups: s.Lookups}
	l.init()
	table := l.table()
	l.Signatures = make(map[string]*ir.Signature, len(table))
	l.Implementations = make(map[string]*eval.Implementation, len(table))
	for i := range table {
		f := &table[i]
		f.sig.Result = f.impl.Kind()
		l.Signatures[f.sig.Name], l.Implementations[f.sig.Name] = &f.sig, &f.impl
	}
	return l
}

type (
	sig  = ir.Signature
	impl = eval.Implementation
)

type declaration struct {
	sig  sig
	impl impl
}

// table declares every function. A function's result type follows from its implementation.
func (l *Library) table() []declaration {
	return []declaration{
		{sig{Name: "position", Rewrite: ir.RewritePosition}, impl{}},
		{sig{Name: "last", Rewrite: ir.RewriteLast}, impl{}},
		{sig{Name: "current", Rewrite: ir.RewriteCurrent}, impl{}},
		{sig{Name: "id", Least: 1, Most: 1, Rewrite: ir.RewriteID}, impl{}},
		{sig{Name: "lang", Least: 1, Most: 1, Rewrite: ir.RewriteLang}, impl{}},

		{
			sig{Name: "name", Most: 1, Takes: ir.TakesNodes, Rule: ir.NameRule, NamePart: writtenName},
			impl{Text: nameOf},
		},
		{
			sig{Name: "local-name", Most: 1, Takes: ir.TakesNodes, Rule: ir.NameRule, NamePart: localName},
			impl{Text: nameOf},
		},
		{
			sig{Name: "namespace-uri", Most: 1, Takes: ir.TakesNodes, Rule: ir.NameRule, NamePart: namespaceURI},
			impl{Text: nameOf},
		},
		{sig{Name: "generate-id", Most: 1, Takes: ir.TakesNodes}, impl{Text: generateID}},
		{sig{Name: "raw", Most: 1, Takes: ir.TakesSequence}, impl{Text: raw}},
		{sig{Name: "serialize", Most: 1, Takes: ir.TakesNodes}, impl{Text: serialize}},
		{sig{Name: "source-line", Most: 1, Takes: ir.TakesNodes}, impl{Number: sourceLine}},
		{sig{Name: "source-offset", Most: 1, Takes: ir.TakesNodes}, impl{Number: sourceOffset}},
		{sig{Name: "after", Least: 1, Most: 1, Takes: ir.TakesNodes, Rewrite: ir.RewriteAfter}, impl{}},
		{sig{Name: "cell", Least: 3, Most: 3, Takes: ir.TakesNodes, Rewrite: ir.RewriteCell}, impl{}},
		{sig{Name: "source-file"}, impl{Text: sourceFile}},

		{sig{Name: "true", Rule: ir.ConstantRule}, impl{Boolean: always}},
		{sig{Name: "false", Rule: ir.ConstantRule, Negates: true}, impl{Boolean: always}},
		{sig{Name: "boolean", Least: 1, Most: 1, Infallible: true, Rule: ir.TruthRule}, impl{Boolean: truth}},
		{
			sig{Name: "not", Least: 1, Most: 1, Infallible: true, Rule: ir.TruthRule, Negates: true},
			impl{Boolean: truth},
		},
		{sig{Name: "exists", Least: 1, Most: 1, Infallible: true, Rule: ir.ExistenceRule}, impl{Boolean: presence}},
		{
			sig{Name: "empty", Least: 1, Most: 1, Infallible: true, Rule: ir.ExistenceRule, Negates: true},
			impl{Boolean: presence},
		},
		{
			sig{
				Name: "coalesce", Least: 2, Most: ir.Many, Rewrite: ir.RewriteCoalesce, Infallible: true,
				PassesFirst: true, Rule: ir.CoalesceRule,
			},
			impl{Text: coalesceText, Boolean: coalesceBoolean},
		},

		{sig{Name: "count", Least: 1, Most: 1, Takes: ir.TakesSequence, Rule: ir.CountRule}, impl{Number: count}},
		{sig{Name: "sum", Least: 1, Most: 1, Takes: ir.TakesSequence, Rule: ir.SumRule}, impl{Number: sum}},
		{sig{Name: "avg", Least: 1, Most: 1, Takes: ir.TakesSequence, Rule: ir.SumRule}, impl{Number: average}},
		{
			sig{Name: "min", Least: 1, Most: 1, Takes: ir.TakesSequence, MayBeDate: true},
			impl{Number: extremeNumber(eval.Least), Text: extreme(eval.Least)},
		},
		{
			sig{Name: "max", Least: 1, Most: 1, Takes: ir.TakesSequence, MayBeDate: true},
			impl{Number: extremeNumber(eval.Greatest), Text: extreme(eval.Greatest)},
		},
		{sig{Name: "string-join", Least: 1, Most: 2, PassesFirst: true, Rule: ir.JoinRule}, impl{Text: stringJoin}},
		{sig{Name: "distinct-values", Least: 1, Most: 1, Rule: ir.DistinctRule}, impl{Nodes: distinctValues}},

		{sig{Name: "number", Most: 1, Infallible: true}, impl{Number: number, Cell: numberCell}},
		{sig{Name: "abs", Least: 1, Most: 1}, impl{Number: unary(decimal.Number.Abs)}},
		{sig{Name: "floor", Least: 1, Most: 1}, impl{Number: unary(decimal.Number.Floor)}},
		{sig{Name: "ceiling", Least: 1, Most: 1}, impl{Number: unary(decimal.Number.Ceiling)}},
		{sig{Name: "round", Least: 1, Most: 2}, impl{Number: round, Cell: roundCell}},
		{sig{Name: "parse-number", Least: 2, Most: 3, Check: checkMarks}, impl{Number: parseNumber}},
		{sig{Name: "format-number", Least: 2, Most: 2, Check: l.checkPicture}, impl{Text: l.formatNumber}},

		{sig{Name: "string", Most: 1, Infallible: true, PassesFirst: true}, impl{Text: asString}},
		{sig{Name: "concat", Least: 2, Most: ir.Many, Infallible: true}, impl{Text: concat}},
		{sig{Name: "string-length", Most: 1, Infallible: true}, impl{Number: stringLength}},
		{sig{Name: "normalize-space", Most: 1, Infallible: true}, impl{Text: transform(textfn.AppendNormalized)}},
		{sig{Name: "upper-case", Least: 1, Most: 1, Infallible: true}, impl{Text: transform(textfn.AppendUpper)}},
		{sig{Name: "lower-case", Least: 1, Most: 1, Infallible: true}, impl{Text: transform(textfn.AppendLower)}},
		{sig{Name: "contains", Least: 2, Most: 2, Infallible: true}, impl{Boolean: relation(bytes.Contains)}},
		{sig{Name: "starts-with", Least: 2, Most: 2, Infallible: true}, impl{Boolean: relation(bytes.HasPrefix)}},
		{sig{Name: "ends-with", Least: 2, Most: 2, Infallible: true}, impl{Boolean: relation(bytes.HasSuffix)}},
		{sig{Name: "substring", Least: 2, Most: 3}, impl{Text: substring}},
		{sig{Name: "substring-before", Least: 2, Most: 2, Infallible: true}, impl{Text: cut(true)}},
		{sig{Name: "substring-after", Least: 2, Most: 2, Infallible: true}, impl{Text: cut(false)}},
		{sig{Name: "translate", Least: 3, Most: 3, Infallible: true}, impl{Text: l.translate}},
		{sig{Name: "matches", Least: 2, Most: 3, Check: l.checkMatches}, impl{Boolean: l.matches}},
		{sig{Name: "replace", Least: 3, Most: 4, Check: l.checkReplace}, impl{Text: l.replace}},
		{sig{Name: "tokenize", Least: 1, Most: 3, Check: l.checkTokenize}, impl{Nodes: l.tokenize}},
		{sig{Name: "convert-date", Least: 3, Most: 4, Check: l.checkDates}, impl{Text: l.convertDate}},
		{sig{Name: "lookup", Least: 2, Most: 2, Check: l.checkLookup}, impl{Text: l.lookup}},
		{sig{Name: "parse-xml", Least: 1, Most: 1, Rewrite: ir.RewriteParseXML}, impl{}},
		{sig{Name: "base64-decode", Least: 1, Most: 2, Check: checkBase64}, impl{Text: base64Decode}},
		{sig{Name: "sha256", Least: 1, Most: 1, Rewrite: ir.RewriteSHA256}, impl{Text: sha256OfText}},

		{sig{Name: "embedded-documents", Hidden: true}, impl{Nodes: parseXML}},
		{sig{Name: "root-of", Hidden: true}, impl{Nodes: rootOf}},
		{sig{Name: "sha256-of-base64", Hidden: true}, impl{Text: sha256OfBase64}},
		{sig{Name: "range", Hidden: true}, impl{Nodes: numberRange}},
		{sig{Name: "is-id", Hidden: true}, impl{Boolean: isID}},
		{sig{Name: "with-value-in", Hidden: true}, impl{Nodes: withValueIn}},
		{sig{Name: ir.CellAt, Hidden: true}, impl{Nodes: cellAt}},
		{sig{Name: "excerpt", Hidden: true}, impl{Text: excerpt}},
	}
}
