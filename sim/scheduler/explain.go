package scheduler

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelpers "k8s.io/component-helpers/resource"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/interpodaffinity"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"

	"glassplane/sim/control"
	"glassplane/sim/trace"
)

// plainObstacles finish the phrase "2 nodes ..." for each filter plugin.
var plainObstacles = map[string]string{
	names.NodeUnschedulable:  "had been cordoned",
	names.TaintToleration:    "had a taint it does not tolerate",
	names.NodeAffinity:       "did not match its node selector or affinity",
	names.NodePorts:          "had its host port in use",
	names.VolumeRestrictions: "could not share a volume that another pod uses",
	names.VolumeBinding:      "could not get at the storage it claims",
	names.VolumeZone:         "lay outside its volume's zone",
	names.PodTopologySpread:  "would break its topology spread constraints",
	names.InterPodAffinity:   "would break a pod anti-affinity rule",
}

func obstacle(row trace.Candidate) string {
	var lacking []string
	for _, reason := range row.Reasons {
		if name, ok := strings.CutPrefix(reason, "Insufficient "); ok {
			lacking = append(lacking, name)
		}
	}
	switch {
	case len(lacking) > 0:
		slices.Sort(lacking)
		return "had too little unrequested " + strings.Join(lacking, " and ")
	case row.FilteredBy == names.NodeResourcesFit:
		return "had no room for one more pod"
	case slices.Contains(row.Reasons, interpodaffinity.ErrReasonAffinityRulesNotMatch):
		return "had none of the pods it must be near"
	default:
		return cmp.Or(plainObstacles[row.FilteredBy], "failed "+row.FilteredBy)
	}
}

// obstacles sums up why nodes were ruled out, commonest first.
func obstacles(d *decision) string {
	if d.refusal != nil {
		return d.refusal.Message()
	}
	if len(d.table.Nodes) == 0 {
		return "the cluster has no nodes"
	}
	var phrases []string
	counts := map[string]int{}
	for _, row := range d.table.Nodes {
		if row.FilteredBy == "" {
			continue
		}
		phrase := obstacle(row)
		if counts[phrase]++; counts[phrase] == 1 {
			phrases = append(phrases, phrase)
		}
	}
	slices.SortStableFunc(phrases, func(a, b string) int { return counts[b] - counts[a] })
	for i, phrase := range phrases {
		phrases[i] = control.Plural(counts[phrase], "node") + " " + phrase
	}
	return strings.Join(phrases, ", ")
}

func noteWhatWasSeen(c *control.Context, d *decision) {
	requests := resourcehelpers.PodRequests(d.pod, resourcehelpers.PodResourcesOptions{})
	c.Note("Pod %s requests %s CPU and %s memory. Only requests count here, not limits or actual use.", d.pod.Name, amount(requests.Cpu()), amount(requests.Memory()))
	if priority(d.pod) != 0 {
		c.Note("Its priority is %d.", priority(d.pod))
	}
	if ruledOut := obstacles(d); d.table.Winner != "" && ruledOut != "" {
		c.Note("Ruled out: %s.", ruledOut)
	}
}

func amount(quantity *resource.Quantity) string {
	if quantity.IsZero() {
		return "no"
	}
	return quantity.String()
}

func podNames(pods []string) string {
	switch {
	case len(pods) == 1:
		return "pod " + pods[0]
	case len(pods) <= 3:
		return "pods " + strings.Join(pods, ", ")
	default:
		return fmt.Sprintf("%d pods", len(pods))
	}
}
