package exchange

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// KubeletCall is a request for a pod's logs, exec, attach or port-forward that has passed every
// stage of the API server, and is now for the pod's kubelet to answer.
type KubeletCall struct {
	Pod *corev1.Pod
	// Container is empty for a port-forward.
	Container string
	// Options are the request's, as one of the four internal Pod…Options types.
	Options runtime.Object
	// Err is why no stream was opened.
	Err error
}
