package main

import "github.com/xmlrows/xmlrows/internal/mapfile"

// chooseMap returns the map that a run uses, given the value of -m.
func chooseMap(name string) (*mapfile.Map, error) {
	if name == "" {
		return nil, usagef("a map is needed; give one with -m MAP.toml")
	}
	m, err := mapfile.Load(name)
	return m, asUsage(err)
}
