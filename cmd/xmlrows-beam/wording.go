package main

import "github.com/xmlrows/xmlrows/internal/fault"

var flagOf = map[fault.Option]string{
	fault.Encoding: "--encoding",
	fault.DTD:      "--dtd",
	fault.Format:   "--format",
	fault.Null:     "--null",
}

// inFlags words errors and rejects. It owns up to the options that this program lacks.
var inFlags fault.Wording = func(s fault.Setting) string {
	flag, exists := flagOf[s.Option]
	switch {
	case !exists:
		return "the option " + string(s.Option) + " (only in xmlrows)"
	case s.Value != "":
		return flag + " " + s.Value
	case s.Asks && s.Option == fault.DTD:
		return flag + " FILE"
	}
	return flag
}
