package shell

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/itchyny/timefmt-go"
)

// This file has the builtins that use the cluster's simulated clock.

const forever = 100 * 365 * 24 * time.Hour

func parseInterval(s string) (time.Duration, bool) {
	unit := time.Second
	if s != "" {
		if u, ok := map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': 24 * time.Hour}[s[len(s)-1]]; ok {
			unit, s = u, s[:len(s)-1]
		}
	}
	n, err := strconv.ParseFloat(s, 64)
	return time.Duration(min(n*float64(unit), float64(forever))), err == nil && n >= 0
}

func sleep(c *Call) int {
	if len(c.Args) == 0 {
		return c.fail("missing operand")
	}
	var total time.Duration
	for _, arg := range c.Args {
		d, ok := parseInterval(arg)
		if !ok {
			return c.fail("invalid time interval '%s'", arg)
		}
		total = min(total+d, forever)
	}
	if err := c.Sleep(total); err != nil {
		return c.fail("%v", err)
	}
	return 0
}

var errTimedOut = errors.New("timed out")

func timeout(c *Call) int {
	const statusMisuse = 125
	if len(c.Args) < 2 {
		c.fail("missing operand")
		return statusMisuse
	}
	limit, ok := parseInterval(c.Args[0])
	if !ok {
		c.fail("invalid time interval '%s'", c.Args[0])
		return statusMisuse
	}
	if c.r.resumption != nil {
		return c.r.withDeadline(limit, c.Args[1:])
	}
	ctx, stop := context.WithCancelCause(c.Context)
	defer stop(nil)
	sub := c.r.subshell()
	sub.ctx = ctx
	if clock := sub.shell.clock; limit > 0 {
		go func() {
			if clock.Sleep(ctx, limit) == nil {
				stop(errTimedOut)
			}
		}()
	}
	if sub.spawn(c.Args[1:]); errors.Is(context.Cause(ctx), errTimedOut) {
		return statusTimedOut
	}
	return sub.status
}

// withDeadline is timeout in a Process.
func (r *runner) withDeadline(limit time.Duration, args []string) int {
	outer, deadline := r.deadline, r.now().Add(limit)
	own := limit > 0 && (outer.IsZero() || deadline.Before(outer))
	if own {
		r.deadline = deadline
	}
	r.spawn(args)
	r.then(func(r *runner) {
		if r.deadline = outer; own && r.jump == timeoutJump {
			r.jump, r.status = noJump, statusTimedOut
		}
	})
	return r.status
}

// follow prints what is added to a file, looking once a second.
func (r *runner) follow(name string, printed int) {
	for !r.paused {
		if r.stopped() || !r.budget.spend(stepCost) {
			return
		}
		if data, err := r.system.Files.Read(name); err == nil {
			if len(data) < printed {
				printed = 0
			}
			r.say(r.out, string(data[printed:]))
			printed = len(data)
		}
		if r.resumption != nil && !r.outermost {
			_ = r.sleep(r.ctx, forever) // it cannot pause here, to look again
		} else if r.sleep(r.ctx, time.Second) != nil {
			return
		}
		r.yield()
	}
	r.then(func(r *runner) { r.follow(name, printed) })
}

func watch(c *Call) int {
	interval, ok := parseInterval(c.Value("n", "2"))
	if !ok {
		return c.fail("failed to parse argument: '%s'", c.Value("n", ""))
	}
	if len(c.Args) == 0 {
		return c.fail("missing command")
	}
	if c.r.resumption != nil {
		return c.fail("%v; use a loop with sleep", unsupported("watch as a container's command"))
	}
	interval = max(interval, 100*time.Millisecond)
	script, clock := strings.Join(c.Args, " "), c.r.shell.clock
	for {
		// However fast the cluster's clock runs, nobody reads more than a few screens a second.
		shortest := time.After(250 * time.Millisecond)
		frame := &capture{}
		sub := c.r.subshell()
		sub.streams = streams{inputs: []*input{{}}, out: frame, err: frame}
		sub.nested(func() { sub.script(script) })
		heading := ""
		if c.Columns() > 0 {
			heading = eraseScreen
		}
		if !c.Has("t") {
			heading += fmt.Sprintf("Every %.1fs: %s    %s\n\n", interval.Seconds(), script, clock.Now().UTC().Format(time.TimeOnly))
		}
		c.print(heading + string(frame.data))
		if err := clock.Sleep(c.Context, interval); err != nil {
			return c.fail("%v", err)
		}
		select {
		case <-shortest:
		case <-c.Context.Done():
			return statusInterrupted
		}
	}
}

func date(c *Call) int {
	const maxFormatBytes = 256
	format := "%a %b %e %H:%M:%S UTC %Y"
	for _, arg := range c.Args {
		switch {
		case arg == "-u" || arg == "--utc":
		case arg == "-I":
			format = "%F"
		case arg == "-Iseconds" || arg == "-Is" || arg == "--iso-8601=seconds":
			format = "%FT%T+00:00"
		case strings.HasPrefix(arg, "+") && len(arg) <= maxFormatBytes:
			format = arg[1:]
		default:
			return c.fail("%v", unsupported("'"+arg+"'"))
		}
	}
	now := c.Now().UTC()
	format = strings.NewReplacer("%%", "%%", "%N", fmt.Sprintf("%09d", now.Nanosecond())).Replace(format)
	c.print(timefmt.Format(now, format) + "\n")
	return 0
}
