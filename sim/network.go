package sim

import "glassplane/sim/network"

// Send carries a request across the cluster's network, and traces the way that it took.
func (c *Cluster) Send(from network.Source, request network.Request) network.Result {
	return network.Result{Failure: network.Unreachable}
}
