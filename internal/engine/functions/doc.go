// Package functions declares and implements the functions that expressions may
// call. Library.table is the one place that lists them, with all that the
// other phases know of each.
//
// An implementation compiles its arguments with an eval.Compiler, and keeps its
// results in slots that it claims there. It touches no frame and no other state
// of a run, and the patterns that calls share are behind a lock.
package functions
