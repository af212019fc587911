package lessons

import (
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"glassplane/sim"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// readingsMax bounds the work of Knows, which is done with the cluster held.
const readingsMax = 32

// A Judge checks tasks again and again on one cluster. It remembers what each verdict rests on,
// since most steps change none of that. Its zero value is ready, and it is not safe for concurrent use.
type Judge struct {
	grounds map[*Task][]reading
}

// A reading reports whether one of the cluster's functions would still give what it gave.
// It may compare objects and steps by address, because they are immutable.
type reading func(*sim.Cluster) bool

// Check is the task's own.
func (j *Judge) Check(task *Task, cluster *sim.Cluster) Verdict {
	var grounds []reading
	verdict := task.check(cluster, &grounds)
	if j.grounds == nil {
		j.grounds = map[*Task][]reading{}
	}
	if j.grounds[task] = grounds; verdict.Done || len(grounds) > readingsMax {
		delete(j.grounds, task)
	}
	return verdict
}

// Knows reports whether a task was not done at its last Check, and would get the same verdict now. It is quick.
func (j *Judge) Knows(task *Task, cluster *sim.Cluster) bool {
	grounds, known := j.grounds[task]
	return known && !slices.ContainsFunc(grounds, func(same reading) bool { return !same(cluster) })
}

// unforeseeable is the reading of what can change without a write or a step, such as a log.
func unforeseeable(*sim.Cluster) bool { return false }

func readsAnything(*sim.Cluster, []string) reading { return unforeseeable }

// The functions below ignore a bad kind, for which the answer is always the same error.

func readsPresence(cluster *sim.Cluster, arguments []string) reading {
	key, _ := parseKey(arguments)
	absent := cluster.Store().Entry(key) == nil
	return func(later *sim.Cluster) bool { return (later.Store().Entry(key) == nil) == absent }
}

func readsObject(cluster *sim.Cluster, arguments []string) reading {
	key, _ := parseKey(arguments)
	entry := cluster.Store().Entry(key)
	return func(later *sim.Cluster) bool { return later.Store().Entry(key) == entry }
}

func readsList(cluster *sim.Cluster, arguments []string) reading {
	kind, _ := parseKind(arguments[0])
	return readsKind(cluster, kind, arguments[1])
}

func readsPods(cluster *sim.Cluster, arguments []string) reading {
	return readsKind(cluster, schema.GroupKind{Kind: "Pod"}, arguments[0])
}

func readsKind(cluster *sim.Cluster, kind schema.GroupKind, namespace string) reading {
	list := func(c *sim.Cluster) []*store.Entry { return slices.Collect(c.Store().Range(kind, namespace)) }
	entries := list(cluster)
	return func(later *sim.Cluster) bool { return slices.Equal(list(later), entries) }
}

func readsReadiness(cluster *sim.Cluster, arguments []string) reading {
	object := readsObject(cluster, arguments)
	if kind, _ := parseKind(arguments[0]); kind != (schema.GroupKind{Kind: "Service"}) {
		return object
	}
	endpoints := readsKind(cluster, schema.GroupKind{Group: discoveryv1.GroupName, Kind: "EndpointSlice"}, arguments[1])
	return func(later *sim.Cluster) bool { return object(later) && endpoints(later) }
}

func readsSteps(cluster *sim.Cluster, arguments []string) reading {
	list := func(c *sim.Cluster) []*trace.Step { return selectSteps(c, arguments[0], arguments[1]) }
	steps := list(cluster)
	return func(later *sim.Cluster) bool { return slices.Equal(list(later), steps) }
}
