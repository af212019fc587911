package tools

import (
	"strconv"
	"time"

	"glassplane/sim/network"
)

const (
	pingUsage   = "[-c COUNT] [-W SECONDS] HOST"
	pingOptions = "c= W= w= q 4"
	pingsMax    = 100
)

// ping sends four packets unless it is told otherwise, where the real one goes on for ever.
func ping(t *tool) int {
	count, err := strconv.Atoi(t.Value("c", "4"))
	if err != nil || count < 1 || count > pingsMax || len(t.Args) != 1 {
		t.complain("The sandbox's ping takes: ping %s, with a count from 1 to %d", pingUsage, pingsMax)
		return 1
	}
	name, request, received := t.Args[0], network.Request{Host: t.Args[0], Ping: true, Timeout: time.Second}, 0
	for i := range count {
		result, ok := t.send(request, 0)
		if !ok {
			return 1
		} else if isUnresolved(result.Failure) {
			t.complain("ping: bad address '%s'", name)
			return 1
		}
		if request.Host = result.Address; i == 0 {
			t.print("PING %s (%s): 56 data bytes\n", name, result.Address)
		}
		if result.Failure == "" {
			if received++; !t.Has("q") {
				t.print("64 bytes from %s: seq=%d ttl=63 time=%.3f ms\n", result.Address, i, result.Took.Seconds()*1000)
			}
		}
		if i < count-1 && t.Sleep(max(time.Second-result.Took, 0)) != nil {
			return 1
		}
	}
	t.print("\n--- %s ping statistics ---\n%d packets transmitted, %d packets received, %d%% packet loss\n", name, count, received, 100*(count-received)/count)
	if received == 0 {
		return 1
	}
	return 0
}
