package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	reconnectTarget = 15 * time.Second
	// outageSpan is longer than the replicas' timeout, so that all have expired when the database comes back.
	outageSpan = 10 * time.Second
)

// trial is a class on a fleet. Its witnesses go on answering, saving and changing through every fault,
// and before each write they read back what was last acknowledged.
type trial struct {
	*fleet
	db        *postgres
	seats     []*seat
	witnesses []*witness
	timed     bool
	// stored is a time before the present crash, by which all that was acknowledged was also in the database.
	stored time.Time
	// These are the present phase's.
	ledger    atomic.Pointer[ledger]
	commands  atomic.Pointer[timings]
	signalled atomic.Pointer[time.Time]
}

func replicas(flags *flag.FlagSet) func(context.Context, *server) error {
	count := flags.Int("replicas", 3, "how many to run")
	students := flags.Int("students", 300, "how many run a command every 20 seconds")
	witnesses := flags.Int("witnesses", 3, "how many more work without a break through the faults; 0 leaves the faults out")
	length := flags.Duration("for", 2*time.Minute, "how long to measure the class and the database's load, before any fault")
	timed := flags.Bool("timed", true, "also fail if a page takes over 15 seconds to come back, or a cluster comes back over 5 seconds old")
	return func(ctx context.Context, s *server) (err error) {
		t := &trial{timed: *timed}
		if t.db, err = findPostgres(); err != nil {
			return err
		}
		defer t.db.Close()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if t.fleet, err = startFleet(ctx, s.binary, *count, t.db); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, t.remove()) }()
		t.begin()
		if err := t.seatClass(ctx, *students); err != nil {
			return err
		}
		if err := t.measure(ctx, *length); err != nil || *witnesses == 0 {
			return err
		}
		if err := errors.Join(t.db.audit(ctx), t.seatWitnesses(ctx, *witnesses)); err != nil {
			return err
		}
		for _, p := range []phase{
			{"A rolling restart", t.rollingRestart, false}, {"kill -9", t.kill, true},
			{"SIGSTOP and SIGCONT", t.stall, true}, {"A restart of the database", t.restartDatabase, false},
		} {
			if err := t.endure(ctx, p); err != nil {
				return fmt.Errorf("%s: %w", p.name, err)
			}
		}
		fmt.Println("In all")
		return t.db.judgeWriters(ctx)
	}
}

func (t *trial) begin() {
	t.ledger.Store(newLedger())
	t.commands.Store(&timings{})
	t.signalled.Store(new(time.Now()))
}

func (t *trial) seatClass(ctx context.Context, count int) error {
	t.seats = make([]*seat, count)
	if err := each(count, settlingAtOnce, func(i int) error {
		r := newRoutine(t.front.student(lesson), i)
		err := r.settle(ctx, 3, "steady")
		t.seats[i] = newSeat(r.student, commandEvery, func(ctx context.Context) error {
			began := time.Now()
			_, err := r.next(ctx)
			t.commands.Load().since(began, err)
			return err
		}, func(context.Context) error { return nil })
		return err
	}); err != nil {
		return err
	}
	for _, s := range t.seats {
		go s.stay(ctx)
	}
	return nil
}

func (t *trial) measure(ctx context.Context, span time.Duration) error {
	if span == 0 || !sleep(ctx, ageTarget) { // For the last of them to be saved.
		return nil
	}
	t.begin()
	before, err := t.db.load(ctx)
	usedBefore, began := t.usage(), time.Now()
	if err != nil || !sleep(ctx, span) {
		return err
	}
	after, err := t.db.load(ctx)
	used, took := t.usage(), time.Since(began)
	fmt.Printf("%d students on %d replicas, for %v\n", len(t.seats), len(t.replicas), took.Round(time.Second))
	t.commands.Load().say("commands")
	after.saySince(before, took)
	say("the replicas", "%.2f cores", float64(used.allCPU()-usedBefore.allCPU())/float64(took))
	sayMemory(used)
	return err
}

func (t *trial) seatWitnesses(ctx context.Context, count int) error {
	for range count {
		w, err := newWitness(ctx, t.front)
		if err != nil {
			return err
		}
		s := newSeat(w.student, time.Second,
			func(ctx context.Context) error {
				w.warned.Store(strings.Contains(w.feed.warning(), "not saved yet"))
				return w.changeNext(ctx, t.ledger.Load())
			},
			func(ctx context.Context) error { return w.checkChanges(ctx, t.ledger.Load(), *t.signalled.Load()) })
		t.witnesses, t.seats = append(t.witnesses, w), append(t.seats, s)
		go s.stay(ctx)
		for _, pair := range [][2]func(context.Context, *ledger) error{{w.checkAnswers, w.answerNext}, {w.checkFile, w.saveNext}} {
			go func() {
				for sleep(ctx, 200*time.Millisecond) {
					if pair[0](ctx, t.ledger.Load()) == nil {
						_ = pair[1](ctx, t.ledger.Load()) // What is not acknowledged is sent again.
					}
				}
			}()
		}
	}
	return nil
}

