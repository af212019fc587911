package control

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
)

// EventOnce is Event for a state that lasts, such as a claim that waits. Kubernetes repeats these
// at every resync; here only the first is sent. It reports whether this was the first.
func (c *Context) EventOnce(object store.Object, eventType, reason, format string, args ...any) bool {
	message := fmt.Sprintf(format, args...)
	past := c.loop.recorder(recorderKey{object.GetUID(), c.work.component, eventType})
	if slices.ContainsFunc(past.sent, func(sent sentEvent) bool { return sent.reason == reason && sent.message == message }) {
		return false
	}
	// After a restore only the store knows.
	for _, event := range store.List[*corev1.Event](c.Store, eventNamespace(object)) {
		if event.InvolvedObject.UID == object.GetUID() && event.Reason == reason && event.Message == message {
			return false
		}
	}
	c.Event(object, eventType, reason, "%s", message)
	return true
}
