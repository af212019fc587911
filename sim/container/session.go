package container

import (
	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/shell"
)

// Session is a shell in a running container, for exec and attach. It runs on its caller's
// goroutine, outside the cluster's lock. Close it when it is done.
type Session struct {
	*shell.Shell
	// Args is the container's own command line. To attach to one that AwaitsInput, run that,
	// copy the output to Write, and give the status to Exit.
	Args []string

	inside *inside
	system shell.System
}

// Open returns a session, or ErrNotRunning. Call it, and the session's methods, without holding the cluster.
func Open(access Access, clock shell.Clock, pod *corev1.Pod, name string) (*Session, error) {
	var s *Session
	access(func(r *Runtime) {
		if c := r.running(pod, name); c != nil {
			s = &Session{Args: c.Args, inside: r.inside(pod, c)}
			s.inside.access, s.inside.session = access, true
			s.system = s.inside.system(c)
		}
	})
	if s == nil {
		return nil, ErrNotRunning
	}
	s.Shell = shell.New(s.system, clock)
	return s, nil
}

// Find returns the runtime's error if the image cannot start a command.
func (s *Session) Find(command string) error {
	if problem := cannotStart(s.system, command); problem != "" {
		return execError(problem)
	}
	return nil
}

// Running reports whether the run of the container that the session was opened in goes on.
// Once it does not, the caller should end the session with StatusKilled.
func (s *Session) Running(state *State) bool {
	c := state.Container(s.inside.pod, s.inside.spec.Name)
	return c != nil && c.Exit == nil && c.ID == s.inside.spec.ID
}

// Write adds to the container's log.
func (s *Session) Write(p []byte) (int, error) {
	return len(p), s.inside.with(func(r *Runtime, c *Container) error {
		r.print(c, string(p))
		return nil
	})
}

// Exit ends the container, as when its shell exits.
func (s *Session) Exit(status int) {
	_ = s.inside.with(func(r *Runtime, c *Container) error { // It may have been stopped meanwhile.
		r.exit(s.inside.pod, c, Exit{Status: status})
		return nil
	})
}
