package webhook

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/kubernetes/pkg/util/parsers"
	podsecurity "k8s.io/pod-security-admission/admission"
)

// backendPort is where every backend listens in its pod.
const backendPort = 8443

// backend is a webhook server. It must not change the object, which is nil for a deletion.
type backend func(admission.Operation, runtime.Object) answer

// answer allows the request unless it has a refusal.
type answer struct {
	refusal string
	patched runtime.Object
	// change says what patched has, to end a sentence: "added a container".
	change string
}

// backendOf returns the server that an image runs, with any tag, or nil.
func backendOf(image string) backend {
	switch repository, _, _, _ := parsers.ParseImageName(image); repository {
	case "docker.io/glassplane/sidecar-injector":
		return injectSidecar
	case "docker.io/glassplane/no-privileged":
		return refusePrivileged
	}
	return nil
}

// injectSidecar adds a container named sidecar to each new pod that has none.
func injectSidecar(operation admission.Operation, object runtime.Object) answer {
	sidecar := corev1.Container{Name: "sidecar", Image: "busybox:1.37", Command: []string{"sleep", "infinity"}}
	pod, ok := object.(*corev1.Pod)
	if !ok || operation != admission.Create {
		return answer{}
	}
	if slices.ContainsFunc(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers), func(c corev1.Container) bool { return c.Name == sidecar.Name }) {
		return answer{}
	}
	pod = pod.DeepCopy()
	pod.Spec.Containers = append(pod.Spec.Containers, sidecar)
	return answer{patched: pod, change: "added the container " + sidecar.Name}
}

// refusePrivileged refuses a pod, or a workload's pod template, that has a privileged container.
func refusePrivileged(_ admission.Operation, object runtime.Object) answer {
	if object == nil {
		return answer{}
	}
	_, spec, err := podsecurity.DefaultPodSpecExtractor{}.ExtractPodSpec(object)
	if err != nil || spec == nil {
		return answer{}
	}
	var privileged []string
	for container := range podutil.ContainerIter(spec, podutil.AllContainers) {
		if security := container.SecurityContext; security != nil && security.Privileged != nil && *security.Privileged {
			privileged = append(privileged, container.Name)
		}
	}
	if len(privileged) == 0 {
		return answer{}
	}
	return answer{refusal: fmt.Sprintf("privileged containers are not allowed: %s", strings.Join(privileged, ", "))}
}
