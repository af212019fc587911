package server

import (
	"maps"
	"net/http"
	"time"

	"glassplane/server/site"
)

// seatKept is how long after their last cluster has left memory a user is still not a newcomer. It spans a reset, or a page without a cluster.
const seatKept = 10 * time.Minute

// makeRoom decides whether a user may have one more sandbox in memory, and closes an idle one if that is what it takes.
// A newcomer never takes anyone's last, and leaves a tenth of the room to those who are at work. Call it with the mutex held.
func (all *sandboxes) makeRoom(userID string) error {
	total, counts := 0, map[string]int{}
	for place, box := range all.open {
		if box.ctx.Err() == nil {
			total++
			counts[place.UserID]++
		}
	}
	theirs := func(box *sandbox) bool { return box.place.UserID == userID }
	spare := func(box *sandbox) bool { return box.isRun() || counts[box.place.UserID] > 1 }

	room, ownRoom := all.settings.Clusters, all.settings.ClustersPerUser
	if userID == "" { // Shared runs, together.
		ownRoom = max(room/10, ownRoom)
	}
	if counts[userID] >= ownRoom {
		if all.closeIdlest(theirs) {
			return nil
		} else if userID != "" {
			return site.Refuse(http.StatusTooManyRequests, "You have as many clusters open as this server allows (%d). Close one of your other tabs.", ownRoom)
		}
		return refuseNewcomer()
	}

	if atWork := userID != "" && (counts[userID] > 0 || time.Since(all.left[userID]) < seatKept); atWork {
		if total < room || all.closeIdlest(theirs) || all.closeIdlest(spare) {
			return nil
		}
		if counts[userID] > 0 {
			return site.Refuse(http.StatusServiceUnavailable, "This server is full. Close one of your other tabs, and this one will take its place.")
		}
		return refuseNewcomer()
	}
	if total < room-room/10 && LiveHeapBytes() < all.settings.HeapBytes || all.closeIdlest(spare) {
		return nil
	}
	return refuseNewcomer()
}

func refuseNewcomer() error {
	return site.Refuse(http.StatusServiceUnavailable, "This server is full just now. Leave this page open, and it will connect when there is room.")
}

// closeIdlest closes, among those that match, the sandbox that has gone unused for longest, and reports whether there was one.
func (all *sandboxes) closeIdlest(matches func(*sandbox) bool) bool {
	var idlest *sandbox
	for _, box := range all.open {
		if box.users > 0 || box.ctx.Err() != nil || !matches(box) || idlest != nil && idlest.used.Before(box.used) {
			continue
		}
		if unsaved, _ := box.saveFailed.get(); !unsaved {
			idlest = box
		}
	}
	if idlest != nil {
		idlest.cancel()
	}
	return idlest != nil
}

// keepSeat notes that one of a user's sandboxes is leaving memory. Call it with the mutex held.
func (all *sandboxes) keepSeat(userID string) {
	if len(all.left) > 2*all.settings.Clusters {
		maps.DeleteFunc(all.left, func(_ string, left time.Time) bool { return time.Since(left) > seatKept })
	}
	all.left[userID] = time.Now()
}
