// Package identity gives an installation its self-signed certificates, which the database keeps.
package identity

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"time"

	"glassplane/server/database"
)

// Load returns the certificate and key that are stored as a secret. The first server to ask makes them, for a host name.
func Load(ctx context.Context, db *database.DB, secret, host string, usages ...x509.ExtKeyUsage) (tls.Certificate, error) {
	candidate, err := generate(host, usages)
	if err != nil {
		return tls.Certificate{}, err
	}
	stored, err := db.Secret(ctx, secret, string(candidate))
	if err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair([]byte(stored), []byte(stored))
}

// generate returns a certificate and its key, as PEM.
func generate(host string, usages []x509.ExtKeyUsage) ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "Glassplane"},
		DNSNames:    []string{host},
		NotBefore:   time.Now().AddDate(0, 0, -1),
		NotAfter:    time.Now().AddDate(30, 0, 0),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: usages,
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
