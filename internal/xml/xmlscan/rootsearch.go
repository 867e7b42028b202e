package xmlscan

// maxPreamble is room for a header or a few stray documents, and takes a millisecond to scan.
const maxPreamble = 1 << 20

// RootSearch tells a file of the wrong kind from one that merely starts with other documents.
// A wanted root element must start within a megabyte of the first.
type RootSearch struct {
	Found bool

	first *Name
	at    Location
}

// Take looks at the next block. Once the search has failed, it returns the file's first root and its place.
func (r *RootSearch) Take(b *Block, isWanted func(root *Name) bool) (wrong *Name, at Location) {
	if r.Found {
		return nil, at
	}
	for _, root := range b.Roots {
		if r.first == nil {
			locator := b.Locator()
			r.first, r.at = b.Names[root.Name], locator.Locate(int(root.Pos))
		}
		if b.Start.Offset+int64(root.Pos) <= r.at.Offset+maxPreamble && isWanted(b.Names[root.Name]) {
			r.Found = true
			return nil, at
		}
	}
	if b.Last || b.Start.Offset+int64(len(b.Raw)) > r.at.Offset+maxPreamble {
		return r.first, r.at
	}
	return nil, at
}
