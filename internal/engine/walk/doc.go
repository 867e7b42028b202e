// Package walk runs all the loops of a program over one stitched block, in
// document order, and encodes their rows into an Outcome.
//
// Blocks may be walked in any order and at the same time, each from the State at
// its start. A walk that needs a value the stream has not reached stops, and is
// repeated later with the same result up to there. It reads blocks and frames,
// and writes only to its Walker and its Outcome.
package walk
