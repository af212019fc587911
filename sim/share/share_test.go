package share

import (
	"fmt"
	"testing"
	"time"
)

// crowd has users work without a pause for ten minutes, on as many cores as they like, and returns the cores that each got.
func crowd(m *Machine, users int, everySecond func()) []float64 {
	const span, piece = 10 * time.Minute, 10 * time.Millisecond
	start := time.Unix(0, 0)
	now := start
	m.now = func() time.Time { return now }
	cores, working := make([]float64, users), make([]bool, users)
	for ; now.Sub(start) < span; now = now.Add(piece) {
		for i := range users {
			user := m.Of(fmt.Sprint("heavy", i))
			if working[i] {
				user.Spend(piece)
				cores[i] += float64(piece) / float64(span)
			}
			working[i] = user.Delay() == 0
		}
		if now.Nanosecond() == 0 {
			everySecond()
		}
	}
	return cores
}

func TestHeavyUsersDivideWhatTheOthersLeaveOfTheSpare(t *testing.T) {
	for _, c := range []struct {
		heavy, modest int
		spare         float64
	}{{1, 0, 0.5}, {10, 0, 0.5}, {1, 2, 0.25}, {10, 2, 0.25}, {10, 98, 0.01}} {
		m := New(0.02, 0.5)
		cores := crowd(m, c.heavy, func() {
			for i := range c.modest {
				student := m.Of(fmt.Sprint("student", i))
				if student.Spend(10 * time.Millisecond); student.Delay() > 0 || student.Busy() {
					t.Fatal("a user within their allowance was held up")
				}
			}
		})
		want := 0.02 + c.spare/float64(c.heavy)
		for i, got := range cores {
			if got < want*0.85 || got > want*1.15 {
				t.Errorf("%+v: one got %.3f cores, want about %.3f", c, got, want)
			}
			if alone := c.heavy+c.modest == 1; m.Of(fmt.Sprint("heavy", i)).Heavy() == alone {
				t.Errorf("%+v: giving way is %v", c, alone)
			}
		}
	}
}

// classroom has two cores, of which students have been using 0.6.
func classroom(everySecond func(*Machine)) *Machine {
	m, now := New(0.02, 0.0001), time.Unix(0, 0)
	m.cores, m.now = 2, func() time.Time { return now }
	for range 120 {
		now = now.Add(time.Second)
		for i := range 60 {
			m.Of(fmt.Sprint("student", i)).Spend(10 * time.Millisecond)
		}
		everySecond(m)
	}
	return m
}

func TestSavingsLastLessLongOnAFullMachine(t *testing.T) {
	burst := func(m *Machine) (work time.Duration) {
		for user := m.Of("eager"); user.Delay() == 0; work += time.Millisecond {
			user.Spend(time.Millisecond)
		}
		return work
	}
	alone, inAClass := burst(New(0.02, 0.0001)), burst(classroom(func(*Machine) {}))
	if alone < time.Second || inAClass < 300*time.Millisecond || inAClass > 400*time.Millisecond {
		t.Errorf("a user could work for %v at once alone, and for %v in a class", alone, inAClass)
	}
}

func TestAQuickStudentOnAFullMachineIsNeverHeavy(t *testing.T) {
	seconds := 0
	classroom(func(m *Machine) {
		quick := m.Of("quick")
		if seconds++; seconds%40 == 0 {
			quick.Spend(150 * time.Millisecond) // Such as kubectl exec.
		} else if seconds%3 == 0 {
			quick.Spend(25 * time.Millisecond)
		}
		if quick.Heavy() {
			t.Fatalf("heavy after %d seconds", seconds)
		}
	})
}

func TestOnlyBusyUsersTakeTurns(t *testing.T) {
	m := New(0.0001, 0.5)
	m.Of("student").Spend(10 * time.Millisecond)
	m.Of("busy").Spend(300 * time.Millisecond)
	var done func()
	for range cap(m.turns) {
		done = m.Of("busy").Turn()
	}
	defer m.Of("student").Turn()()
	if len(m.turns) != cap(m.turns) {
		t.Errorf("a busy user has %d of %d turns", len(m.turns), cap(m.turns))
	}
	done()
	m.Of("busy").Turn()
}

func TestWorkCostsWhatTheProcessUsed(t *testing.T) {
	// The cores were full; there was garbage to collect; most was nobody's work.
	for used, want := range map[time.Duration]time.Duration{250: 250, 1125: 1125, 9000: 1250} {
		s := stopwatch{cpu: func() time.Duration { return used * time.Millisecond }}
		if got := s.cost(time.Second); got != want*time.Millisecond {
			t.Errorf("a second, in which %d ms were used, cost %v", used, got)
		}
	}
}

func TestTheAllowanceHoldsWhenTheSpareIsGone(t *testing.T) {
	for _, got := range crowd(New(0.02, 0.0001), 3, func() {}) {
		if got < 0.02 || got > 0.025 {
			t.Errorf("got %.3f cores, want the allowance and the savings", got)
		}
	}
}

func TestOnlyHeavyUsersWaitForACrowd(t *testing.T) {
	m, now := New(0.02, 0.5), time.Unix(0, 0)
	m.now = func() time.Time { return now }
	student, heavy := m.Of("student"), m.Of("heavy")
	student.Spend(300 * time.Millisecond)
	heavy.Spend(700 * time.Millisecond)
	before := heavy.Delay()
	student.Crowded()
	during := heavy.Delay()
	if student.Delay() > 0 {
		t.Error("a user within their means was held up")
	}
	if now = now.Add(crowdLasts); before != 0 || during != crowdLasts || heavy.Delay() != 0 {
		t.Errorf("a heavy user waits %v before a crowd, %v in it and %v after", before, during, heavy.Delay())
	}
}

func TestACrowdThatNeverEndsLeavesHeavyUsersTheirAllowanceAndNoMore(t *testing.T) {
	m := New(0.02, 0.5)
	for _, got := range crowd(m, 3, m.Of("student").Crowded) {
		if got < 0.02 || got > 0.025 {
			t.Errorf("got %.3f cores, want the allowance and some savings", got)
		}
	}
}

func TestRestedUsersAreForgotten(t *testing.T) {
	m := New(0.02, 0.5)
	crowd(m, 3, func() {})
	later := m.now().Add(time.Hour)
	m.now = func() time.Time { return later }
	if m.Of("student").Spend(time.Second); len(m.accounts) != 1 {
		t.Errorf("the accounts are %v", m.accounts)
	}
}
