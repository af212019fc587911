package sim_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

// brokenFeed panics within the API server's handling of a watch or a stream.
type brokenFeed struct{}

func (brokenFeed) Release()                            {}
func (brokenFeed) Connect(*exchange.KubeletCall) error { panic("a fault made by a test") }

func (brokenFeed) Next(context.Context, int64) ([]store.Change, time.Time, bool) {
	panic("a fault made by a test")
}

func TestAPanicInTheAPIServerEndsOnlyItsRequest(t *testing.T) {
	c := newCluster(t)
	c.apply(`{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: nginx, image: "nginx:1.27"}]}}`)
	c.run(time.Minute)
	get := func(path string) *http.Request {
		r := httptest.NewRequest(http.MethodGet, "/api/v1/namespaces/default/"+path, nil)
		r.Header.Set("Authorization", "Bearer "+c.AdminToken())
		return r
	}

	reply := c.Serve(nil, get("pods/web/log"), nil, brokenFeed{})
	wantText(t, "the code of logs", reply.Code, "500")
	wantWithin(t, "their reply", reply.Body.String(), "the request could not be handled")

	events := httptest.NewRecorder()
	c.Serve(events, get("pods?watch=true"), nil, brokenFeed{})
	wantWithin(t, "the watch before it ended", events.Body.String(), `"type":"ADDED"`)

	code, _ := c.send(http.MethodDelete, "/api/v1/namespaces/default/pods/web", "")
	wantText(t, "the code of the next request", code, "200")
}
