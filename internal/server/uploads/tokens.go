package uploads

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"net/http"
	"time"

	"github.com/xmlrows/xmlrows/internal/text/lazy"
)

var holderName = lazy.Regexp(`^[\pL\pN][\pL\pM\pN ._@-]{0,63}$`)

type namedToken struct {
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
	Token   string    `json:"token,omitempty"` // only when it is given
}

// hashOf needs no salt or stretching, since a token has 128 random bits.
func hashOf(token string) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

// Lookup returns the holder of a named token. It suits guard.Config.
func (s *Service) Lookup(ctx context.Context, token string) (name string, ok bool) {
	err := s.history.readers.QueryRowContext(ctx, "SELECT name FROM tokens WHERE hash = ?", hashOf(token)).Scan(&name)
	if err != nil && !errors.Is(err, sql.ErrNoRows) && ctx.Err() == nil {
		s.config.Log.Printf("cannot look up a token: %v", err)
	}
	return name, err == nil
}

func (s *Service) listTokens(w http.ResponseWriter, r *http.Request) error {
	scan := func(rows *sql.Rows) (t namedToken, err error) {
		var created int64
		err = rows.Scan(&t.Name, &created)
		t.Created = time.UnixMilli(created).UTC()
		return t, err
	}
	tokens, err := collect(r.Context(), s.history.readers, scan, "SELECT name, created FROM tokens ORDER BY name")
	if err != nil {
		return err
	}
	return answer(w, http.StatusOK, map[string][]namedToken{"tokens": tokens})
}

func (s *Service) giveToken(w http.ResponseWriter, r *http.Request) error {
	t := namedToken{Name: r.URL.Query().Get("name"), Created: now(), Token: rand.Text()}
	if !holderName().MatchString(t.Name) {
		return badRequestf("a name starts with a letter or digit, and has up to 64 letters, digits, spaces and . _ @ -")
	}
	result, err := s.history.writer.Exec("INSERT INTO tokens VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
		t.Name, hashOf(t.Token), t.Created.UnixMilli())
	taken := refusef(http.StatusConflict, "%s has a token already; revoke it to give another", t.Name)
	if err := changed(result, err, taken); err != nil {
		return err
	}
	return answer(w, http.StatusCreated, t)
}

func (s *Service) revokeToken(w http.ResponseWriter, r *http.Request) error {
	result, err := s.history.writer.Exec("DELETE FROM tokens WHERE name = ?", r.PathValue("name"))
	if err := changed(result, err, refusef(http.StatusNotFound, "no token has that name")); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
