package replicas

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"glassplane/server/database"
)

const standingPath = "/standing"

// Tell posts to a path at the replica that holds a lease, unless none does or this one does.
// The post must be safe to repeat, and is answered with 204.
func (m *Member) Tell(ctx context.Context, name, path string) error {
	if m.Address == "" {
		return nil
	}
	return m.persist(ctx, func() (again bool, err error) {
		holder, err := m.db.Holder(ctx, name)
		if errors.Is(err, database.ErrNotFound) || err == nil && m.isSelf(holder) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		if status, err := m.post(ctx, holder, path); status != http.StatusNoContent {
			return true, fmt.Errorf("%w: %s: status %d: %v", ErrMoving, holder.Address, status, err)
		}
		return false, nil
	})
}

func (m *Member) isSelf(replica database.Replica) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return replica.ID == m.self.ID
}

func (m *Member) post(ctx context.Context, to database.Replica, path string) (status int, err error) {
	ctx, done := m.beginForward(ctx, to)
	defer done()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "https://"+to.Address+path, nil)
	if err != nil {
		return 0, err
	}
	response, err := m.transport.RoundTrip(request)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}

// hearsOfExpulsion is for a replica that has lost the database. It asks another whether that is its own trouble alone, and it has been expelled.
func (m *Member) hearsOfExpulsion() bool {
	other := m.anyOther(func(database.Replica) bool { return true })
	if other.ID == "" {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), m.Timeout/renewals)
	defer cancel()
	status, _ := m.post(ctx, other, standingPath+"?id="+m.self.ID) // No answer says nothing.
	return status == http.StatusGone
}

func (m *Member) serveStanding(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	id := r.URL.Query().Get("id")
	knows := !m.away && m.listed && time.Since(m.renewed) < m.Timeout/2
	present := id == m.self.ID || slices.ContainsFunc(m.others, func(other database.Replica) bool { return other.ID == id })
	m.mu.Unlock()
	if knows && !present {
		w.WriteHeader(http.StatusGone)
	}
}
