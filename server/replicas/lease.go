package replicas

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"glassplane/server/database"
)

// ErrMoving means that a lease is with another replica, or between two.
var ErrMoving = errors.New("the lease is not with this replica")

// Lease is held by this replica until all who hold it here have released it, or until it is lost.
type Lease struct {
	// DB stores nothing once the lease is lost.
	DB *database.DB

	member *Member
	row    database.Lease
	ctx    context.Context
	cancel context.CancelFunc
	// The member's mutex guards holders and kept.
	holders int
	kept    bool

	claiming sync.Once
	// elsewhere is the replica to ask instead, if err is ErrMoving and one is known.
	elsewhere database.Replica
	err       error
}

// Hold claims a lease, or joins those who hold it here. It returns ErrMoving if it is not to be had.
func (m *Member) Hold(name string) (*Lease, error) {
	lease, _, err := m.hold(name)
	return lease, err
}

func (m *Member) hold(name string) (_ *Lease, elsewhere database.Replica, _ error) {
	if !m.db.HasReplicas() {
		return &Lease{DB: m.db, ctx: context.Background()}, elsewhere, nil
	}
	m.mu.Lock()
	self, draining, l := m.self, m.draining, m.leases[name]
	if draining {
		m.mu.Unlock()
		return nil, m.successor(name, self), ErrMoving
	}
	if m.Address != "" && time.Since(m.renewed) > m.Timeout { // What it has in memory may have been taken over.
		m.mu.Unlock()
		return nil, elsewhere, ErrMoving
	}
	if l == nil {
		l = &Lease{member: m, row: database.Lease{Name: name, Token: cryptorand.Text()}}
		l.ctx, l.cancel = context.WithCancel(context.Background())
		l.DB, m.leases[name] = m.db.Fenced(l.row, l.lose), l
	}
	l.holders++
	m.mu.Unlock()

	if l.claiming.Do(func() { l.claim(self) }); l.err != nil {
		return nil, l.elsewhere, l.err
	}
	return l, elsewhere, nil
}

// claim is not for one request alone, so no request's context can end it.
func (l *Lease) claim(self database.Replica) {
	holder, err := l.member.db.Claim(context.Background(), l.row, self)
	if errors.Is(err, database.ErrExpelled) || err == nil && holder.ID != self.ID {
		err = ErrMoving
	}
	if l.elsewhere, l.err = holder, err; err != nil {
		l.lose()
	}
}

// successor is where a draining replica sends a request: to the lease's holder, or else to any other replica, which will claim it.
func (m *Member) successor(name string, self database.Replica) database.Replica {
	if holder, err := m.db.Holder(context.Background(), name); err == nil && holder.ID != self.ID {
		return holder
	}
	return m.anyOther(func(database.Replica) bool { return true })
}

// anyOther returns the zero Replica if no live one matches.
func (m *Member) anyOther(matches func(database.Replica) bool) database.Replica {
	m.mu.Lock()
	defer m.mu.Unlock()
	others := slices.DeleteFunc(slices.Clone(m.others), func(other database.Replica) bool { return other.Expired || !matches(other) })
	if len(others) == 0 {
		return database.Replica{}
	}
	return others[rand.IntN(len(others))]
}

// Context ends when the lease does. What is in memory under it may then be out of date.
func (l *Lease) Context() context.Context { return l.ctx }

// Keep has the lease outlast its holders, until the replica drains.
func (l *Lease) Keep() {
	if m := l.member; m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		if !l.kept && !m.draining {
			l.kept, l.holders = true, l.holders+1
		}
	}
}

// Release is called once for each Hold. After the last, any replica can claim the lease.
func (l *Lease) Release() {
	m := l.member
	if m == nil {
		return
	}
	m.mu.Lock()
	l.holders--
	last := l.holders == 0 && l.ctx.Err() == nil
	if last {
		l.end()
	}
	m.mu.Unlock()
	if last {
		_ = m.db.Release(context.Background(), l.row) // If it fails, requests go on coming here, and the next claims it again.
	}
}

func (l *Lease) lose() {
	l.member.mu.Lock()
	defer l.member.mu.Unlock()
	l.end()
}

// end needs the member's mutex.
func (l *Lease) end() {
	l.cancel()
	if l.member.leases[l.row.Name] == l {
		delete(l.member.leases, l.row.Name)
	}
}

func (m *Member) loseAll() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, l := range m.leases {
		l.end()
	}
}

// Drain begins a handover. From now on no lease is given here, and each passes on as its holders release it.
func (m *Member) Drain() {
	m.mu.Lock()
	m.draining = true
	kept := slices.DeleteFunc(slices.Collect(maps.Values(m.leases)), func(l *Lease) bool { return !l.kept })
	m.mu.Unlock()
	for _, l := range kept {
		l.Release()
	}
}
