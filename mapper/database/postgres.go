package database

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/mapper"
)

// postgres is a transaction in PostgreSQL.
type postgres struct {
	ctx    context.Context
	cancel context.CancelFunc
	conn   *pgconn.PgConn
	copier
}

func (p *postgres) open(ctx context.Context, s Sink) (schema string, err error) {
	p.ctx, p.cancel = context.WithCancel(ctx)
	config, err := parseURL(s.Target)
	if err != nil {
		return "", err
	}
	if p.conn, err = pgconn.ConnectConfig(p.ctx, config); err != nil {
		return "", connectError(err)
	}
	for _, sql := range []string{
		"BEGIN ISOLATION LEVEL READ COMMITTED", // so that a load that has waited for another sees its tables
		"SET CONSTRAINTS ALL DEFERRED",
		"SET LOCAL TimeZone = 'UTC'",
		// The input may be deleted once the commit returns.
		"SELECT set_config('synchronous_commit', 'local', true) WHERE current_setting('synchronous_commit') = 'off'",
	} {
		if _, err := p.query(sql); err != nil {
			return "", err
		}
	}
	if s.Schema != "" {
		schema = PostgreSQL.shorten(s.Schema)
		return schema, p.createSchema(schema)
	}
	current, err := p.query("SELECT current_schema()")
	if err != nil {
		return "", err
	} else if current[0][0] == "" {
		return "", fault.Errorf("no schema of the search path exists; name one with %s", fault.Schema.Name())
	}
	return current[0][0], nil
}

// connectError keeps only words, since the client's error holds the password in a field.
func connectError(err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return errors.New("cannot connect: " + refusal.Message)
	}
	if failure, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		err = failure.Unwrap()
	}
	attempts := strings.Split(err.Error(), "\n")
	return errors.New("cannot connect: " + attempts[len(attempts)-1])
}

func (p *postgres) createSchema(name string) error {
	found, err := p.lookUp(quote(name), "SELECT 1 FROM pg_namespace WHERE nspname = $1", name)
	if err == nil && len(found) == 0 {
		_, err = p.query("CREATE SCHEMA " + quote(name))
	}
	return err
}

// lookUp queries the catalog. If that gives no row, it waits for any other load that is creating the object.
func (p *postgres) lookUp(object, sql string, args ...string) ([][]string, error) {
	if rows, err := p.query(sql, args...); err != nil || len(rows) > 0 {
		return rows, err
	}
	if _, err := p.query("SELECT pg_advisory_xact_lock(hashtext('xmlrows'), hashtext($1))", object); err != nil {
		return nil, err
	}
	return p.query(sql, args...)
}

func (p *postgres) query(sql string, args ...string) ([][]string, error) {
	values := make([][]byte, len(args))
	for i, arg := range args {
		values[i] = []byte(arg)
	}
	result := p.conn.ExecParams(p.ctx, sql, values, nil, nil, nil).Read()
	rows := make([][]string, len(result.Rows))
	for i, row := range result.Rows {
		for _, value := range row {
			rows[i] = append(rows[i], string(value))
		}
	}
	return rows, postgresError(result.Err)
}

func (p *postgres) commit() error {
	// Giving up on the answer would leave the outcome unknown.
	err := p.conn.Exec(context.WithoutCancel(p.ctx), "COMMIT").Close()
	if err != nil && p.conn.IsClosed() {
		return fmt.Errorf("%w; %w", postgresError(err), mapper.ErrInDoubt)
	}
	return postgresError(err)
}

func (p *postgres) close() {
	p.cancel()
	p.abandonCopy()
	if p.conn != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = p.conn.Close(ctx) // the server rolls back however the connection ends
	}
}

// A serverError words the server's error without its severity and code.
type serverError struct{ *pgconn.PgError }

func (e serverError) Unwrap() error { return e.PgError }

func (e serverError) Error() string {
	if e.Detail == "" {
		return e.Message
	}
	return e.Message + ": " + e.Detail
}

func postgresError(err error) error {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, pgconn.ErrConnClosed):
		return errors.New("the connection was lost")
	case !ok:
		return fmt.Errorf("the connection was lost: %w", err)
	}
	// The classes are data exception, integrity constraint violation, program limit exceeded and a trigger's RAISE.
	switch refusal.Code[:min(len(refusal.Code), 2)] {
	case "22", "23", "54", "P0":
		return badRows(serverError{refusal})
	}
	return serverError{refusal}
}
