// Package guard is the door of the designer and the upload service. It listens, and lets through
// only requests for its own host that carry a token and that no other site has caused.
package guard

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// minTokenLength keeps an operator's own token out of reach of guessing over a network.
const minTokenLength = 8

// Config says where a server listens and whom it lets in.
type Config struct {
	Listen            string // host:port
	CertFile, KeyFile string // for TLS
	// ProxyURL is the address of a proxy in front, as browsers see it. It allows any Listen without TLS.
	ProxyURL string
	// Token is the operator's. If it is empty, one is made.
	Token string
	// Lookup returns the holder of a named token. It may be nil.
	Lookup func(ctx context.Context, token string) (name string, ok bool)
}

// ErrExposed is the refusal to send tokens and files over a network in the clear.
var ErrExposed = errors.New("it is not a loopback address, and there is neither TLS nor a proxy")

// Server is a listening socket with its guards.
type Server struct {
	config   Config
	listener net.Listener
	tls      *tls.Config
	own      url.URL  // the socket's address
	proxy    *url.URL // or nil
	tickets  sync.Map // the secrets of unused one-time links
}

// Listen checks the configuration and opens the socket.
func Listen(c Config) (*Server, error) {
	s := &Server{config: c, own: url.URL{Scheme: "http", Path: "/"}}
	if c.Token == "" {
		s.config.Token = rand.Text()
	} else if len(c.Token) < minTokenLength {
		return nil, fmt.Errorf("the operator's token must have at least %d characters", minTokenLength)
	}
	if err := errors.Join(s.loadCertificate(), s.parseProxy()); err != nil {
		return nil, err
	}
	address, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		return nil, err
	}
	if !address.IP.IsLoopback() && s.tls == nil && s.proxy == nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", c.Listen, ErrExposed)
	}
	if s.listener, err = net.ListenTCP("tcp", address); err != nil {
		return nil, err
	}
	s.own.Host = s.listener.Addr().String()
	return s, nil
}

func (s *Server) loadCertificate() error {
	if s.config.CertFile == "" && s.config.KeyFile == "" {
		return nil
	}
	certificate, err := tls.LoadX509KeyPair(s.config.CertFile, s.config.KeyFile)
	if err != nil {
		return fmt.Errorf("the TLS certificate and key: %w", err)
	}
	s.tls = &tls.Config{Certificates: []tls.Certificate{certificate}}
	s.own.Scheme = "https"
	return nil
}

func (s *Server) parseProxy() error {
	if s.config.ProxyURL == "" {
		return nil
	}
	u, err := url.Parse(s.config.ProxyURL)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || len(u.Path) > 1 {
		return fmt.Errorf("the proxy's address %q must be like https://xmlrows.example.org", s.config.ProxyURL)
	}
	s.proxy = &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"}
	return nil
}

// Addr returns the socket's address.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// URL returns the address to open, without a token.
func (s *Server) URL() string {
	if s.proxy != nil {
		return s.proxy.String()
	}
	return s.own.String()
}

// Link returns an address that signs the operator in.
func (s *Server) Link() string { return s.URL() + "?token=" + url.QueryEscape(s.config.Token) }

// OneTimeLink is a Link for a browser's command line, which other users of the machine can read.
func (s *Server) OneTimeLink() string {
	ticket := rand.Text()
	s.tickets.Store(ticket, true)
	return s.URL() + "?token=" + ticket
}

// Serve answers requests until ctx ends, which also ends the requests' contexts. It closes the socket.
func (s *Server) Serve(ctx context.Context, handler http.Handler) error {
	const headerTimeout, idleTimeout, lastAnswers = 10 * time.Second, 2 * time.Minute, 2 * time.Second
	server := &http.Server{
		Handler:           s.protect(handler),
		TLSConfig:         s.tls,
		ReadHeaderTimeout: headerTimeout,
		IdleTimeout:       idleTimeout,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() {
		if s.tls != nil {
			failed <- server.ServeTLS(s.listener, "", "")
		} else {
			failed <- server.Serve(s.listener)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastAnswers)
	defer cancel()
	_ = server.Shutdown(grace) // Close ends what is left
	return server.Close()
}