type phase struct {
	name  string
	fault func(context.Context, *timings) error
	// crashes may lose a cluster's latest changes.
	crashes bool
}

func (t *trial) endure(ctx context.Context, p phase) error {
	var outages timings
	t.begin()
	l := t.ledger.Load()
	if err := errors.Join(t.untilAtWork(ctx), p.fault(ctx, &outages), t.untilWhole(ctx), t.untilAtWork(ctx)); err != nil {
		return err
	}
	fmt.Println(p.name)
	outages.say("until a page is back")
	t.commands.Load().say("the class's commands")
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.judge(p.crashes)
	if age := l.ages.percentile(100); p.crashes && age > t.signalled.Load().Sub(t.stored) {
		err = errors.Join(err, errors.New("a cluster came back without a change that had been stored"))
	} else if t.timed && (age > ageTarget || outages.percentile(100) > reconnectTarget) {
		err = errors.Join(err, errors.New("a page came back too late, or a cluster too old"))
	}
	return err
}

// untilAtWork waits until the witnesses have each had several more writes of every kind acknowledged, and so have read back the earlier.
func (t *trial) untilAtWork(ctx context.Context) error {
	return each(len(t.witnesses), len(t.witnesses), func(i int) error {
		for kind := range t.witnesses[i].written {
			count := &t.witnesses[i].written[kind]
			enough := count.Load() + 2
			if err := eventually(ctx, "the witnesses are at work", func() bool { return count.Load() >= enough }); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *trial) rollingRestart(ctx context.Context, outages *timings) error {
	return t.roll(ctx, func(signalled time.Time) error { return rollCall(ctx, t.seats, signalled, outages) })
}

// victim is the replica that has the first witness's cluster.
func (t *trial) victim(ctx context.Context) (*server, error) {
	t.stored = time.Now()
	if err := each(len(t.witnesses), len(t.witnesses), func(i int) error { return t.db.untilSavedAnew(ctx, t.witnesses[i].sessionToken()) }); err != nil {
		return nil, err
	}
	address, err := t.db.holderOf(ctx, t.witnesses[0].sessionToken())
	if err != nil {
		return nil, err
	}
	t.signalled.Store(new(time.Now()))
	return t.replicas[slices.IndexFunc(t.replicas, func(s *server) bool { return s.addr == address })], nil
}

func (t *trial) kill(ctx context.Context, outages *timings) error {
	s, err := t.victim(ctx)
	if err != nil {
		return err
	}
	_ = s.stop(syscall.SIGKILL) // It exits with that signal.
	return errors.Join(rollCall(ctx, t.seats, *t.signalled.Load(), outages), s.start(ctx))
}

// stall lets the replica go on only once its students have done newer work elsewhere, which it could overwrite.
func (t *trial) stall(ctx context.Context, outages *timings) error {
	s, err := t.victim(ctx)
	if err != nil {
		return err
	}
	return errors.Join(
		s.command.Process.Signal(syscall.SIGSTOP), rollCall(ctx, t.seats, *t.signalled.Load(), outages), t.untilAtWork(ctx),
		s.command.Process.Signal(syscall.SIGCONT))
}

// restartDatabase crashes it. The witnesses' pages must say meanwhile that their work is not saved, and stop saying so afterwards.
func (t *trial) restartDatabase(ctx context.Context, outages *timings) error {
	untilTold := func(unsaved bool) error {
		return each(len(t.witnesses), len(t.witnesses), func(i int) error {
			return eventually(ctx, fmt.Sprint("a page's warning is ", unsaved), func() bool { return t.witnesses[i].warned.Load() == unsaved })
		})
	}
	back := time.Now().Add(outageSpan)
	err := errors.Join(t.db.pgCtl("stop", "--mode", "immediate"), untilTold(true))
	sleep(ctx, time.Until(back))
	if err := errors.Join(err, t.db.pgCtl("start"), untilTold(false)); err != nil {
		return err
	}
	sleep(ctx, outageSpan) // By now any replica that was going to be expelled has been.
	return rollCall(ctx, t.seats, *t.signalled.Load(), outages)
}
