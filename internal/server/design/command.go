package design

import (
	"context"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/xmlrows/xmlrows/internal/text/lazy"
)

// Conversion is a run of the whole file, for the command to spell.
type Conversion struct {
	Map, Output, Rejects string // paths
	Format               string
	IsFolder             bool // the output is
}

type commandReply struct {
	Command string `json:"command"`
}

// command is for the folder in which the designer was started.
func (s *Server) command(_ context.Context, r runRequest) (commandReply, error) {
	if err := s.checkName(r.Name); err != nil {
		return commandReply{}, err
	}
	m, err := s.compile(r.Text)
	if err != nil {
		return commandReply{}, err
	}
	name := stem(r.Name)
	out, err := outputFor(m, r.Format, name+"-rows")
	if err != nil {
		return commandReply{}, err
	}
	words := s.config.ConvertWords(Conversion{
		Map: s.pathOf(r.Name), Output: asOperand(out.Path), Rejects: asOperand(name + "-" + rejectsName),
		Format: r.Format, IsFolder: out.IsFolder(),
	})
	for _, path := range s.current().paths {
		words = append(words, asOperand(path))
	}
	return commandReply{commandLine(runtime.GOOS, words...)}, nil
}

func (s *Server) pathOf(name string) string { return asOperand(filepath.Join(s.config.Folder, name)) }

// asOperand keeps a path from being taken for an option.
func asOperand(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

var (
	plainWord = lazy.Regexp(`^(--[a-z-]+=?|-[a-z]$|[A-Za-z0-9_./])[A-Za-z0-9_./:-]*$`)
	// PowerShell also ends a string at a typographic quote.
	powerShellQuote = lazy.Regexp("['‘’‚‛]")
)

// commandLine quotes for a POSIX shell or, on Windows, for PowerShell.
func commandLine(system string, words ...string) string {
	line := "xmlrows"
	for _, word := range words {
		switch {
		case plainWord().MatchString(word):
		case system == "windows":
			word = "'" + powerShellQuote().ReplaceAllString(word, "$0$0") + "'"
		default:
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		line += " " + word
	}
	return line
}
