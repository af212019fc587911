package main

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"time"
)

const (
	idleSpan = 10 * time.Second
	// Commands are timed once a few have run.
	warmRuns, warmUpRuns = 20, 3
)

func compare(flags *flag.FlagSet) func(context.Context, *server) error {
	other := flags.String("control-plane", "", "a command that runs a real one until SIGTERM, and writes the file given with --kubeconfig once it is usable; kubectl must be on the PATH")
	return func(ctx context.Context, s *server) error {
		fmt.Println("Glassplane, in the page")
		for _, measure := range []func(context.Context, *server) error{measureCommands, measureNewClusters, measureLessons} {
			if err := measure(ctx, s); err != nil {
				return err
			}
		}
		fmt.Println("Glassplane, through its API, with a clock too fast to wait for")
		if err := withPlane(ctx, s.dir, []string{s.binary, "cluster", "--speed", "10000"}, func(p *plane) error { return p.measureScaling(ctx, 9) }); err != nil || *other == "" {
			return err
		}
		fmt.Println("The real control plane")
		return withPlane(ctx, s.dir, strings.Fields(*other), func(p *plane) error {
			say("until it answers", "%s", millis(p.startup))
			sleep(ctx, idleSpan/2)
			before := usageOf(p.pid)
			sleep(ctx, idleSpan)
			after := usageOf(p.pid)
			say("memory (PSS)", "%v in the processes that the command started, and %v in its own", after.childrenMemory, after.memory)
			say("idle CPU", "%s of a core in those processes", share(after.childrenCPU-before.childrenCPU))
			if err := p.measureCommands(ctx); err != nil {
				return err
			}
			return p.measureScaling(ctx, 1)
		})
	}
}

func share(cpu time.Duration) string {
	return fmt.Sprintf("%.1f%%", 100*float64(cpu)/float64(idleSpan))
}

// timeCommands times kubectl on a cluster with three pods. Each apply changes the Deployment.
func timeCommands(ctx context.Context, save func(manifest string) error, run func(line, want string) error) error {
	var gets, applies timings
	for i := -warmUpRuns; i < warmRuns; i++ {
		if err := save(manifest(3, 100+i)); err != nil {
			return err
		}
		for _, command := range []struct {
			line, want string
			timings    *timings
		}{{applyWeb, "deployment.apps/web configured", &applies}, {"kubectl get pods", "web-", &gets}} {
			sleep(ctx, 100*time.Millisecond)
			began := time.Now()
			if err := run(command.line, command.want); err != nil {
				return err
			} else if i >= 0 {
				command.timings.since(began, nil)
			}
		}
	}
	gets.say("kubectl get pods")
	applies.say("kubectl apply")
	return nil
}

func measureCommands(ctx context.Context, s *server) error {
	student := s.student(playground)
	if err := student.settle(ctx, 3, "steady"); err != nil {
		return err
	}
	return timeCommands(ctx,
		func(manifest string) error { return student.saveFile(ctx, "web.yaml", manifest) },
		func(line, want string) error { return student.terminal.run(ctx, line, want) })
}

// measureNewClusters leaves each one's feed open, so its memory includes a connection.
func measureNewClusters(ctx context.Context, s *server) error {
	const count = 200
	heapBefore, err := s.liveHeap(ctx)
	if err != nil {
		return err
	}
	var drawn timings
	before := usageOf(s.pid)
	for range count {
		student := s.student(playground)
		if err := student.do(ctx, http.MethodPost, "/ui/session", ""); err != nil {
			return err
		}
		began := time.Now()
		if _, err := student.openFeed(ctx); !drawn.since(began, err) {
			return err
		}
	}
	drawn.say("new: stored and drawn")
	sleep(ctx, idleSpan/2)
	busy := usageOf(s.pid)
	sleep(ctx, idleSpan)
	idle := usageOf(s.pid)
	heap, err := s.liveHeap(ctx)
	say("memory of a new cluster", "%v of live heap, %v of PSS", (heap-heapBefore)/count, (idle.memory-before.memory)/count)
	say("idle CPU", "%s of a core for the server with its workers and %d open clusters", share(idle.allCPU()-busy.allCPU()), count)
	return err
}

func measureLessons(ctx context.Context, s *server) error {
	const count, pods = 10, 20
	before, err := s.liveHeap(ctx)
	if err != nil {
		return err
	}
	students := make([]*student, count)
	if err := each(count, count, func(i int) error {
		students[i] = s.student(lesson)
		if err := students[i].settle(ctx, pods, "steady"); err != nil {
			return err
		}
		for _, read := range reads {
			if err := students[i].terminal.run(ctx, read.line, read.want); err != nil {
				return err
			}
		}
		return nil
	}); err != nil {
		return err
	}
	sleep(ctx, idleSpan/2)
	after, err := s.liveHeap(ctx)
	if err != nil {
		return err
	}
	say("a lesson with 20 pods", "%v of live heap", (after-before)/count)

	if err := s.restart(ctx); err != nil {
		return err
	}
	var waking timings
	for _, student := range students {
		sleep(ctx, 200*time.Millisecond)
		waking.since(time.Now(), student.wake(ctx, pods))
	}
	waking.say("waking it, until drawn")
	return nil
}
