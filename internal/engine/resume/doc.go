// Package resume saves the state of a run at the start of a block as hints, and
// restores a run from them. Hints hold offsets and counts; kept nodes are read
// again from the document.
//
// Hints only save time. Those of another version or program are ignored, and a
// run that needs something they lack starts again from the document's start.
// The package sets up a stitcher's frames and a walk's state before a run begins.
package resume
