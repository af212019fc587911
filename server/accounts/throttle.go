package accounts

import (
	"maps"
	"sync"
	"time"
)

// budget allows a burst, and then one more at each interval.
type budget struct {
	burst int
	every time.Duration
}

// Only wrong passwords are paid for, so any number of people behind one address can sign in.
var (
	// guessesHere is for one name from one address.
	guessesHere = budget{8, time.Minute}
	// guessesAnywhere is for one name. It refills faster than one address can spend it, so a stranger cannot lock its owner out.
	guessesAnywhere = budget{40, 30 * time.Second}
	// guessesFrom is for one address. Past it, the address has one guess a minute at each name, and is never shut out.
	guessesFrom = budget{200, 3 * time.Second}
)

type tab struct {
	budget         budget
	login, address string
}

// throttle holds, for each tab, when it will have been paid off.
type throttle struct {
	mu      sync.Mutex
	clear   map[tab]time.Time
	sweepAt time.Time
}

func (t *throttle) owed(on tab, now time.Time) time.Duration { return max(t.clear[on].Sub(now), 0) }

func (t *throttle) wait(on tab, now time.Time) time.Duration {
	return max(t.owed(on, now)-time.Duration(on.budget.burst-1)*on.budget.every, 0)
}

func (t *throttle) charge(on tab, now time.Time) {
	if now.After(t.sweepAt) {
		maps.DeleteFunc(t.clear, func(_ tab, clear time.Time) bool { return clear.Before(now) })
		t.sweepAt = now.Add(time.Minute)
	}
	t.clear[on] = now.Add(min(t.owed(on, now)+on.budget.every, time.Duration(on.budget.burst)*on.budget.every))
}

func guessTabs(login, address string) (here, anywhere, from tab) {
	return tab{guessesHere, login, address}, tab{guessesAnywhere, login, ""}, tab{guessesFrom, "", address}
}

// guess pays for a guess at a password, or returns how long to wait. It is paid first, so that guesses sent together all count.
func (t *throttle) guess(login, address string, now time.Time) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	here, anywhere, from := guessTabs(login, address)
	wait := max(t.wait(here, now), t.wait(anywhere, now))
	if t.wait(from, now) > 0 {
		wait = max(wait, t.owed(here, now))
	}
	if wait == 0 {
		t.charge(here, now)
		t.charge(anywhere, now)
		t.charge(from, now)
	}
	return wait
}

// refund takes back a guess that was right.
func (t *throttle) refund(login, address string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	here, anywhere, from := guessTabs(login, address)
	for _, on := range []tab{here, anywhere, from} {
		t.clear[on] = t.clear[on].Add(-on.budget.every)
	}
}

// signUp pays for a new account, or returns how long to wait. Zero an hour is any number.
func (t *throttle) signUp(address string, perHour int, now time.Time) time.Duration {
	if perHour == 0 {
		return 0
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	from := tab{budget{perHour, time.Hour / time.Duration(perHour)}, "", address}
	wait := t.wait(from, now)
	if wait == 0 {
		t.charge(from, now)
	}
	return wait
}
