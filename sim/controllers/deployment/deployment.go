// Package deployment rolls a Deployment out. It keeps one ReplicaSet for each version of the pod
// template and moves replicas from the old ones to the new one. It never touches a pod.
//
// https://kubernetes.io/docs/concepts/workloads/controllers/deployment/
package deployment

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/controller"
	"k8s.io/kubernetes/pkg/controller/deployment/util"

	"glassplane/sim/control"
	"glassplane/sim/controllers/workload"
	"glassplane/sim/store"
)

// Components returns the Deployment controller.
func Components() []control.Component {
	return []control.Component{{Name: "deployment-controller", Process: control.ControllerManager, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	switch object := event.Latest().(type) {
	case *appsv1.Deployment:
		w.Wake(event.Key)
	case *appsv1.ReplicaSet:
		workload.WakeClaimants[*appsv1.Deployment](w, event)
	case *corev1.Pod:
		// The Recreate strategy waits for the old pods to end.
		owner := metav1.GetControllerOfNoCopy(object)
		if owner == nil || event.New != nil && !podutil.IsPodTerminal(object) {
			return
		}
		if rs := store.Get[*appsv1.ReplicaSet](w.Store, object.Namespace, owner.Name); rs != nil {
			w.WakeOwner(store.Event{New: rs}, store.KeyFor[*appsv1.Deployment]("", "").GroupKind())
		}
	}
}

// rollout is one look at a Deployment. It holds copies, and keeps them current as it writes.
type rollout struct {
	c      *control.Context
	stored *appsv1.Deployment
	// d gathers the status and revision that are written at the end.
	d        *appsv1.Deployment
	replicas int32
	// newRS has the Deployment's pod template. It is nil until there is such a ReplicaSet.
	newRS *appsv1.ReplicaSet
	// oldRSs are the others, oldest first.
	oldRSs []*appsv1.ReplicaSet
}

func reconcile(c *control.Context, key store.Key) error {
	c.CancelTimer()
	d := store.Get[*appsv1.Deployment](c.Store, key.Namespace, key.Name)
	if d == nil {
		return nil
	}
	owned, err := workload.Claim(c, d, store.List[*appsv1.ReplicaSet](c.Store, key.Namespace))
	if err != nil {
		return err
	}
	for i := range owned {
		owned[i] = owned[i].DeepCopy()
	}
	r := &rollout{c: c, stored: d, d: d.DeepCopy(), replicas: *d.Spec.Replicas}
	r.newRS = util.FindNewReplicaSet(d, owned) // This also sorts them by age.
	r.oldRSs = slices.DeleteFunc(owned, func(rs *appsv1.ReplicaSet) bool { return rs == r.newRS })
	r.noteWhatIsThere()

	err = r.act()
	return cmp.Or(err, r.updateStatus())
}

func (r *rollout) act() error {
	deleting := r.d.DeletionTimestamp != nil
	if !deleting {
		r.markPause()
	}
	if err := r.syncRevision(); err != nil {
		return err
	}

	var err error
	rolling := false
	switch {
	case deleting:
	case r.d.Spec.Paused || r.wasRescaled():
		err = r.rescale()
	case util.IsRollingUpdate(r.d):
		rolling, err = true, r.rollingUpdate()
	default:
		rolling, err = true, r.recreate()
	}
	if err != nil {
		return err
	}

	r.countReplicas()
	if rolling {
		r.markProgress()
		r.markReplicaFailure()
	}
	if !deleting && (r.d.Spec.Paused || util.DeploymentComplete(r.d, &r.d.Status)) {
		return r.trimHistory()
	}
	return nil
}

// all returns the old ReplicaSets and then the new one, if it exists.
func (r *rollout) all() []*appsv1.ReplicaSet {
	if r.newRS == nil {
		return slices.Clone(r.oldRSs)
	}
	return append(slices.Clip(r.oldRSs), r.newRS)
}

// active returns the ReplicaSets that want pods.
func (r *rollout) active() []*appsv1.ReplicaSet { return controller.FilterActiveReplicaSets(r.all()) }

func (r *rollout) noteWhatIsThere() {
	r.c.Note("Deployment %s wants %s.", r.d.Name, control.Plural(r.replicas, "pod"))
	for _, rs := range r.all() {
		age := "Old"
		if rs == r.newRS {
			age = "New"
		} else if *rs.Spec.Replicas == 0 && rs.Status.Replicas == 0 {
			continue
		}
		r.c.Note("%s ReplicaSet %s wanted %d, had %d, and %d were available.", age, rs.Name, *rs.Spec.Replicas, rs.Status.Replicas, rs.Status.AvailableReplicas)
	}
}
