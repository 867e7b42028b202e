// Package stitch joins the blocks of a document. It makes a frame of each element
// that spans blocks, and feeds the frame's folds as its content passes, so that
// the content itself can be dropped.
//
// Blocks must come in order, on one goroutine at a time. While a run is under way
// only this package writes to frames, and walkers see a value only once it is
// published. What the frames hold is counted against a limit.
package stitch
