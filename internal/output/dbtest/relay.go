package dbtest

import (
	"io"
	"net"
	"net/url"
)

// Relay returns the URL of a relay on loopback to a PostgreSQL database. cut sees each piece that a
// client sends, on any goroutine. If it returns true, the server gets the piece and the client no more answers.
func (db DB) Relay(cut func(piece []byte) bool) string {
	target, err := url.Parse(db.Target)
	if err != nil {
		db.t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		db.t.Fatal(err)
	}
	db.t.Cleanup(func() { _ = listener.Close() })
	server := target.Host
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client, server, cut)
		}
	}()
	target.Host = listener.Addr().String()
	target.RawQuery += "&sslmode=disable"
	return target.String()
}

func relay(client net.Conn, address string, cut func([]byte) bool) {
	defer client.Close() //nolint:errcheck // the test sees the outcome
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer server.Close() //nolint:errcheck // likewise
	go func() {
		_, _ = io.Copy(client, server)
		_ = client.Close()
	}()
	for piece := make([]byte, 64<<10); ; {
		n, err := client.Read(piece)
		if err != nil || cut(piece[:n]) {
			_ = client.Close()
		}
		if _, writeErr := server.Write(piece[:n]); err != nil || writeErr != nil {
			return
		}
	}
}
