// Package share divides a machine's CPU among its users, so that one at their worst slows only themselves.
//
// Everyone earns an allowance, and can save up a little of it. Work past that is paid for from
// the spare, which all users share, and which shrinks as those within their means get busier.
// Work is never refused or interrupted: whoever does some reports how long it took, and waits before doing more.
package share

import (
	"context"
	"maps"
	"math"
	"runtime"
	"sync"
	"time"
)

const (
	// savingsMax covers a rollout of some tens of pods.
	savingsMax = time.Second
	// A command every few seconds leaves more than either of these.
	busyBelow, heavyBelow = savingsMax * 85 / 100, savingsMax / 2
	// rushPrice is what a busy user's work would take from their savings, beside its own time, if the others used every core.
	rushPrice = 12
	// lately is the span over which a load is averaged.
	lately = 10 * time.Second
	// delayMax keeps a user who is deep in debt able to pause or reset their cluster.
	delayMax = 5 * time.Second
	// crowdLasts bridges the gaps between the reports of one crowded spell.
	crowdLasts = time.Second
	sweepEvery = time.Minute
)

// Machine holds every user's account. It is safe for concurrent use.
type Machine struct {
	allowance, spare float64
	cores            float64
	now              func() time.Time
	stopwatch        stopwatch
	// turns has a place for each busy user who may be at work.
	turns chan struct{}

	mu       sync.Mutex
	accounts map[string]account // One with full savings is left out.
	// spareFree is when the spare will have paid for all that it has taken on.
	spareFree    time.Time
	crowdedUntil time.Time
	sweepAt      time.Time
	// modest is the load of users who are not heavy.
	modest load
}

type account struct {
	savings    time.Duration
	at, resume time.Time
	own        load
	modest     load // this user's part of the machine's
}

// A load is a moving average, in cores.
type load struct {
	cores float64
	at    time.Time
}

func (l load) plus(work time.Duration, now time.Time) load {
	return load{l.cores*math.Exp(-now.Sub(l.at).Seconds()/lately.Seconds()) + work.Seconds()/lately.Seconds(), now}
}

// New returns a machine. The allowance of one user, and the spare, are in cores and above zero.
func New(allowance, spare float64) *Machine {
	return &Machine{
		allowance: allowance, spare: spare, cores: float64(runtime.GOMAXPROCS(0)), now: time.Now, stopwatch: stopwatch{cpu: ProcessCPU, rate: 1},
		turns: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)), accounts: map[string]account{},
	}
}

// Share is one user's. The zero Share never waits.
type Share struct {
	machine *Machine
	user    string
}

// Of returns a user's share.
func (m *Machine) Of(user string) Share { return Share{m, user} }

// Behind returns the share that pays for a cluster, if it has one.
func Behind(cluster any) Share {
	if owned, ok := cluster.(interface{ Share() Share }); ok {
		return owned.Share()
	}
	return Share{}
}

func (m *Machine) account(user string, now time.Time) account {
	a, found := m.accounts[user]
	if !found {
		return account{savings: savingsMax, at: now}
	}
	a.savings, a.at = min(a.savings+time.Duration(float64(now.Sub(a.at))*m.allowance), savingsMax), now
	return a
}

// Spend records CPU time that has just been used.
func (s Share) Spend(work time.Duration) {
	m := s.machine
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.now()
	a := m.account(s.user, now)
	others := max(m.modest.plus(0, now).cores-a.modest.plus(0, now).cores, 0)
	a.savings, a.own = a.savings-work, a.own.plus(work, now)
	if rushed := min(work, busyBelow-a.savings); rushed > 0 && a.savings > 0 && a.own.cores > m.allowance {
		// A full machine has no room for everyone's savings at once.
		a.savings = max(a.savings-time.Duration(float64(rushed)*rushPrice*others/m.cores), 0)
	}
	if a.savings >= heavyBelow {
		m.modest, a.modest = m.modest.plus(work, now), a.modest.plus(work, now)
	} else if a.savings < 0 {
		// The others' load, counted in allowances, has parts of the spare set aside for it.
		spare := m.spare / (1 + others/m.allowance)
		began := now.Add(-work)
		if m.spareFree.After(began) {
			began = m.spareFree
		}
		fromSpare := began.Add(time.Duration(float64(-a.savings) / spare))
		if a.resume = now.Add(time.Duration(float64(-a.savings) / m.allowance)); fromSpare.Before(a.resume) {
			a.savings, a.resume, m.spareFree = 0, fromSpare, fromSpare
		}
	}
	m.accounts[s.user] = a

	if now.After(m.sweepAt) {
		m.sweepAt = now.Add(sweepEvery)
		maps.DeleteFunc(m.accounts, func(user string, _ account) bool {
			a := m.account(user, now)
			return a.savings == savingsMax && a.resume.Before(now)
		})
	}
}

// Since is Spend for work that began then, as in: defer share.Since(time.Now()).
func (s Share) Since(began time.Time) {
	if s.machine != nil {
		s.Spend(s.machine.stopwatch.cost(time.Since(began)))
	}
}

// Crowded reports that the work of users within their means is piling up, as it does while garbage is collected.
// Heavy users then wait. They go on earning meanwhile, so a crowd that never ends still leaves them their allowance.
func (s Share) Crowded() {
	if m := s.machine; m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.crowdedUntil = m.now().Add(crowdLasts)
	}
}

// delays returns how long the user should wait for what they owe, and for a crowd.
func (s Share) delays() (debt, crowd time.Duration) {
	m := s.machine
	if m == nil {
		return 0, 0
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	a := m.account(s.user, m.now())
	if a.savings < heavyBelow {
		crowd = max(m.crowdedUntil.Sub(a.at), 0)
	}
	return min(max(a.resume.Sub(a.at), 0), delayMax), crowd
}

// Delay returns how long the user should wait before doing more.
func (s Share) Delay() time.Duration {
	debt, crowd := s.delays()
	return max(debt, crowd)
}

// Wait returns after Delay and any crowd that has formed meanwhile, or after delayMax, or when ctx ends.
func (s Share) Wait(ctx context.Context) {
	for left, delay := delayMax, s.Delay(); delay > 0; {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return
		}
		_, crowd := s.delays()
		left -= delay
		delay = min(crowd, left)
	}
}

// Turn holds a busy user until those at work leave half the cores free, since goroutines have no priorities.
// Take it before any lock. Until done is called, do nothing that waits for a client or takes another turn.
func (s Share) Turn() (done func()) {
	if !s.Busy() {
		return func() {}
	}
	s.machine.turns <- struct{}{}
	return sync.OnceFunc(func() { <-s.machine.turns })
}

// Busy reports whether the user has just done the work of a dozen commands, and is not alone.
func (s Share) Busy() bool { return s.below(busyBelow) }

// Heavy reports whether the user has spent half their savings, and is not alone.
func (s Share) Heavy() bool { return s.below(heavyBelow) }

func (s Share) below(savings time.Duration) bool {
	m := s.machine
	if m == nil {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.account(s.user, m.now()).savings < savings && len(m.accounts) > 1
}
