package eval

import (
	"fmt"
	"strings"
)

// Quote shows a piece of the document in a message.
func Quote(text []byte) string {
	const longest = 60
	if len(text) <= longest {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprintf("%q...", strings.ToValidUTF8(string(text[:longest]), ""))
}

// OneLine shows an expression in a message.
func OneLine(expression string) string {
	const longest = 100
	text := strings.Join(strings.Fields(expression), " ")
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}
