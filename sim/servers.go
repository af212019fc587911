package sim

import (
	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/network"
)

func (c *Cluster) servers() network.Servers { return noServers{} }

// noServers is pods that run no program, and so listen on no port.
type noServers struct{}

func (noServers) Listener(*corev1.Pod, int, corev1.Protocol) (network.Listener, bool) {
	return network.Listener{}, false
}

func (noServers) Answer(*corev1.Pod, int, string, network.HTTPRequest) (network.Response, bool) {
	return network.Response{}, false
}

func (noServers) Log(*corev1.Pod, string, string) {}
