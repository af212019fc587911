package sim

import (
	"glassplane/sim/apiserver"
	"glassplane/sim/client"
	"glassplane/sim/container"
	"glassplane/sim/control"
)

// Runtime returns what runs in the cluster's pods: their logs, files, ports and use of resources.
// It is good until the clock next moves.
func (c *Cluster) Runtime() *container.Runtime {
	return &container.Runtime{State: &c.loop.Containers, Now: c.Now(), Rand: &c.loop.Rand, Send: c.Send, AsNode: c.asNode}
}

func (c *Cluster) asNode(node string) client.Client {
	return func(request client.Request) error {
		_, err := apiserver.Shared().Call(c.served(), "system:node:"+node, control.Kubelet, request)
		return err
	}
}

// AddImages adds to the images that the cluster can pull; docs/containers.md gives the format.
// After an error it has added none.
func (c *Cluster) AddImages(source string) (err error) {
	c.loop.Containers.Images, err = c.loop.Containers.Images.With(source)
	return err
}
