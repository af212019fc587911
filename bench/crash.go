package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"syscall"
	"time"
)

const ageTarget = 5 * time.Second

// ledger counts what the server acknowledged, and what of it was not there after a restart.
type ledger struct {
	mu                 sync.Mutex
	acknowledged, lost map[string]int
	// ages has, for each cluster that came back, how long before the signal the first change that it lacks was acknowledged.
	ages timings
	// finishers has the sessions of those who completed a task in this round.
	finishers []string
}

const (
	answers     = "exam answers"
	files       = "saved files"
	completions = "task completions"
	changes     = "changes to clusters"
)

func newLedger() *ledger { return &ledger{acknowledged: map[string]int{}, lost: map[string]int{}} }

func (l *ledger) note(what string, acknowledged, lost int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.acknowledged[what] += acknowledged
	l.lost[what] += lost
}

func crash(flags *flag.FlagSet) func(context.Context, *server) error {
	kills := flags.Int("kills", 50, "how many times to kill the server")
	count := flags.Int("students", 6, "how many work without a break")
	seed := flags.Uint64("seed", 1, "decides the moments")
	return func(ctx context.Context, s *server) error {
		witnesses := make([]*witness, *count)
		if err := each(*count, *count, func(i int) (err error) {
			witnesses[i], err = newWitness(ctx, s)
			return err
		}); err != nil {
			return err
		}
		sleep(ctx, ageTarget)
		random := rand.New(rand.NewPCG(*seed, 0))
		rounds := func(signal os.Signal, times int) error {
			l := newLedger()
			for round := range times {
				after := 500*time.Millisecond + time.Duration(random.Int64N(int64(7*time.Second)))
				if err := crashOnce(ctx, s, witnesses, l, signal, after); err != nil {
					return fmt.Errorf("round %d: %w", round+1, err)
				}
			}
			fmt.Printf("%d × %v, with %d students at work\n", times, signal, *count)
			err := l.judge(signal == syscall.SIGKILL)
			if l.ages.percentile(100) > ageTarget {
				err = errors.Join(err, fmt.Errorf("a cluster came back more than %v old", ageTarget))
			}
			return err
		}
		return errors.Join(rounds(syscall.SIGKILL, *kills), rounds(syscall.SIGTERM, max(*kills/10, 1)))
	}
}

// judge allows a crash to lose the latest changes to clusters, and nothing else.
func (l *ledger) judge(crashed bool) (err error) {
	for _, what := range []string{answers, files, completions, changes} {
		if l.acknowledged[what]+l.lost[what] > 0 {
			say(what, "%d acknowledged, %d lost", l.acknowledged[what], l.lost[what])
		}
		if l.lost[what] > 0 && (what != changes || !crashed) {
			err = errors.Join(err, fmt.Errorf("%s were lost", what))
		}
	}
	l.ages.say("the age of a cluster")
	return err
}

func crashOnce(ctx context.Context, s *server, witnesses []*witness, l *ledger, signal os.Signal, after time.Duration) error {
	working, stop := context.WithCancel(ctx)
	defer stop()
	var work sync.WaitGroup
	failures := make(chan error, 3*len(witnesses)+1)
	repeat := func(pause time.Duration, act func(context.Context, *ledger) error) {
		work.Go(func() {
			for ok := true; ok; ok = sleep(working, pause) {
				if err := act(ctx, l); err != nil {
					failures <- err
					return
				}
			}
		})
	}
	for _, w := range witnesses {
		repeat(100*time.Millisecond, w.answerNext)
		repeat(100*time.Millisecond, w.saveNext)
		repeat(500*time.Millisecond, w.changeNext)
	}
	repeat(200*time.Millisecond, func(ctx context.Context, l *ledger) error { return completeTask(ctx, s, l) })

	sleep(ctx, after)
	if len(failures) > 0 {
		return fmt.Errorf("before the signal: %w", <-failures)
	}
	signalled := time.Now()
	if err := s.stop(signal); err != nil && signal != syscall.SIGKILL {
		return err
	}
	stop()
	work.Wait()
	if err := s.start(ctx); err != nil {
		return err
	}
	if err := checkDatabase(ctx, s, l); err != nil {
		return err
	}
	return each(len(witnesses), len(witnesses), func(i int) error { return witnesses[i].check(ctx, l, signalled) })
}
