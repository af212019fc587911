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
	if err := c.r.shell.clock.Sleep(c.Context, total); err != nil {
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
	status := sub.spawn(c.Args[1:])
	if errors.Is(context.Cause(ctx), errTimedOut) {
		return statusTimedOut
	}
	return status
}

func watch(c *Call) int {
	interval, ok := parseInterval(c.value("n", "2"))
	if !ok {
		return c.fail("failed to parse argument: '%s'", c.value("n", ""))
	}
	if len(c.Args) == 0 {
		return c.fail("missing command")
	}
	interval = max(interval, 100*time.Millisecond)
	script, clock := strings.Join(c.Args, " "), c.r.shell.clock
	for {
		// However fast the cluster's clock runs, nobody reads more than a few screens a second.
		shortest := time.After(250 * time.Millisecond)
		frame := &capture{budget: c.r.budget}
		sub := c.r.subshell()
		sub.streams = streams{in: &input{}, out: frame, err: frame}
		sub.nested(func() { sub.script(script) })
		heading := ""
		if c.r.onScreen && c.r.shell.width() > 0 {
			heading = eraseScreen
		}
		if !c.has("t") {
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
	now := c.r.shell.clock.Now().UTC()
	format = strings.NewReplacer("%%", "%%", "%N", fmt.Sprintf("%09d", now.Nanosecond())).Replace(format)
	c.print(timefmt.Format(now, format) + "\n")
	return 0
}
