package streams

import (
	"net/http"
	"slices"

	"glassplane/sim"
	"glassplane/sim/apiserver/exchange"
)

const bookmarksMax = 16

// A bookmark is how far one "kubectl run" has read its container's log, which it does just before
// it attaches. What is printed in between is lost or shown twice. That is a rare race on a real
// cluster but would be the rule here, where a command takes no time, so the attach carries on from the bookmark.
type bookmark struct {
	session string
	*follower
}

func (s *Server) mark(c *sim.Cluster, call *exchange.KubeletCall, header http.Header) {
	const sessionBytesMax = 64
	session, run := header.Get("Kubectl-Session"), c.Runtime().Container(call.Pod, call.Container)
	if run != nil && header.Get("Kubectl-Command") == "kubectl run" && len(session) <= sessionBytesMax {
		s.bookmarks = append(s.bookmarks[max(0, len(s.bookmarks)+1-bookmarksMax):], bookmark{session, follow(call.Pod, run)})
	}
}

// resume returns nil if the call's command has left no bookmark in that container.
func (s *Server) resume(call *exchange.KubeletCall, header http.Header) *follower {
	for _, b := range slices.Backward(s.bookmarks) {
		if b.session == header.Get("Kubectl-Session") && b.pod.UID == call.Pod.UID && b.name == call.Container {
			return new(*b.follower)
		}
	}
	return nil
}
