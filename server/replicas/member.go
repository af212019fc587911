// Package replicas lets several servers share one PostgreSQL database. What lives in memory, such as a user's clusters,
// is with the one replica that holds its lease, and the others forward to that one. The database decides everything:
// replicas take no decision among themselves. On SQLite there is one server, which holds every lease without asking.
package replicas

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"time"

	"glassplane/server/database"
)

// renewals is how often a replica renews within its timeout.
const renewals = 8

// Options say how a server takes part.
type Options struct {
	// Address is where the others reach it, or "" if it is the only one.
	Address string
	// Edition names its pages' scripts and styles.
	Edition string
	// Timeout is how long after its last renewal a replica is given up for dead.
	Timeout time.Duration
	Log     *slog.Logger
}

// Member is this server among the replicas. It is safe for concurrent use.
type Member struct {
	Options
	db        *database.DB
	trust     trust
	transport *http.Transport
	stop      context.CancelFunc
	renewing  sync.WaitGroup

	mu   sync.Mutex
	self database.Replica
	// renewed is when the latest renewal that worked was sent.
	renewed time.Time
	// others are as the latest renewal found them, if they have been listed under this ID. away says that it failed.
	others       []database.Replica
	listed, away bool
	// cutOff means that it is away, and has heard that it was expelled meanwhile.
	cutOff   bool
	draining bool
	leases   map[string]*Lease
	forwards map[*forward]bool
}

// Join enlists a server, which must Leave before it closes the database.
func Join(ctx context.Context, db *database.DB, options Options) (m *Member, err error) {
	m = &Member{Options: options, db: db, leases: map[string]*Lease{}, forwards: map[*forward]bool{}}
	if !db.HasReplicas() {
		return m, nil
	}
	if m.trust, err = loadTrust(ctx, db); err != nil {
		return nil, err
	}
	m.transport = m.trust.transport(m.Timeout / 4)
	if err := m.enlist(ctx); err != nil {
		return nil, err
	}
	ctx, m.stop = context.WithCancel(context.WithoutCancel(ctx))
	m.renewing.Go(func() { m.keepRenewing(ctx) })
	return m, nil
}

// enlist takes a new ID each time, so that nothing done under the last can count.
func (m *Member) enlist(ctx context.Context) error {
	self := database.Replica{ID: rand.Text(), Address: m.Address, Edition: m.Edition}
	sent := time.Now()
	if err := m.db.Enlist(ctx, self, m.Timeout); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.self, m.renewed, m.listed = self, sent, false
	return nil
}

func (m *Member) keepRenewing(ctx context.Context) {
	ticker := time.NewTicker(m.Timeout / renewals)
	defer ticker.Stop()
	for steadySince := time.Now(); ; {
		// When the database has been away all have expired, and none is at fault. They get a whole timeout to renew.
		if time.Since(m.renewed) > m.Timeout/2 {
			steadySince = time.Now()
		}
		err := m.renew(time.Since(steadySince) > m.Timeout)
		if m.report(err); err != nil {
			steadySince = time.Now()
			m.noticeCutOff()
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

func (m *Member) renew(mayExpel bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), m.Timeout/2)
	defer cancel()
	underWay := m.forwarding() // Before the look, so that none is to a replica that is newer than it.
	sent := time.Now()
	others, err := m.db.Renew(ctx, m.self.ID, m.Timeout)
	if errors.Is(err, database.ErrExpelled) {
		m.Log.Warn("the other replicas gave this one up for dead, so it drops its clusters and joins again")
		m.loseAll()
		return m.enlist(ctx)
	} else if err != nil {
		return err
	}
	others = slices.DeleteFunc(others, func(other database.Replica) bool { return mayExpel && other.Expired && m.expel(ctx, other) })
	for _, f := range underWay {
		if !slices.ContainsFunc(others, func(other database.Replica) bool { return other.ID == f.to.ID }) {
			f.cancel()
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.others, m.renewed, m.listed = others, sent, true
	return nil
}

func (m *Member) expel(ctx context.Context, other database.Replica) bool {
	expelled, err := m.db.Expel(ctx, other.ID)
	if err != nil {
		m.Log.Warn("a silent replica cannot be expelled yet", "replica", other.Address, "error", err)
	} else if expelled {
		m.Log.Warn("a replica has gone silent, so its clusters pass to the others", "replica", other.Address)
	}
	return expelled
}

// report logs an outage once, at its start and at its end.
func (m *Member) report(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err != nil && !m.away {
		m.Log.Error("the database is away", "error", err)
	} else if err == nil && m.away {
		m.Log.Info("the database is back")
	}
	m.away, m.cutOff = err != nil, m.cutOff && err != nil
}

// noticeCutOff keeps students from working on in clusters that can never be stored.
func (m *Member) noticeCutOff() {
	if m.cutOff || time.Since(m.renewed) < m.Timeout || !m.hearsOfExpulsion() {
		return
	}
	m.Log.Warn("the other replicas have the database and gave this one up for dead, so it drops its clusters")
	m.loseAll()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.cutOff = true
}

// IsCutOff reports whether this replica alone has lost the database, so that visitors are better off at another.
func (m *Member) IsCutOff() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.cutOff
}

// Status returns how many other replicas there are, and whether the database is away.
func (m *Member) Status() (others int, away bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.others), m.away
}

// Leave gives up every lease, and ends what is being forwarded.
func (m *Member) Leave() {
	if !m.db.HasReplicas() {
		return
	}
	m.stop()
	m.renewing.Wait()
	m.loseAll()
	for _, f := range m.forwarding() {
		f.cancel()
	}
	m.transport.CloseIdleConnections()
	ctx, cancel := context.WithTimeout(context.Background(), m.Timeout/2)
	defer cancel()
	if err := m.db.Withdraw(ctx, m.self.ID); err != nil {
		m.Log.Warn("this replica cannot withdraw, so the others must wait for it to expire", "error", err)
	}
}
