package server

import (
	"bufio"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"time"

	"glassplane/server/database"
)

const (
	firstByteTimeout = 30 * time.Second
	acceptRetry      = 50 * time.Millisecond
	// handshakeRecord is the first byte of every TLS connection, and of no HTTP request.
	handshakeRecord = 0x16
)

// certificate is the installation's own. Downloaded kubeconfigs trust it and nothing else.
type certificate struct {
	pair tls.Certificate
	pem  []byte
}

func loadCertificate(ctx context.Context, db *database.DB) (certificate, error) {
	candidate, err := newCertificate()
	if err != nil {
		return certificate{}, err
	}
	stored, err := db.Secret(ctx, "tls", string(candidate))
	if err != nil {
		return certificate{}, err
	}
	pair, err := tls.X509KeyPair([]byte(stored), []byte(stored))
	if err != nil {
		return certificate{}, err
	}
	return certificate{pair, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]})}, nil
}

// newCertificate returns a self-signed certificate and its key, as PEM.
func newCertificate() ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "Glassplane"},
		DNSNames:    []string{"*" + clusterDomain},
		NotBefore:   time.Now().AddDate(0, 0, -1),
		NotAfter:    time.Now().AddDate(30, 0, 0),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	return append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...,
	), nil
}

// bothListener serves plain HTTP and TLS on one port. Browsers get a page without a certificate
// warning, and kubectl, which sends no token without TLS, needs no second port to be opened.
type bothListener struct {
	net.Listener
	config *tls.Config
	sorted chan net.Conn
	closed chan struct{}
}

func acceptBoth(listener net.Listener, config *tls.Config) net.Listener {
	l := &bothListener{Listener: listener, config: config, sorted: make(chan net.Conn), closed: make(chan struct{})}
	go func() {
		defer close(l.closed)
		for {
			conn, err := listener.Accept()
			switch {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil:
				time.Sleep(acceptRetry) // Out of file descriptors, most likely.
			default:
				go l.sort(conn)
			}
		}
	}()
	return l
}

func (l *bothListener) sort(raw net.Conn) {
	reader := bufio.NewReaderSize(raw, 16)
	_ = raw.SetReadDeadline(time.Now().Add(firstByteTimeout)) // If it is closed, Peek says so.
	first, err := reader.Peek(1)
	if err != nil || raw.SetReadDeadline(time.Time{}) != nil {
		_ = raw.Close()
		return
	}
	var conn net.Conn = peekedConn{raw, reader}
	if first[0] == handshakeRecord {
		conn = tls.Server(conn, l.config)
	}
	select {
	case l.sorted <- conn:
	case <-l.closed:
		_ = raw.Close()
	}
}

func (l *bothListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.sorted:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c peekedConn) Read(into []byte) (int, error) { return c.reader.Read(into) }
