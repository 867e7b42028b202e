package walk

// MissingWatcher is an encoder that counts each row's missing values itself. A cell does not show them
// all, since a default may have taken the place of one.
type MissingWatcher interface {
	// WatchMissing gets a function that, during AppendRow, lists the row's missing columns in two parts.
	WatchMissing(columns func() [2][]int32)
}

func (r *rowBuilder) missingColumns() [2][]int32 {
	if r.specialized == nil {
		return [2][]int32{r.missing}
	}
	return [2][]int32{r.missing, r.specialized.missing}
}
