package guard

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// User is whose token a request carried.
type User struct {
	Name       string // of a named token
	IsOperator bool
}

type userKey struct{}

// UserOf returns the user of a request that has passed the guard.
func UserOf(r *http.Request) User {
	user, _ := r.Context().Value(userKey{}).(User)
	return user
}

// Refuse answers with a status and {"error": message}.
func Refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": message}) // the client has gone
}

// protect puts every guard before a handler. Only /healthz needs no token.
func (s *Server) protect(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch {
		case !s.isOwnHost(r.Host):
			Refuse(w, http.StatusForbidden, "this server does not answer to that host name")
		case origins.Check(r) != nil:
			Refuse(w, http.StatusForbidden, "requests from other sites are refused")
		case r.URL.Path == "/healthz":
			_, _ = w.Write([]byte("ok\n")) // the client has gone
		case r.Method == http.MethodGet && r.URL.Path == "/" && r.URL.Query().Has("token"):
			s.signIn(w, r)
		default:
			s.admit(w, r, next)
		}
	})
}

// isOwnHost refuses a name that someone else may have pointed at this address. No one can do that to a number.
func (s *Server) isOwnHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if ip, err := netip.ParseAddr(name); err == nil && (ip.IsLoopback() || s.tls != nil || s.proxy != nil) {
		return true
	}
	return strings.EqualFold(name, "localhost") ||
		s.proxy != nil && strings.EqualFold(name, s.proxy.Hostname()) ||
		s.tls != nil && s.tls.Certificates[0].Leaf.VerifyHostname(name) == nil
}

// cookieName has the port, since browsers send a host's cookies to all its ports.
func (s *Server) cookieName() string {
	_, port, _ := net.SplitHostPort(s.own.Host)
	return "xmlrows-" + port
}

// signIn turns a link's token into a cookie, and takes it out of the address.
func (s *Server) signIn(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	token := query.Get("token")
	if _, isTicket := s.tickets.LoadAndDelete(token); isTicket {
		token = s.config.Token
	}
	if _, ok := s.holder(r.Context(), token); !ok {
		refuseToken(w, r)
		return
	}
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(), Value: url.QueryEscape(token), Path: "/",
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.URL(), "https:"),
	})
	query.Del("token")
	http.Redirect(w, r, (&url.URL{Path: "/", RawQuery: query.Encode()}).String(), http.StatusSeeOther)
}

func (s *Server) admit(w http.ResponseWriter, r *http.Request, next http.Handler) {
	user, ok := s.holder(r.Context(), s.tokenOf(r))
	if !ok {
		refuseToken(w, r)
		return
	}
	next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, user)))
}

func (s *Server) tokenOf(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	cookie, err := r.Cookie(s.cookieName())
	if err != nil {
		return ""
	}
	token, _ := url.QueryUnescape(cookie.Value)
	return token
}

func (s *Server) holder(ctx context.Context, token string) (User, bool) {
	given, operators := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.config.Token))
	if subtle.ConstantTimeCompare(given[:], operators[:]) == 1 {
		return User{IsOperator: true}, true
	}
	if token == "" || s.config.Lookup == nil {
		return User{}, false
	}
	name, ok := s.config.Lookup(ctx, token)
	return User{Name: name}, ok
}

func refuseToken(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("WWW-Authenticate", "Bearer")
	if strings.Contains(r.Header.Get("Accept"), "text/html") {
		http.Error(w, "This page needs a valid token. Open the link that xmlrows printed, or ask its operator for one.",
			http.StatusUnauthorized)
		return
	}
	Refuse(w, http.StatusUnauthorized, "a valid token is needed: send Authorization: Bearer TOKEN, or open your link again")
}
