package main

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"sync"
	"time"
)

func arrive(flags *flag.FlagSet) func(context.Context, *server) error {
	count := flags.Int("students", 300, "how many arrive")
	within := flags.Duration("within", 10*time.Second, "the time over which they arrive, evenly")
	watchers := flags.Int("watchers", 100, "how many of them then leave kubectl get pods -w running")
	return func(ctx context.Context, s *server) error {
		var ready, first timings
		var mu sync.Mutex
		var present []*student
		var arriving sync.WaitGroup
		began := time.Now()
		for i := range *count {
			arriving.Go(func() {
				due, student := began.Add(*within*time.Duration(i)/time.Duration(*count)), s.student(lesson)
				sleep(ctx, time.Until(due))
				err := student.do(ctx, http.MethodGet, "/lessons/"+lessonID, "")
				if err == nil {
					err = student.open(ctx)
				}
				if ready.since(due, err) && first.since(time.Now(), student.terminal.run(ctx, "kubectl get nodes", "Ready")) {
					mu.Lock()
					defer mu.Unlock()
					present = append(present, student)
				}
			})
		}
		arriving.Wait()
		fmt.Printf("%d students in %v; the last had an answer after %v\n", *count, *within, time.Since(began).Round(100*time.Millisecond))
		ready.say("lesson, cluster and prompt")
		first.say("a first command, at once")
		sayMemory(usageOf(s.pid))

		watching := present[:min(*watchers, len(present))]
		if len(watching) == 0 {
			return nil
		}
		var meanwhile timings
		starting, started := context.WithCancel(ctx)
		arriving.Go(func() {
			for _, student := range present[len(watching):] {
				if sleep(starting, 100*time.Millisecond) {
					meanwhile.since(time.Now(), student.terminal.run(ctx, "kubectl get nodes", "Ready"))
				}
			}
		})
		before := usageOf(s.pid)
		startWatches(ctx, watching)
		started()
		arriving.Wait()
		after := usageOf(s.pid)
		meanwhile.say("others' commands meanwhile")
		say("CPU for a watch", "%s", millis((after.allCPU()-before.allCPU())/time.Duration(len(watching))))
		sayMemory(after)
		var others timings
		for _, student := range present[len(watching):] {
			others.since(time.Now(), student.terminal.run(ctx, "kubectl get nodes", "Ready"))
		}
		others.say("the others' next command")
		checkWatches(ctx, watching)
		return nil
	}
}

// startWatches has students begin to watch, all at once. It watches every namespace, so that there is a first answer to wait for.
func startWatches(ctx context.Context, students []*student) {
	var begun timings
	var starting sync.WaitGroup
	for _, s := range students {
		starting.Go(func() {
			began, err := time.Now(), s.terminal.begin("kubectl get pods -A -w")
			if err == nil {
				err = s.terminal.untilPrinted(ctx, "kube-system")
			}
			begun.since(began, err)
		})
	}
	starting.Wait()
	fmt.Printf("%d students begin to watch at once\n", len(students))
	begun.say("the watch's first table")
}

// checkWatches makes a pod from each student's second terminal, and waits for the watch to show it.
func checkWatches(ctx context.Context, students []*student) {
	var shown timings
	for _, s := range students {
		began := time.Now()
		shown.since(began, s.showPodToWatch(ctx))
	}
	shown.say("a new pod, in the watch")
}

func (s *student) showPodToWatch(ctx context.Context) error {
	if err := s.do(ctx, http.MethodPost, "/ui/terminals", `{"from": 1}`); err != nil {
		return err
	}
	second, err := s.openTerminal(ctx, 2)
	if err != nil {
		return err
	}
	defer second.close()
	if err := second.run(ctx, "kubectl run watched --image=nginx:1.27", "created"); err != nil {
		return err
	}
	return s.terminal.untilPrinted(ctx, "watched")
}
