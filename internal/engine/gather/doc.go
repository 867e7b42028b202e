// Package gather finds the nodes of many plain paths in one pass over a record, so that
// a column need not search for its own.
//
// A slot is a short cut, never a verdict: wherever a path has several nodes, or a value
// needs trimming, it says AskAgain and the caller evaluates the path in full. A Gatherer is
// built while compiling and then shared. It reads a tape and writes only the slots.
package gather
