package mapfile

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

const schemaPath = "../../../docs/map.schema.json"

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestSchemaAndManualHaveTheLoadersKeys(t *testing.T) {
	type object struct {
		Properties map[string]struct{ AnyOf []struct{ Enum []string } }
	}
	var schema struct {
		object
		Definitions map[string]object
	}
	if err := json.Unmarshal([]byte(readText(t, schemaPath)), &schema); err != nil {
		t.Fatal(err)
	}
	schema.Definitions["top"] = schema.object
	manual := readText(t, "../../../docs/maps.md")
	for name, keys := range map[string][]string{
		"top": topKeys, "loop": loopKeys, "column": columnKeys, "groupUse": groupUseKeys, "lookup": lookupKeys,
	} {
		got, want := slices.Sorted(maps.Keys(schema.Definitions[name].Properties)), slices.Sorted(slices.Values(keys))
		if !slices.Equal(got, want) {
			t.Errorf("%s: the schema has %v and the loader %v", name, got, want)
		}
		for _, key := range keys {
			if !regexp.MustCompile("(?m)(`|^\\[?)" + key + `\b`).MatchString(manual) {
				t.Errorf("docs/maps.md does not describe %s", key)
			}
		}
	}
	if got := schema.Definitions["column"].Properties["type"].AnyOf[0].Enum; !slices.Equal(got, xsd.Names()) {
		t.Errorf("the schema has types %v and the loader %v", got, xsd.Names())
	}
}

func TestSchemaAgreesWithTheLoader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	valid := map[string]bool{everyKey: true, oneTable: true, "": false}
	for _, block := range regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(readText(t, "../../../docs/maps.md"), -1) {
		valid[block[1]] = true
	}
	for _, line := range []string{
		"other = 1", "trim = 'no'", "priority = 1.5", "description = 1", "stash = 'a'", "params.a = []", "namespaces.p = 1", "assert.a = true",
		"lookups.a = {}", "lookups.a.file = 'c.csv'", "lookups.a = { values = {}, key = 'k' }", "lookups.a.values.k = {}",
		"loops.b = {}", "loops.b = { each = ' ' }", "loops.b = { each = 'b', columns = {} }", "loops.b = { each = 'b', optional = 1 }",
		"loops.b = { each = 'b', columns.c = {} }", "loops.b = { each = 'b', columns.c = { value = 'c', type = 'float' } }",
	} {
		valid[line+"\n"+oneTable] = false
	}
	for name, want := range map[string]bool{
		"decimal(18,2)": true, "decimal(38, 38)": true, "decimal(9)": true,
		"decimal(0,0)": false, "decimal(39,2)": false, "decimal()": false, "integer(9)": false,
	} {
		valid["loops.b = { each = 'b', columns.c = { value = 'c', type = '"+name+"' } }\n"] = want
	}
	for text, want := range valid {
		values := map[string]any{}
		if _, err := toml.Decode(text, &values); err != nil {
			t.Fatal(err)
		}
		_, loadErr := load(text)
		if schemaErr := schema.Validate(values); (schemaErr == nil) != want || (loadErr == nil) != want {
			t.Errorf("%s\nwant valid = %t\nschema: %v\nloader: %v", text, want, schemaErr, loadErr)
		}
	}
}
