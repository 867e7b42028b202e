package input

import (
	"iter"
	"slices"
)

// A Selection is some of a file's documents.
type Selection struct {
	Numbers []int // ascending, from 0
	// Broken means that the file ends in an error, which is wanted even if no document is.
	Broken bool
}

// Select returns the same file with only those documents. It shares what f records, so only f is closed.
func (f File) Select(s Selection) File {
	f.selection = &s
	return f
}

func (f File) selectedDocuments(o Options) iter.Seq2[Document, error] {
	s := f.selection
	f.selection = nil
	return func(yield func(Document, error) bool) {
		if len(s.Numbers) == 0 && !s.Broken {
			return
		}
		number := 0
		for d, err := range f.Documents(o) {
			_, wanted := slices.BinarySearch(s.Numbers, number)
			if number++; (wanted || err != nil) && !yield(d, err) {
				return
			}
		}
	}
}
