// Command bench measures a built glassplane from outside, over HTTP and websockets on loopback.
// It reads /proc, so it needs Linux. docs/performance.md has its figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
)

// A scenario declares its flags, and returns what to run on a server that has been started.
type scenario struct {
	name, summary string
	declare       func(*flag.FlagSet) func(context.Context, *server) error
}

var scenarios = []scenario{
	{"class", "students who each run a command every 20 seconds", class},
	{"arrive", "a class that opens a lesson at once, and leaves watches running", arrive},
	{"exams", "mock exams that end at one deadline", exams},
	{"stored", "a database with many clusters", stored},
	{"crash", "kill -9 at random moments, and then SIGTERM", crash},
	{"replicas", "replicas on PostgreSQL: the database's load, and then faults", replicas},
	{"soak", "memory and goroutines while students come and go", soak},
	{"compare", "one cluster, beside a real control plane", compare},
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) (err error) {
	chosen := slices.IndexFunc(scenarios, func(s scenario) bool { return len(args) > 0 && s.name == args[0] })
	if chosen < 0 {
		usage := "name a scenario, as in: go run ./bench class --binary ./glassplane\n"
		for _, s := range scenarios {
			usage += fmt.Sprintf("\n  %-8s %s", s.name, s.summary)
		}
		return errors.New(usage + "\n\nEach takes --help. The server's settings come from the GLASSPLANE_* variables.")
	}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	binary := flags.String("binary", "./glassplane", "the program to measure")
	measure := scenarios[chosen].declare(flags)
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	if runtime.GOOS != "linux" {
		return errors.New("memory and CPU are read from /proc, so this needs Linux")
	}

	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer cancel()
	s, err := newServer(*binary)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.remove()) }()
	fmt.Printf("%s, on %d cores with a load average of %s\n", args[0], runtime.NumCPU(), loadAverage())
	if args[0] != "replicas" { // That starts several of its own.
		if err := s.start(ctx); err != nil {
			return err
		}
	}
	return errors.Join(measure(ctx, s), ctx.Err())
}
