// Package engine evaluates the loops and expressions of a map over a stream of
// XML. It gives the rows that the whole document in memory would give, while
// holding a few blocks of it and whatever the expressions must keep.
//
// Each phase is a package, and uses only those above it in this list:
//
//	spec        what a run asks for
//	ir          expressions with their names resolved, and the places they reach
//	explain     notes on what an expression waits for and holds
//	gather      finds a record's plain paths in one pass
//	keyindex    the hash index of joins
//	eval        compiles expressions to functions, and the machine that runs those
//	join        makes joins, look-backs and group totals linear
//	functions   the functions that expressions may call
//	specialize  rewrites a column for records of one layout
//	stitch      folds the elements that span blocks
//	walk        runs the loops over one block, and builds its rows
//	resume      saves and restores a run at the start of a block
//
// This package plans a spec and schedules the blocks of a document over the
// cores. It alone starts goroutines, reads input and calls the caller back.
// Rows, errors and their order are the same for any number of jobs.
package engine
