// Package exchange ties one API request to one cluster.
//
// The API server's handlers, registries and plugins are built once and shared by every cluster of
// the process. Whatever belongs to one cluster reaches them through the request's context.
package exchange

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/metrics/pkg/apis/metrics"

	"glassplane/sim/client"
	"glassplane/sim/random"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// Limits bound what one cluster can store. They are the sandbox's, not Kubernetes'.
type Limits struct{ Nodes, Pods, Objects, Bytes int }

// Encryption lists the revisions after which encryption at rest was switched on, off, on and so forth.
type Encryption []int64

// Covers reports whether a Secret written at a revision is encrypted.
func (e Encryption) Covers(revision int64) bool {
	switches, _ := slices.BinarySearch(e, revision)
	return switches%2 == 1
}

// On reports whether Secrets are being encrypted.
func (e Encryption) On() bool { return len(e)%2 == 1 }

// Revoked keeps the tokens of deleted objects from working again when a rewind brings the objects back.
// It has, by an object's UID, the last revision at which such a token was issued.
type Revoked map[types.UID]int64

// EveryUID stands for all objects in Revoked.
const EveryUID types.UID = ""

// Covers reports whether a token that is bound to an object, and was issued at a revision, is revoked.
func (r Revoked) Covers(uid types.UID, issued int64) bool {
	last := max(r[uid], r[EveryUID])
	return last > 0 && issued <= last
}

// Cluster is what the API server needs of the cluster that it is serving.
type Cluster struct {
	Store *store.Store
	Rand  *random.Source
	Now   time.Time
	// Secret signs the cluster's tokens.
	Secret  []byte
	Revoked Revoked
	Limits  Limits
	// Encryption says which revisions of Secrets are encrypted at rest.
	Encryption Encryption
	// IsStopped reports whether a process, such as etcd, is stopped.
	IsStopped func(process string) bool
	Meter     Meter
}

// Meter measures for the metrics API. A reading is nil where the use is not known.
type Meter interface {
	Node(*corev1.Node) *metrics.NodeMetrics
	Pod(*corev1.Pod) *metrics.PodMetrics
}

// Feed serves a watch or a stream, which outlives the request's hold on the cluster.
type Feed interface {
	// Release is called once the watch is open. The request touches the cluster no more.
	Release()
	// Next waits for changes after a revision, and returns them with the simulated time.
	// It returns false if they are no longer kept, and no changes once ctx or the cluster ends.
	Next(ctx context.Context, revision int64) (changes []store.Change, now time.Time, kept bool)
	// Connect asks a kubelet for a stream, which is then served in place of the request's reply.
	Connect(*KubeletCall) error
}

// Exchange is one request in progress.
type Exchange struct {
	Cluster
	// Caller is set for a component's request, which carries no token.
	Caller user.Info
	// Loopback makes further requests as the API server itself.
	Loopback client.Client
	// Feed is nil where watches cannot be served.
	Feed Feed
	// Connect is the Feed's, and nil where streams cannot be served. Kubelet is what it was called with.
	Connect func(*KubeletCall) error
	Kubelet *KubeletCall
	// WallAges asks for timestamps moved to the wall clock, for a reader that subtracts them from it.
	WallAges bool
	// Began is the wall time of the request's start, by which upstream's own timestamps are recognised.
	Began time.Time
	// GracePeriod is what a deletion asked for.
	GracePeriod *int64
	// Unread is a kind for which the caller takes what is written from the store, so that storage need not decode it.
	Unread schema.GroupKind
	// Written is that object, once it is stored.
	Written store.Object
	// Record is the request's entry in the trace.
	Record trace.Request

	deciding bool
}

type contextKey struct{}

// Into returns a context that carries the exchange.
func Into(ctx context.Context, e *Exchange) context.Context {
	return context.WithValue(ctx, contextKey{}, e)
}

// From returns the exchange of a request's context.
func From(ctx context.Context) *Exchange { return ctx.Value(contextKey{}).(*Exchange) }

// Enter records that the request has reached a stage. An error before Pass is that stage's refusal.
func (e *Exchange) Enter(stage string) {
	e.deciding = true
	stages := e.Record.Stages
	// A stage can be met again: a deletion that first marks the object, or a collection of them.
	if again := slices.IndexFunc(stages, func(s trace.Stage) bool { return s.Name == stage }); again >= 0 {
		e.Record.Stages = stages[:again+1]
		return
	}
	e.Record.Stages = append(stages, trace.Stage{Name: stage})
}

// Pass records that the current stage let the request through.
func (e *Exchange) Pass() { e.deciding = false }

// Deciding reports whether a stage was entered and has not passed the request.
func (e *Exchange) Deciding() bool { return e.deciding }

// Note adds a plain sentence to the current stage, such as what an admission plugin changed.
func (e *Exchange) Note(format string, args ...any) {
	const notesMax, noteBytesMax = 20, 2 << 10
	if len(e.Record.Stages) == 0 {
		return
	}
	stage := &e.Record.Stages[len(e.Record.Stages)-1]
	note := fmt.Sprintf(format, args...)
	if len(note) > noteBytesMax {
		note = strings.ToValidUTF8(note[:noteBytesMax], "") + "…"
	}
	if len(stage.Notes) < notesMax && !slices.Contains(stage.Notes, note) {
		stage.Notes = append(stage.Notes, note)
	}
}
