package workload

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/control"
)

// Pods names one or two pods in a sentence, and counts more.
func Pods(pods []*corev1.Pod) string {
	switch len(pods) {
	case 1:
		return "pod " + pods[0].Name
	case 2:
		return fmt.Sprintf("pods %s and %s", pods[0].Name, pods[1].Name)
	default:
		return control.Plural(len(pods), "pod")
	}
}

// Terminating is the end of a sentence about a status: how many further pods are on their way out, if any.
func Terminating(count *int32) string {
	if count == nil || *count == 0 {
		return ""
	}
	return fmt.Sprintf(", besides %d terminating", *count)
}

// Are counts a noun together with its verb: "1 pod is", "3 pods are".
func Are[N int | int32](count N, noun string) string {
	if count == 1 {
		return "1 " + noun + " is"
	}
	return control.Plural(count, noun) + " are"
}
