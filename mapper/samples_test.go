package mapper_test

import (
	"path/filepath"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/maps"
)

func TestBuiltInMapsGiveTheirExpectedRows(t *testing.T) {
	for _, name := range maps.Names() {
		for _, outcome := range mapper.CheckSamples(t.Context(), filepath.Join("../maps", name+".toml"), false) {
			if outcome.Err != nil {
				t.Errorf("%s:\n%v", outcome.Path, outcome.Err)
			}
		}
	}
}
