package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/server/guard"
)

const tokenVariable = "XMLROWS_TOKEN"

// listenFlags say where a server listens.
type listenFlags struct{ config guard.Config }

func (f *listenFlags) register(cmd *cobra.Command, address string) {
	flags := cmd.Flags()
	flags.StringVar(&f.config.Listen, "listen", address, "listen on `ADDR`, as HOST:PORT; port 0 takes a free one")
	flags.StringVar(&f.config.CertFile, "tls-cert", "", "serve HTTPS with the certificate in this PEM `FILE`")
	flags.StringVar(&f.config.KeyFile, "tls-key", "", "the certificate's private key, in a PEM `FILE`")
	flags.StringVar(&f.config.ProxyURL, "behind-proxy", "", "the `URL` at which browsers reach a proxy in front")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
}

// listen opens the socket. lookup finds the holders of named tokens, and may be nil.
func (f *listenFlags) listen(lookup func(context.Context, string) (string, bool)) (*guard.Server, error) {
	config := f.config
	config.Token, config.Lookup = os.Getenv(tokenVariable), lookup
	server, err := guard.Listen(config)
	if errors.Is(err, guard.ErrExposed) {
		return nil, usagef("%w; give --tls-cert and --tls-key, or --behind-proxy URL", err)
	}
	return server, err
}

// linkToPrint keeps a token that the operator chose out of logs.
func linkToPrint(server *guard.Server) string {
	if os.Getenv(tokenVariable) != "" {
		return server.URL()
	}
	return server.Link()
}
