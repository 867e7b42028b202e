package engine

import (
	"fmt"
	"strings"
)

// quote shows a piece of the document in a message.
func quote(text []byte) string {
	const longest = 60
	if len(text) <= longest {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprintf("%q...", strings.ToValidUTF8(string(text[:longest]), ""))
}

// oneLine shows an expression in a message.
func oneLine(expression string) string {
	const longest = 100
	text := strings.Join(strings.Fields(expression), " ")
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}
