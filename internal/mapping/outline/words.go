package outline

import (
	"slices"
	"strings"
	"unicode"
)

// The ordinary words by which documents say what an element or attribute is for.
// They only propose a pivot: the counts decide (evidence.go).

// A rank says how surely an attribute or child names the element that has it.
type rank int8

const (
	noLabel   rank = iota
	qualifier      // such as type or id, which is as often data
	keyLabel
	nameLabel
)

func endsIn(local string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return len(local) >= len(word) && strings.EqualFold(local[len(local)-len(word):], word)
	})
}

func isAmong(local string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(local, word) })
}

func mentions(local string, words ...string) bool {
	local = strings.ToLower(local)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(local, word) })
}

func rankOf(local string) rank {
	switch {
	case isAmong(local, "name"):
		return nameLabel + 1
	case endsIn(local, "name"):
		return nameLabel
	case endsIn(local, "key") || isAmong(local, "k", "n", "label"):
		return keyLabel
	case endsIn(local, "id", "type", "code") || isAmong(local, "tag", "kind", "column", "field", "property"):
		return qualifier
	}
	return noLabel
}

func isKeyWord(local string) bool { return isAmong(local, "key", "k", "name") }
func isRowWord(local string) bool { return endsIn(local, "row") || isAmong(local, "tr", "r", "record") }

func isCellWord(local string) bool {
	return endsIn(local, "cell") || isAmong(local, "td", "th", "c", "col", "column", "field", "entry", "value", "v")
}

// IsValueWord reports whether an attribute or child is named as the value of the element that has it.
func IsValueWord(local string) bool {
	return mentions(local, "value") || isAmong(local, "v", "val", "text", "content", "data")
}

// isPairWord is for an element that is, by its own name, one field of a record.
func isPairWord(local string) bool {
	return endsIn(local, "field", "data", "property", "attribute", "attr", "param", "parameter", "column", "col")
}

// isTypeWord is for an element that holds no value if it is empty, whereas <true/> is one.
func isTypeWord(local string) bool {
	return isAmong(local, "string", "str", "array", "list", "dict", "map", "object", "null", "nil")
}

func isIndexWord(local string) bool { return isAmong(local, "index") }

// isPlaceWord is for an attribute that may give a cell's place, counted in some unknown way.
func isPlaceWord(local string) bool {
	return isAmong(local, "i", "c", "r", "x", "n", "no", "nr", "num", "number", "idx", "pos", "position", "ref") ||
		isAmong(local, "col", "column", "colnum", "colname", "colindex", "columnindex")
}

// isFieldWord is for an element whose text may be the name of a column.
func isFieldWord(local string) bool {
	return isAmong(local, "col", "column", "field", "header", "heading", "colname", "columnname", "fieldname")
}

// likelyIndex returns the attribute by which an element that is called a cell may skip places in a later file.
// A sheet has it only where a cell is blank, so a full one does not show it.
func likelyIndex(local string) Name {
	switch local {
	case "Cell":
		return Name{Local: "Index"}
	case "cell":
		return Name{Local: "index"}
	}
	return Name{}
}

// A style is how a text is written.
type style struct{ isCapitalized, hasLower, hasDigit, hasAt bool }

func styleOf(text string) style {
	return style{
		isCapitalized: strings.IndexFunc(text, unicode.IsUpper) == 0,
		hasLower:      strings.ContainsFunc(text, unicode.IsLower),
		hasDigit:      strings.ContainsFunc(text, unicode.IsDigit),
		hasAt:         strings.Contains(text, "@"),
	}
}

// isSpanWord is for an attribute that makes a cell take several places.
func isSpanWord(local string) bool { return mentions(local, "span", "merge", "repeat", "namest") }

// looksLikeName tells a name from a number, a date or a code that starts like one.
func looksLikeName(text string) bool {
	letters, digits := 0, 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
		} else if unicode.IsDigit(r) {
			digits++
		}
	}
	return letters > 0 && digits <= max(4, letters)
}
