package uploads

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

type operation struct {
	Responses map[string]struct {
		Content map[string]struct {
			Schema struct {
				Ref string `json:"$ref"`
			}
		}
	}
}

// described has the operations of openapi.json by their patterns, and a mux that finds a request's.
var described = sync.OnceValues(func() (map[string]operation, *http.ServeMux) {
	var document struct {
		Paths map[string]map[string]operation
	}
	if err := json.Unmarshal(openAPI, &document); err != nil {
		panic(err)
	}
	operations, mux := map[string]operation{}, http.NewServeMux()
	for path, methods := range document.Paths {
		for method, o := range methods {
			pattern := strings.ToUpper(method) + " " + strings.Replace(path, "{file}", "{file...}", 1)
			operations[pattern] = o
			mux.Handle(pattern, http.NotFoundHandler())
		}
	}
	return operations, mux
})

var schemas = sync.OnceValues(func() (*jsonschema.Compiler, error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(openAPI))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	return compiler, compiler.AddResource("openapi.json", document)
})

func checkAgainstDescription(t *testing.T, response *http.Response, body []byte) {
	t.Helper()
	operations, mux := described()
	_, pattern := mux.Handler(response.Request)
	answer, isDescribed := operations[pattern].Responses[strconv.Itoa(response.StatusCode)]
	ref := answer.Content["application/json"].Schema.Ref
	if response.StatusCode >= http.StatusBadRequest {
		ref = "#/components/schemas/Error"
	} else if !isDescribed {
		t.Errorf("%q has no status %d in openapi.json", pattern, response.StatusCode)
	}
	if ref == "" {
		return
	}
	compiler, err := schemas()
	must(t, err)
	schema, err := compiler.Compile("openapi.json" + ref)
	must(t, err)
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	must(t, err)
	must(t, schema.Validate(value))
}

func TestDescriptionHasEveryRoute(t *testing.T) {
	s := newSite(t)
	operations, _ := described()
	routes := s.routes()
	routes["GET /healthz"] = nil // the guard's
	if diff := cmp.Diff(slices.Sorted(maps.Keys(routes)), slices.Sorted(maps.Keys(operations))); diff != "" {
		t.Errorf("(-routes +described):\n%s", diff)
	}
	s.expectIn(s.call(http.StatusOK, "GET /api/openapi.json", ""), `"openapi":"3.1.0"`)
	s.expectIn(s.call(http.StatusOK, "GET /api/service", ""), `{"name":"orders","description":"Orders"`)
}
