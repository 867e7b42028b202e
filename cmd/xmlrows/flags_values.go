package main

import (
	"errors"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/xmlrows/xmlrows/internal/text/usage"
)

// complete gives a flag a fixed list of shell completions.
func complete(cmd *cobra.Command, flag string, directive cobra.ShellCompDirective, choices ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, directive)))
}

// pairs reads the values of a repeatable flag that each have the form KEY=VALUE.
func pairs(flag, form string, given []string) (map[string]string, error) {
	values, err := usage.Pairs(flag, form, given)
	return values, asUsage(err)
}

// refuseRepeats fails if args give a second value to an option that takes one.
// It parses them again, because the options themselves keep only their last value.
func refuseRepeats(cmd *cobra.Command, args []string) error {
	flags, once := pflag.NewFlagSet("", pflag.ContinueOnError), usage.Once{}
	flags.AddFlagSet(cmd.Flags())
	return flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		_, repeatable := flag.Value.(pflag.SliceValue)
		if repeatable || flag.Value.Type() == "bool" {
			return nil
		}
		name := "--" + flag.Name
		if flag.Shorthand != "" {
			name += " (-" + flag.Shorthand + ")"
		}
		return asUsage(once.Add(name, withoutPassword(value)))
	})
}

// A count is a flag's whole number from 0 up, and whether it was given.
type count struct {
	n     int64
	given bool
}

func (c *count) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 0 {
		return errors.New("give a whole number from 0 up")
	}
	*c = count{n, true}
	return nil
}

func (c *count) String() string { return strconv.FormatInt(c.n, 10) }
func (*count) Type() string     { return "N" }

// A byteSize is a flag's size, such as 512MB or 2GiB.
type byteSize int64

func (s *byteSize) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n == 0 || n > math.MaxInt64 {
		return errors.New("give a size such as 512MB or 2GiB")
	}
	*s = byteSize(n)
	return nil
}

func (s *byteSize) String() string { return humanize.IBytes(uint64(*s)) }
func (*byteSize) Type() string     { return "SIZE" }

// A delimiter is a flag's single character. A tab, which is hard to type, may be spelt out.
type delimiter rune

func (d *delimiter) Set(text string) error {
	if text == "tab" || text == `\t` {
		text = "\t"
	}
	if utf8.RuneCountInString(text) != 1 {
		return errors.New(`give one character, or "tab"`)
	}
	*d = delimiter([]rune(text)[0])
	return nil
}

func (d *delimiter) String() string {
	if *d == 0 {
		return ""
	}
	return string(*d)
}

func (*delimiter) Type() string { return "CHAR" }
