package main

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// wildcards are the characters at which a pattern stops being a plain path.
const wildcards = `*?[\`

// fixedStart returns what every match of a pattern starts with.
func fixedStart(pattern string) string {
	if at := strings.IndexAny(pattern, wildcards); at >= 0 {
		return pattern[:at]
	}
	return pattern
}

// fixedFolder returns the folder that holds every match of a pattern, with its last slash.
func fixedFolder(pattern string) string {
	return pattern[:strings.LastIndex(fixedStart(pattern), "/")+1]
}

var (
	patternToken = regexp.MustCompile(`(?s)\*\*/?|\[[!^]?(?:\\.|[^\\])(?:\\.|[^\\\]])*\]|\\.|.`)
	classToken   = regexp.MustCompile(`(?s)\\.|.`)
)

// compilePattern gives patterns one meaning everywhere. Each of Beam's file systems has its own.
func compilePattern(pattern string) (*regexp.Regexp, error) {
	expr := patternToken.ReplaceAllStringFunc(pattern, func(token string) string {
		switch {
		case token == "**/":
			return `(?:.*/)?`
		case token == "**":
			return `.*`
		case token == "*":
			return `[^/]*`
		case token == "?":
			return `[^/]`
		case token[0] == '[' && len(token) > 1:
			return translateClass(token[1 : len(token)-1])
		}
		return literal(token)
	})
	compiled, err := regexp.Compile(`(?s)^` + expr + `$`)
	if err != nil {
		return nil, fmt.Errorf("a range in [...] is not valid: %w", err)
	}
	return compiled, nil
}

func translateClass(members string) string {
	start := "["
	if members[0] == '!' || members[0] == '^' {
		start, members = "[^/", members[1:]
	}
	if rest, ok := strings.CutPrefix(members, "-"); ok {
		members = `\-` + rest
	}
	return start + classToken.ReplaceAllStringFunc(members, func(token string) string {
		if token == "-" {
			return token
		}
		return literal(token)
	}) + "]"
}

// literal returns the regular expression for one character, which may follow a backslash.
func literal(token string) string {
	characters := []rune(token)
	return fmt.Sprintf(`\x{%x}`, characters[len(characters)-1])
}

// glob lists the paths that match a pattern. Like a shell, it takes a pattern
// that matches nothing for the name of one file.
func glob(ctx context.Context, pattern string) ([]string, error) {
	folder := fixedFolder(pattern)
	wanted, err := compilePattern(pattern[len(folder):])
	if err != nil {
		return nil, err
	}
	var paths []string
	switch {
	case isRemote(pattern):
		paths, err = listObjects(ctx, fixedStart(pattern))
	case strings.Contains(pattern, "**"):
		paths, err = listTree(folder)
	default:
		return filepath.Glob(strings.ReplaceAll(pattern, "[!", "[^"))
	}
	isName := slices.Contains(paths, pattern)
	paths = slices.DeleteFunc(paths, func(path string) bool { return !wanted.MatchString(path[len(folder):]) })
	if len(paths) == 0 && isName {
		return []string{pattern}, err
	}
	return paths, err
}

// listTree lists the files below a local folder, except for hidden ones, which may be unfinished.
func listTree(folder string) (paths []string, _ error) {
	root := folder + "."
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		isHidden := strings.HasPrefix(entry.Name(), ".")
		if isHidden && entry.IsDir() {
			return fs.SkipDir
		}
		name, err := filepath.Rel(root, path)
		if !isHidden {
			paths = append(paths, folder+filepath.ToSlash(name))
		}
		return err
	})
	return paths, err
}
