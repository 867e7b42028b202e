// Package usage holds the rules for command lines that xmlrows and xmlrows-beam share.
package usage

import (
	"fmt"
	"strings"
)

// Once holds the values so far of the options that take only one.
type Once map[string]string

// Add notes an option's value, and fails if it already has one.
func (o Once) Add(option, value string) error {
	if first, repeated := o[option]; repeated {
		return fmt.Errorf("%s is given twice, as %q and %q; it takes one value", option, first, value)
	}
	o[option] = value
	return nil
}

// Pairs reads the values of a repeatable option that each have the form KEY=VALUE.
func Pairs(option, form string, given []string) (map[string]string, error) {
	values, once := map[string]string{}, Once{}
	for _, pair := range given {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, fmt.Errorf("%s takes %s, and %q has no =", option, form, pair)
		}
		if err := once.Add(option+" "+key, value); err != nil {
			return nil, err
		}
		values[key] = value
	}
	return values, nil
}
