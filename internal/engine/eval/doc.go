// Package eval compiles resolved expressions into Go functions, and defines what
// they run on: the nodes of a block, the frames of elements that span blocks,
// and the Machine that holds one goroutine's working storage.
//
// A Program does not change, so goroutines share it; a Machine belongs to one.
// A function's result is valid until that function is called again. Evaluating
// never blocks: the machine stops at a fault, or at a value that the stream has
// not reached. The package reads frames, which only package stitch and package
// resume write.
package eval
