package engine

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/textfn"
)

// library holds the functions of one plan, and what their calls share.
type library struct {
	signatures      map[string]*signature
	implementations map[string]*implementation

	lookups map[string]map[string]string
	preparers
}

// newLibrary returns the functions for a spec.
func newLibrary(s *Spec) *library {
	l := &library{lookups: s.Lookups}
	l.preparers.init()
	table := l.table()
	l.signatures = make(map[string]*signature, len(table))
	l.implementations = make(map[string]*implementation, len(table))
	for i := range table {
		f := &table[i]
		f.sig.result = f.impl.kind()
		l.signatures[f.sig.name], l.implementations[f.sig.name] = &f.sig, &f.impl
	}
	return l
}

type (
	sig  = signature
	impl = implementation
)

type declaration struct {
	sig  sig
	impl impl
}

// table declares every function. A function's result type follows from its implementation.
func (l *library) table() []declaration {
	return []declaration{
		{sig{name: "position", rewrite: positionOf}, impl{}},
		{sig{name: "last", rewrite: lastOf}, impl{}},
		{sig{name: "current", rewrite: currentOf}, impl{}},
		{sig{name: "id", least: 1, most: 1, rewrite: idOf}, impl{}},
		{sig{name: "lang", least: 1, most: 1, rewrite: langOf}, impl{}},

		{sig{name: "name", most: 1, takes: takesNodes, rule: nameRule, namePart: writtenName}, impl{text: nameOf}},
		{
			sig{name: "local-name", most: 1, takes: takesNodes, rule: nameRule, namePart: localName},
			impl{text: nameOf},
		},
		{
			sig{name: "namespace-uri", most: 1, takes: takesNodes, rule: nameRule, namePart: namespaceURI},
			impl{text: nameOf},
		},
		{sig{name: "generate-id", most: 1, takes: takesNodes}, impl{text: generateID}},
		{sig{name: "raw", most: 1, takes: takesSequence}, impl{text: raw}},
		{sig{name: "serialize", most: 1, takes: takesNodes}, impl{text: serialize}},
		{sig{name: "source-line", most: 1, takes: takesNodes}, impl{number: sourceLine}},
		{sig{name: "source-offset", most: 1, takes: takesNodes}, impl{number: sourceOffset}},
		{sig{name: "source-file"}, impl{text: sourceFile}},

		{sig{name: "true", rule: constantRule}, impl{boolean: always}},
		{sig{name: "false", rule: constantRule, negates: true}, impl{boolean: always}},
		{sig{name: "boolean", least: 1, most: 1, infallible: true, rule: truthRule}, impl{boolean: truth}},
		{
			sig{name: "not", least: 1, most: 1, infallible: true, rule: truthRule, negates: true},
			impl{boolean: truth},
		},
		{sig{name: "exists", least: 1, most: 1, infallible: true, rule: existenceRule}, impl{boolean: presence}},
		{
			sig{name: "empty", least: 1, most: 1, infallible: true, rule: existenceRule, negates: true},
			impl{boolean: presence},
		},
		{
			sig{name: "coalesce", least: 2, most: many, rewrite: coalesceOf, infallible: true, passesFirst: true, rule: coalesceRule},
			impl{text: coalesceText, boolean: coalesceBoolean},
		},

		{sig{name: "count", least: 1, most: 1, takes: takesSequence, rule: countRule}, impl{number: count}},
		{sig{name: "sum", least: 1, most: 1, takes: takesSequence, rule: sumRule}, impl{number: sum}},
		{sig{name: "avg", least: 1, most: 1, takes: takesSequence, rule: sumRule}, impl{number: average}},
		{
			sig{name: "min", least: 1, most: 1, takes: takesSequence, mayBeDate: true},
			impl{number: extremeNumber(least), text: extreme(least)},
		},
		{
			sig{name: "max", least: 1, most: 1, takes: takesSequence, mayBeDate: true},
			impl{number: extremeNumber(greatest), text: extreme(greatest)},
		},
		{sig{name: "string-join", least: 1, most: 2, passesFirst: true, rule: joinRule}, impl{text: stringJoin}},
		{sig{name: "distinct-values", least: 1, most: 1, rule: distinctRule}, impl{nodes: distinctValues}},

		{sig{name: "number", most: 1, infallible: true}, impl{number: number, cell: numberCell}},
		{sig{name: "abs", least: 1, most: 1}, impl{number: unary(decimal.Number.Abs)}},
		{sig{name: "floor", least: 1, most: 1}, impl{number: unary(decimal.Number.Floor)}},
		{sig{name: "ceiling", least: 1, most: 1}, impl{number: unary(decimal.Number.Ceiling)}},
		{sig{name: "round", least: 1, most: 2}, impl{number: round}},
		{sig{name: "parse-number", least: 2, most: 3, check: checkMarks}, impl{number: parseNumber}},
		{sig{name: "format-number", least: 2, most: 2, check: l.checkPicture}, impl{text: l.formatNumber}},

		{sig{name: "string", most: 1, infallible: true, passesFirst: true}, impl{text: asString}},
		{sig{name: "concat", least: 2, most: many, infallible: true}, impl{text: concat}},
		{sig{name: "string-length", most: 1, infallible: true}, impl{number: stringLength}},
		{sig{name: "normalize-space", most: 1, infallible: true}, impl{text: transform(textfn.AppendNormalized)}},
		{sig{name: "upper-case", least: 1, most: 1, infallible: true}, impl{text: transform(textfn.AppendUpper)}},
		{sig{name: "lower-case", least: 1, most: 1, infallible: true}, impl{text: transform(textfn.AppendLower)}},
		{sig{name: "contains", least: 2, most: 2, infallible: true}, impl{boolean: relation(bytes.Contains)}},
		{sig{name: "starts-with", least: 2, most: 2, infallible: true}, impl{boolean: relation(bytes.HasPrefix)}},
		{sig{name: "ends-with", least: 2, most: 2, infallible: true}, impl{boolean: relation(bytes.HasSuffix)}},
		{sig{name: "substring", least: 2, most: 3}, impl{text: substring}},
		{sig{name: "substring-before", least: 2, most: 2, infallible: true}, impl{text: cut(true)}},
		{sig{name: "substring-after", least: 2, most: 2, infallible: true}, impl{text: cut(false)}},
		{sig{name: "translate", least: 3, most: 3, infallible: true}, impl{text: l.translate}},
		{sig{name: "matches", least: 2, most: 3, check: l.checkMatches}, impl{boolean: l.matches}},
		{sig{name: "replace", least: 3, most: 4, check: l.checkReplace}, impl{text: l.replace}},
		{sig{name: "tokenize", least: 1, most: 3, check: l.checkTokenize}, impl{nodes: l.tokenize}},
		{sig{name: "convert-date", least: 3, most: 4, check: l.checkDates}, impl{text: l.convertDate}},
		{sig{name: "lookup", least: 2, most: 2, check: l.checkLookup}, impl{text: l.lookup}},

		{sig{name: "is-id", hidden: true}, impl{boolean: isID}},
		{sig{name: "with-value-in", hidden: true}, impl{nodes: withValueIn}},
		{sig{name: "excerpt", hidden: true}, impl{text: excerpt}},
	}
}
