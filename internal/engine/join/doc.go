// Package join makes joins, look-backs and group totals take time in proportion to the document,
// where evaluating them as written takes time for every pair of records.
//
// A query is a list that outlasts the row, or the part of one that lies to one side of it, and the
// predicates on that list. Each file is one optimisation:
//
//	index.go     equalities with the row become a hash index
//	shared.go    a long list is packed, and all machines share its index
//	ranges.go    <, <=, > and >= with the row become a binary search
//	others.go    != with the row leaves holes in a group
//	among.go     = with the nodes on an axis becomes a look-up
//	nearest.go   [1], [last()] and tests for existence stop at the first match
//	totals.go    count, sum, avg, min and max add up stored subtotals
//	position.go  [$i] and [position() < $n] slice the list
//	union.go     an aggregate of a union is taken part by part
//	perkey.go    any other aggregate of a group is computed once for each key
//
// Values and faults are those of package eval alone. A node is skipped only if its predicates are known to be
// false without a fault. Wherever that is in doubt, the predicates run as written.
package join
