package output

// Limit describes the values of one column that an output cannot hold. The engine checks it as it builds
// each row and makes such a value a bad record, so an Encoder and its table never see one.
type Limit struct {
	Column int
	// SafeLength spares most calls: a cell of at most so many bytes always fits. Missing and empty ones do too.
	SafeLength int
	// Misfit returns "" for a valid cell that fits. Otherwise it says why not and what to do, in words that
	// follow the value in a message: "has 40000 characters, and ...". Goroutines call it at once.
	Misfit func(cell []byte) string
}

// LimitedEncoder is an Encoder for an output that cannot hold every value.
type LimitedEncoder interface {
	Limits() []Limit
}

// LimitsOf returns the limits of an encoder, if it has any.
func LimitsOf(e Encoder) []Limit {
	if limited, ok := e.(LimitedEncoder); ok {
		return limited.Limits()
	}
	return nil
}

// LimitedPacker is a Packer for an output with limits.
type LimitedPacker struct {
	Packer
	Of []Limit
}

// Limits implements LimitedEncoder.
func (p LimitedPacker) Limits() []Limit { return p.Of }
