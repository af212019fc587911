package site

import (
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	// An upload is a request whose body may be larger than this.
	uploadBytesMin = 64 << 10
	bodyTimeMax    = 5 * time.Minute
)

// HurryBody gives a request's body a time in which to arrive, since what has come of it is held in memory.
// The server lifts the deadline once it is all read.
func HurryBody(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength != 0 {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTimeMax)) // Only a closed connection takes none.
	}
}

// uploads counts those under way, by user. No route takes a stranger's.
type uploads struct {
	mu     sync.Mutex
	counts map[string]int
}

func (u *uploads) add(who string, change int) (count int) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.counts == nil {
		u.counts = map[string]int{}
	}
	count = u.counts[who] + change
	if u.counts[who] = count; count == 0 {
		delete(u.counts, who)
	}
	return count
}

func (s *Site) limitUploads(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		who, length := User(c).ID, c.Request().ContentLength
		if who == "" || s.Uploads == 0 || length >= 0 && length <= uploadBytesMin {
			return next(c)
		}
		defer s.uploads.add(who, -1)
		if s.uploads.add(who, 1) > s.Uploads {
			c.Response().Header().Set("Connection", "close") // Or the refusal would wait for the body.
			return Refuse(http.StatusTooManyRequests, "At most %d uploads of yours can be under way at one time. Try again when the others have ended.", s.Uploads)
		}
		return next(c)
	}
}
