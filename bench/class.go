package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	commandTarget = 250 * time.Millisecond
	// A class has collapsed when one command in twenty takes this long.
	collapsedAt = 3 * time.Second
	// One student in so many runs at the pace "real", at which a step's delay can be told. The rest keep the default pace.
	timedEvery     = 10
	settlingAtOnce = 16
)

type classroom struct {
	server   *server
	place    string
	every    time.Duration
	students []*routine
}

func class(flags *flag.FlagSet) func(context.Context, *server) error {
	sizes := flags.String("students", "1000", "the size of the class, or rising sizes with commas between")
	length := flags.Duration("for", 10*time.Minute, "how long the last size is held; if it collapses, the largest that answered in time is")
	trial := flags.Duration("trial", 40*time.Second, "how long each other size is held, and the class with --watchers or --hogs")
	place := flags.String("place", lesson, "the page that the students have open; also "+playground)
	every := flags.Duration("every", commandEvery, "the time between one student's commands")
	watchers := flags.Int("watchers", 0, "afterwards, add students who leave kubectl get pods -w running")
	hogs := flags.Int("hogs", 0, "afterwards, add students who do their worst within the limits")
	again := flags.Int("again", 0, "last of all, hold the class so many times more, each as long as --for")
	return func(ctx context.Context, s *server) error {
		if *every <= 0 {
			return errors.New("--every must be above 0")
		}
		c := &classroom{server: s, place: *place, every: *every}
		if err := c.climb(ctx, strings.Split(*sizes, ","), *trial, *length); err != nil {
			return err
		}
		if *watchers > 0 {
			watching := make([]*student, *watchers)
			if err := each(*watchers, settlingAtOnce, func(i int) error {
				watching[i] = s.student(*place)
				return watching[i].open(ctx)
			}); err != nil {
				return err
			}
			startWatches(ctx, watching)
			c.hold(ctx, fmt.Sprintf(", and %d who watch", *watchers), *trial)
			checkWatches(ctx, watching)
		}
		if *hogs > 0 {
			stop, err := startHogs(ctx, s, *hogs)
			if err != nil {
				return err
			}
			c.hold(ctx, fmt.Sprintf(", and %d at their worst", *hogs), *trial)
			stop()
		}
		for range *again {
			c.hold(ctx, ", again", *length)
		}
		return nil
	}
}

func (c *classroom) climb(ctx context.Context, sizes []string, trial, length time.Duration) error {
	largestInTime := 0
	for i, text := range sizes {
		count, err := strconv.Atoi(text)
		if err != nil || count <= len(c.students) {
			return fmt.Errorf("--students takes rising numbers, and %q is not one", text)
		}
		if err := c.grow(ctx, count); err != nil {
			return err
		}
		span, last := trial, i == len(sizes)-1
		if last {
			span = length
		}
		p95 := c.hold(ctx, "", span)
		if p95 >= collapsedAt {
			break
		} else if last {
			return nil
		} else if p95 <= commandTarget {
			largestInTime = count
		}
	}
	if largestInTime == 0 {
		return errors.New("the class collapsed, and no smaller one answered in time")
	}
	for _, r := range c.students[largestInTime:] {
		r.leave()
	}
	c.students = c.students[:largestInTime]
	sleep(ctx, c.every) // For the work that is overdue.
	c.hold(ctx, "", length)
	return nil
}

func (c *classroom) grow(ctx context.Context, count int) error {
	first := len(c.students)
	for i := first; i < count; i++ {
		c.students = append(c.students, newRoutine(c.server.student(c.place), i))
	}
	err := each(count-first, settlingAtOnce, func(i int) error {
		pace := "steady"
		if (first+i)%timedEvery == 0 {
			pace = "real"
		}
		return c.students[first+i].settle(ctx, 3, pace)
	})
	sleep(ctx, 4*time.Second) // For the last of them to be saved.
	return err
}

// hold runs the class for a span, or until it has collapsed, prints the figures, and returns the commands' 95th percentile.
// A command's time runs from when it was due, so a server that falls behind is not given less to do unnoticed.
func (c *classroom) hold(ctx context.Context, company string, span time.Duration) time.Duration {
	var all, delays timings
	kinds := map[string]*timings{"read": {}, "change": {}, "apply": {}}
	ownBefore, _ := cpuOf(os.Getpid())
	before, began := usageOf(c.server.pid), time.Now()
	running, end := context.WithTimeout(ctx, span)
	defer end()
	var working sync.WaitGroup
	for _, r := range c.students {
		r.feed.record(&delays)
		working.Go(func() {
			for due := began.Add(time.Duration(r.random.Int64N(int64(c.every)))); sleep(running, time.Until(due)); due = due.Add(c.every) {
				kind, err := r.next(ctx)
				kinds[kind].since(due, err)
				all.since(due, err)
			}
		})
	}
	peak := before
	for sleep(running, 10*time.Second) {
		if now := usageOf(c.server.pid); now.allMemory() > peak.allMemory() {
			peak = now
		}
		if all.percentile(95) >= collapsedAt {
			end()
		}
	}
	working.Wait()
	ownAfter, _ := cpuOf(os.Getpid())
	after, took := usageOf(c.server.pid), time.Since(began)

	fmt.Printf("%d students%s, for %v\n", len(c.students), company, took.Round(time.Second))
	all.say("commands")
	for _, kind := range []string{"read", "change", "apply"} {
		kinds[kind].say("  " + kind)
	}
	delays.say("steps, from due to arrived")
	c.sayFeeds()
	commands, _ := all.counts()
	perCommand := func(cpu time.Duration) string { return millis(cpu / time.Duration(max(commands, 1))) }
	say("CPU for a command", "the server %s, its workers %s, this program %s; %.2f cores in all",
		perCommand(after.cpu-before.cpu), perCommand(after.childrenCPU-before.childrenCPU), perCommand(ownAfter-ownBefore),
		float64(after.allCPU()-before.allCPU()+ownAfter-ownBefore)/float64(took))
	if after.allMemory() > peak.allMemory() {
		peak = after
	}
	sayMemory(peak)
	if values, err := c.server.metrics(ctx); err == nil {
		say("history", "shed %.0f times since the start", values["glassplane_shed_histories_total"])
	}
	return all.percentile(95)
}

func (c *classroom) sayFeeds() {
	var steps, missed, broken int64
	for _, r := range c.students {
		theirSteps, theirMissed, isBroken := r.feed.tally()
		if steps, missed = steps+theirSteps, missed+theirMissed; isBroken {
			broken++
		}
	}
	say("all feeds", "%d steps arrived, %d missed; %d feeds closed or showing a problem", steps, missed, broken)
}
