// Package spec declares what a run asks of a document: loops, stashes, checks
// and columns, with their expressions as text. It is plain data, which must not
// change once it is compiled, and it uses no other part of the engine.
package spec
