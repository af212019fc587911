// Package server is the platform: the page and its websockets, each visitor's cluster, and the way
// in for outside clients. docs/operating.md lists the routes and limits.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"glassplane/server/accounts"
	"glassplane/server/authoring"
	"glassplane/server/catalog"
	"glassplane/server/database"
	"glassplane/server/identity"
	"glassplane/server/replicas"
	"glassplane/server/settings"
	"glassplane/server/site"
	"glassplane/static"
	"glassplane/terminal"
)

// stopGrace is how long requests may take to finish once the clusters are saved.
const stopGrace = 3 * time.Second

// Options are what a Server is made of.
type Options struct {
	Settings *settings.Settings
	// Pool runs the terminals' commands. The caller closes it after Serve has returned.
	Pool *terminal.Pool
	// OIDCSecret is the client secret at the provider that the settings name.
	OIDCSecret string
	Log        *slog.Logger
}

// Server is one installation, or one of its replicas. Make it with Open, then call Serve once.
type Server struct {
	settings *settings.Settings
	db       *database.DB
	pool     *terminal.Pool
	log      *slog.Logger
	site     *site.Site
	oidc     accounts.OIDC
	catalog  *catalog.Catalog
	studio   *authoring.Studio
	member   *replicas.Member
	// certificate is the installation's own. Downloaded kubeconfigs trust it and nothing else.
	certificate tls.Certificate
	sandboxes   *sandboxes
	outside     openRequests
}

// Open opens the data folder and loads the built-in content into it.
func Open(ctx context.Context, options Options) (*Server, error) {
	chosen := options.Settings
	publicURL, err := parsePublicURL(chosen.PublicURL)
	if err != nil {
		return nil, err
	}
	db, err := openStore(ctx, chosen)
	if err != nil {
		return nil, err
	}
	s := &Server{settings: chosen, db: db, pool: options.Pool, log: cmp.Or(options.Log, slog.Default()), catalog: catalog.New(db)}
	s.site = &site.Site{
		DB: db, Log: s.log, PublicURL: publicURL, Now: time.Now, TrustedProxies: chosen.TrustedProxies,
		GuestsPerAddress: chosen.GuestsPerAddress, AccountsPerAddress: chosen.AccountsPerAddress, Uploads: chosen.Uploads,
	}
	if err := catalog.PublishBuiltin(ctx, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if s.certificate, err = identity.Load(ctx, db, "tls", "*"+clusterDomain, x509.ExtKeyUsageServerAuth); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	membership := replicas.Options{Address: chosen.ReplicaAddr, Edition: static.Edition(), Timeout: chosen.ReplicaTimeout, Log: s.log}
	if s.member, err = replicas.Join(ctx, db, membership); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.sandboxes = newSandboxes(s)
	s.site.Evict = func(ctx context.Context, userID string) error { return s.evict(ctx, userID, true) }
	s.site.Discard = func(ctx context.Context, userID string) error { return s.evict(ctx, userID, false) }
	s.site.HasUnsaved = s.sandboxes.hasUnsaved
	s.oidc = accounts.OIDC{Issuer: chosen.OIDCIssuer, ClientID: chosen.OIDCClientID, Name: chosen.OIDCName, ClientSecret: options.OIDCSecret}
	s.studio = authoring.New(s.site, s.pool, previews{s.sandboxes})
	return s, nil
}

func openStore(ctx context.Context, chosen *settings.Settings) (*database.DB, error) {
	if chosen.ReplicaAddr != "" {
		return database.Share(ctx, chosen.Database)
	}
	return database.Own(ctx, chosen.Store(), chosen.DatabaseBytes)
}

// Announce records the address at which the server is reached. While there is no admin, it returns a link that makes one,
// which a lone server's next start replaces.
func (s *Server) Announce(ctx context.Context, address string) (adminLink string, err error) {
	address = strings.TrimSuffix(address, "/")
	if err := s.db.SetAddress(ctx, address); err != nil {
		return "", err
	}
	token, err := s.db.InviteFirstAdmin(ctx)
	if token == "" || err != nil {
		return "", err
	}
	return address + accounts.InvitationPath(token), nil
}

func parsePublicURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "https" || address.Host == "" || (address.Path != "" && address.Path != "/") {
		return nil, fmt.Errorf("the public URL must be like https://learn.example.org, without a path, not %q", text)
	}
	return &url.URL{Scheme: address.Scheme, Host: address.Host}, nil
}

// Serve answers HTTP and TLS on the listener until ctx ends. It then saves every cluster, for another replica or the next start, and closes the database.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler:           s.handler(),
		ReadHeaderTimeout: 10 * time.Second,
		MaxHeaderBytes:    64 << 10,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelDebug),
	}
	config := &tls.Config{Certificates: []tls.Certificate{s.certificate}, GetConfigForClient: s.member.ConfigForClient, MinVersion: tls.VersionTLS12}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(acceptBoth(listener, config)) }()

	var upkeep sync.WaitGroup
	serving, stop := context.WithCancel(ctx)
	upkeep.Go(func() { s.repeat(serving, time.Hour, "abandoned guests cannot be deleted", s.sweepGuests) })
	upkeep.Go(func() { s.repeat(serving, time.Minute, "abandoned attempts cannot be marked", s.sweepAttempts) })
	upkeep.Go(func() { s.repeat(serving, shedEvery, "history cannot be shed", s.sandboxes.shedder(LiveHeapBytes)) })

	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	s.studio.Close()
	stop()
	upkeep.Wait()
	s.log.Info("stopping", "clusters", s.sandboxes.count())
	s.member.Drain()
	err = errors.Join(err, s.sandboxes.closeAll())
	grace, cancel := context.WithTimeout(context.Background(), stopGrace)
	defer cancel()
	if web.Shutdown(grace) != nil {
		err = errors.Join(err, web.Close())
	}
	s.member.Leave()
	return errors.Join(err, s.db.Close())
}
