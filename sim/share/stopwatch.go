package share

import (
	"sync"
	"time"
)

// A stopwatch turns the time that work took into the CPU that it cost, which Go does not count for
// a goroutine. It goes by how the two compare for the whole process. So nobody pays for waiting
// while the cores were full, and everybody pays for their garbage.
type stopwatch struct {
	cpu func() time.Duration

	mu   sync.Mutex
	rate float64
	// timed is the work reported since the process had used cpuBefore.
	timed, cpuBefore time.Duration
}

func (s *stopwatch) cost(took time.Duration) time.Duration {
	// rateMax leaves out the work that is no user's, such as pages and passwords.
	const sample, rateMax = 200 * time.Millisecond, 1.25
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timed += took; s.timed >= sample {
		used := s.cpu()
		s.rate, s.timed, s.cpuBefore = min(float64(used-s.cpuBefore)/float64(s.timed), rateMax), 0, used
	}
	return time.Duration(float64(took) * s.rate)
}
