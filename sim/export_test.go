package sim

import (
	"glassplane/sim/apiserver"
	"glassplane/sim/client"
	"glassplane/sim/trace"
)

// StepThrough is Step with another API server.
func (c *Cluster) StepThrough(api *apiserver.Server) *trace.Step { return c.stepThrough(api) }

// CallThrough makes a request the way a component does.
func (c *Cluster) CallThrough(api *apiserver.Server, user, manager string, request client.Request) (trace.Request, error) {
	return api.Call(c.served(), user, manager, request)
}

// EncodePlainly is Encode in format 1, and in one piece.
func (s *Snapshot) EncodePlainly() ([]byte, error) {
	content, err := s.content()
	if err != nil {
		return nil, err
	}
	return zipJSON(content)
}
