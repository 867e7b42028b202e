package main

import (
	"strings"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// flagOf gives each option's flag, with the blank that stands for its value where a message asks for one.
var flagOf = map[fault.Option]string{
	fault.Encoding:        "--encoding",
	fault.DTD:             "--dtd FILE",
	fault.Member:          "--member NAME",
	fault.Delimiter:       "--input-delimiter",
	fault.HeaderLine:      "--header-line",
	fault.MaxMemory:       "--max-memory",
	fault.Reject:          "--rejects",
	fault.Salvage:         "--salvage",
	fault.MaxRejects:      "--max-rejects",
	fault.Map:             "-m",
	fault.Infer:           "--infer",
	fault.Update:          "--update",
	fault.Format:          "--format",
	fault.OutputDelimiter: "--delimiter",
	fault.CRLF:            "--crlf",
	fault.QuoteAll:        "--quote-all",
	fault.NoHeader:        "--no-header",
	fault.Null:            "--null",
	fault.Excel:           "--excel",
	fault.Raw:             "--raw",
	fault.Command:         "--exec",
	fault.IfExists:        "--if-exists",
	fault.Schema:          "--db-schema",
	fault.TablePrefix:     "--table-prefix",
	fault.Namespaces:      "--namespace",
	fault.Each:            "--each",
	fault.Bytes:           "--bytes",
	fault.MaxTotal:        "--max-total",
}

// inFlags is the command's wording. Every error that it prints or stores goes through it.
var inFlags fault.Wording = func(s fault.Setting) string {
	flag, _, _ := strings.Cut(flagOf[s.Option], " ")
	switch {
	case s.Asks:
		return flagOf[s.Option]
	case s.Value == "":
		return flag
	case s.Option == fault.Delimiter && s.Value == "\t":
		return flag + " tab"
	case s.Option == fault.Delimiter:
		return flag + " '" + s.Value + "'"
	}
	return flag + " " + s.Value
}
