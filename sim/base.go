package sim

import (
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/authentication/user"

	"glassplane/sim/apiserver"
	"glassplane/sim/bootstrap"
	"glassplane/sim/control"
	"glassplane/sim/kubelet"
	"glassplane/sim/random"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// base is the cluster that every new one is a copy of. It is installed once per process, through
// the API and by the components, as kubeadm would have done a few minutes earlier.
var base = sync.OnceValue(func() *control.Loop {
	const installation = 5 * time.Minute
	began := time.Now().UTC().Add(-installation).Truncate(time.Second)
	limits := Limits{}.orDefaults()
	loop := control.NewLoop(components, store.New(0), trace.NewLog(limits.ofTrace(), 0, nil), random.New(0, 0), began)
	c := &Cluster{loop: loop, limits: limits, secret: []byte("no token outlives the installation")}
	if err := c.install(); err != nil {
		panic(fmt.Errorf("installing the base cluster: %w", err)) // It depends on nothing but the code.
	}
	c.RunFor(installation)
	// The system pods' events would cost every stored cluster room. The nodes' are in default, and stay.
	for _, event := range store.List[*corev1.Event](loop.Store, metav1.NamespaceSystem) {
		loop.Store.Delete(store.KeyOf(event))
	}
	loop.Store.TakeEvents()
	loop.Store.Compact(0)
	loop.Begin(trace.NewLog(limits.ofTrace(), 0, nil), loop.Rand, loop.Now())
	return loop
})

func (c *Cluster) install() error {
	asAPIServer := c.clientAs(user.APIServerUser, control.APIServer)
	for _, object := range bootstrap.Objects(apiserver.Shared().Versions()) {
		if err := asAPIServer.Create(object); err != nil {
			return err
		}
	}
	for _, machine := range kubelet.DefaultMachines() {
		if err := c.join(machine, nil); err != nil {
			return err
		}
	}
	c.RunFor(0)
	for _, manifests := range addons {
		if err := c.apply(c.clientAs("admin", "kubeadm"), manifests); err != nil {
			return err
		}
	}
	return nil
}

// Prepare does the work that the first cluster of a process would otherwise wait for.
func Prepare() { baseParts() }
