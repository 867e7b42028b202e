package mapfile

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

func TestKeysOfSeveralFilesNameTheirOwn(t *testing.T) {
	base, err := ParseModel("base.toml", []byte("[loops.a]\neach = '/a'\ncolumns.A = '$none'\ncolumns.B = '('"))
	if err != nil {
		t.Fatal(err)
	}
	team, err := ParseModel("team.toml", []byte("B = 'b['\n[lookups.c]\nfile = 'c.csv'\nkey = 'k'\nvalue = 'v'"))
	if err != nil {
		t.Fatal(err)
	}
	base.Child("loops", "a", "columns").Put(team.Child("B"))
	base.Put(team.Child("lookups"))

	_, err = FromModel(base, func(from *mapmodel.File, _ string) ([]byte, error) {
		if from.Name != "team.toml" {
			t.Errorf("the lookup is read for %s", from.Name)
		}
		return nil, errors.New("gone")
	})
	faults, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatal(err)
	}
	var got []string
	for _, p := range faults.Problems {
		got = append(got, p.File+": "+p.Source)
	}
	want := []string{"base.toml: columns.A = '$none'", "team.toml: B = 'b['", "team.toml: file = 'c.csv'"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
