package mapper

import (
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/functions"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// Name returns what stands for the map in messages: its path, or the name it was given.
func (m *Map) Name() string { return m.file.Name }

// Warnings lists what is likely a mistake in the map, whatever the input. Each starts with its place.
func (m *Map) Warnings() []string { return slices.Clone(m.file.Warnings) }

// Functions lists the names of the functions that expressions may call, in order.
func Functions() []string {
	all := functions.New(&spec.Spec{}).Signatures
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return all[name].Hidden })
}
