// Package specialize rewrites a column's expression for the layout of one
// record: which nodes it has on the tape, whatever their values. Paths become
// fixed offsets, and what the layout decides is worked out once.
//
// A rewritten expression has the original's value for every record of that
// layout, and fails wherever the original does. Whatever is not known to be
// safe stays as it is. The package reads the record and the program, and
// changes neither.
package specialize
