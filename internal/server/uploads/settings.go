package uploads

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/mapper"
)

// databaseFormat is the only format of a service that has a database.
const databaseFormat = "database"

// settings is what a user chooses for a job. The names in JSON are also those in a query.
type settings struct {
	Map        string   `json:"map,omitempty"` // "" to detect it
	Format     string   `json:"format"`
	Set        []string `json:"set,omitempty"` // NAME=VALUE, for the map's parameters
	Infer      bool     `json:"infer,omitempty"`
	Encoding   string   `json:"encoding,omitempty"`
	Member     string   `json:"member,omitempty"`
	Delimiter  string   `json:"delimiter,omitempty"`
	HeaderLine int      `json:"header_line,omitempty"`
	Salvage    bool     `json:"salvage,omitempty"`
}

// maxQuery keeps the history's rows small. It leaves room for a long file name and dozens of parameters.
const maxQuery = 8 << 10

// queryOf refuses what URL.Query would drop without a word, such as a pair with a semicolon.
func queryOf(r *http.Request) (url.Values, error) {
	if len(r.URL.RawQuery) > maxQuery {
		return nil, badRequestf("the query is longer than %d bytes", maxQuery)
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, badRequestf("the query is not percent-encoded: %v", err)
	}
	return query, nil
}

// apply changes the settings that a query has. An empty value brings back the default.
func (o *settings) apply(query url.Values) error {
	for key, values := range query {
		if key == "set" {
			o.Set = slices.DeleteFunc(values, func(pair string) bool { return pair == "" })
		} else if len(values) > 1 {
			return badRequestf("%q is given more than once", key)
		} else if err := o.change(key, values[0]); err != nil {
			return err
		}
	}
	return nil
}

func (o *settings) change(key, value string) (err error) {
	switch key {
	case "map":
		o.Map = value
	case "format":
		o.Format = value
	case "encoding":
		o.Encoding = value
	case "member":
		o.Member = value
	case "delimiter":
		o.Delimiter = value
	case "header_line":
		o.HeaderLine, err = strconv.Atoi(cmp.Or(value, "0"))
	case "infer":
		o.Infer, err = strconv.ParseBool(cmp.Or(value, "false"))
	case "salvage":
		o.Salvage, err = strconv.ParseBool(cmp.Or(value, "false"))
	default:
		known := strings.Fields("name map format set encoding member delimiter header_line infer salvage")
		return badRequestf("there is no option %q%s", key, suggest.Hint(key, known))
	}
	if err != nil {
		return badRequestf("%q is no value for %q", value, key)
	}
	return nil
}

func (s *Service) formats() []string {
	if s.config.Database != nil {
		return []string{databaseFormat}
	}
	return []string{"csv", "xlsx", "parquet", "jsonl", "tsv"}
}

// settle gives a job the settings of a query, and refuses those that no file could be converted with.
func (s *Service) settle(j *job, query url.Values) error {
	if err := j.apply(query); err != nil {
		return err
	}
	j.Format = cmp.Or(j.Format, s.formats()[0])
	switch {
	case !slices.Contains(s.formats(), j.Format):
		return badRequestf("there is no format %q here; choose from %s", j.Format, strings.Join(s.formats(), ", "))
	case j.Infer && j.Map != "":
		return badRequestf("choose a map or have one inferred, not both")
	case j.Infer && s.config.Database != nil:
		return badRequestf("rows go to a database here, so a map cannot be inferred")
	case j.Delimiter != "tab" && utf8.RuneCountInString(j.Delimiter) > 1:
		return badRequestf(`the delimiter is one character, or "tab"`)
	case slices.ContainsFunc(j.Set, func(pair string) bool { return strings.Index(pair, "=") < 1 }):
		return badRequestf("a parameter is written NAME=VALUE")
	}
	if err := j.readOptions().Validate(); err != nil {
		return badRequestf("%s", forUsers.Error(err))
	}
	if j.Map == "" {
		return nil
	}
	_, err := s.findMap(j.Map)
	return err
}

func (s *Service) findMap(name string) (mapper.ReadyMap, error) {
	ready, err := s.config.Catalog.Find(name)
	if err == nil {
		return ready, nil
	}
	names := make([]string, len(s.maps))
	for i, m := range s.maps {
		names[i] = m.Name
	}
	return ready, badRequestf("this service has no map named %q%s", name, suggest.Hint(name, names))
}

func (o *settings) readOptions() mapper.ReadOptions {
	read := mapper.ReadOptions{Encoding: o.Encoding, Member: o.Member, HeaderLine: o.HeaderLine, Salvage: o.Salvage}
	if o.Delimiter == "tab" {
		read.Delimiter = '\t'
	} else if o.Delimiter != "" {
		read.Delimiter, _ = utf8.DecodeRuneInString(o.Delimiter)
	}
	return read
}

func (o *settings) params() map[string]string {
	params := map[string]string{}
	for _, pair := range o.Set {
		name, value, _ := strings.Cut(pair, "=")
		params[name] = value
	}
	return params
}
