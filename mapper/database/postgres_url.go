package database

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// connectTimeout keeps a server that does not answer from holding up a watcher for good.
const connectTimeout = 30 * time.Second

// parseURL quotes no URL that could hold a password: where one is malformed, any part may be that.
func parseURL(url string) (*pgconn.Config, error) {
	const escapes = "in a user name or password, write @ as %40, / as %2F, ? as %3F and % as %25"
	scheme, rest, _ := strings.Cut(url, "://")
	if scheme != "postgres" && scheme != "postgresql" {
		return nil, errors.New("a database is a URL that starts with postgres://, or the path of a FILE.sqlite")
	}
	beforeOptions, _, _ := strings.Cut(rest, "?")
	if at := strings.LastIndexByte(beforeOptions, '@'); at >= 0 && strings.ContainsAny(rest[:at], "@/") {
		return nil, errors.New("the database's URL is ambiguous; " + escapes)
	}
	config, err := pgconn.ParseConfig(url)
	if err != nil {
		if strings.Contains(rest, ":") || strings.Contains(strings.ToLower(rest), "pass") {
			return nil, errors.New("the database's URL or a PG variable is not valid; check the port, " +
				"the options and the files that they name, and " + escapes)
		}
		return nil, fmt.Errorf("the database's URL or a PG variable is not valid: %w", err)
	}
	if strings.Contains(config.Host, "@") {
		return nil, errors.New("the database's URL is ambiguous; " + escapes)
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.RuntimeParams["client_encoding"] = "UTF8"
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "xmlrows")
	return config, nil
}
