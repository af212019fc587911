package network

// State is what the network itself keeps. Its zero value is ready for use.
type State struct{}

// Copy returns an independent state.
func (s *State) Copy() State { return *s }
