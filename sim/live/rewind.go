package live

import (
	"glassplane/sim"
	"glassplane/sim/streams"
)

// Moment is a cluster with what only its runner knows of it.
type Moment struct {
	Pace Pace
	// Era rises when the cluster is rewound or replaced, after which its trace must be read afresh.
	Era int
	// Earliest is the first step that it can go back to.
	Earliest int64
	// Breaks are the actors after whose steps it pauses, and Broke is the step that it is paused after, or 0.
	Breaks []string
	Broke  int64
}

// ViewMoment is View for a reader that follows the cluster.
func (l *Cluster) ViewMoment(read func(*sim.Cluster, Moment)) {
	l.lock()
	defer l.mu.Unlock()
	read(l.cluster, Moment{l.pace, l.era, l.history.Earliest(), l.breaks, l.broke})
}

// Shed is that of the cluster's History.
func (l *Cluster) Shed() (shed bool) {
	l.lock()
	defer l.mu.Unlock()
	defer l.contain(new(error))
	if shed = !l.stopped() && l.history.Shed(l.cluster); shed {
		l.announceRead()
	}
	return shed
}

// Rewind goes back to just after a kept step, drops the later ones, and pauses.
func (l *Cluster) Rewind(seq int64) error {
	return l.swap(func() (*sim.Cluster, error) {
		past, err := l.history.Rewind(l.cluster, seq)
		l.pace.Paused = l.pace.Paused || err == nil
		return past, err
	})
}

// Undo goes back to just before a command, which must still be the cluster's LastCommand.
func (l *Cluster) Undo(command int64) error {
	return l.swap(func() (*sim.Cluster, error) { return l.history.Undo(l.cluster, command) })
}

// Replace takes over another cluster, in place of the present one and its history.
func (l *Cluster) Replace(next *sim.Cluster) error {
	return l.swap(func() (*sim.Cluster, error) {
		next.Succeed(l.cluster)
		l.history = sim.NewHistory(next)
		return next, nil
	})
}

// swap ends the open watches and streams. A sleeper goes on for the time that it had left.
func (l *Cluster) swap(successor func() (*sim.Cluster, error)) error {
	return l.held(func() error {
		next, err := successor()
		if err != nil {
			return err
		}
		for _, s := range l.sleepers {
			s.until = s.until.Add(next.Now().Sub(l.cluster.Now()))
		}
		close(l.eraOver)
		l.cluster, l.era, l.eraOver = next, l.era+1, make(chan struct{})
		l.kubelets, l.last, l.broke = streams.Server{}, nil, 0
		return nil
	})
}
