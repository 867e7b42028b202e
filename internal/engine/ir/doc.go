// Package ir resolves a spec's expressions into typed trees, and finds every
// fault in them. Each path is tied to places: a tree of the paths from the
// document at which some expression may arrive.
//
// An Expr does not change once it is built. Places do: compiling marks on them
// what the scanner must keep, so one Resolved serves one program. The package
// knows a function only by its Signature and a fold only by its id, and it
// never sees a document.
package ir
