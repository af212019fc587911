package kubelet

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// hook is a postStart or preStop handler. The zero value has ended.
type hook struct {
	running bool
	handler *corev1.LifecycleHandler
	began   time.Time
}

func (w *podWorker) startHook(c podContainer, handler *corev1.LifecycleHandler) hook {
	if handler.Exec != nil && len(handler.Exec.Command) > 0 {
		w.Runtime.StartHook(w.stored, c.Name, handler.Exec.Command)
	}
	return hook{true, handler, w.Now()}
}

// hookEnded reports whether a hook is over and, once, how it failed.
func (w *podWorker) hookEnded(c podContainer, h *hook) (done bool, problem string) {
	switch {
	case !h.running:
	case h.handler.Sleep != nil:
		h.running = !w.due(h.began.Add(seconds(h.handler.Sleep.Seconds)))
	case h.handler.HTTPGet != nil:
		// Any answer will do, whatever its status.
		probe := &corev1.Probe{ProbeHandler: corev1.ProbeHandler{HTTPGet: h.handler.HTTPGet}, TimeoutSeconds: 60}
		if result, _ := w.check(c, probe); !result.answered {
			problem = "The request got no answer. " + result.output
		}
		h.running = false
	default:
		result := w.Runtime.Container(w.stored, c.Name).Hook()
		if h.running = result.Running; result.Status != 0 {
			problem = fmt.Sprintf("The command exited with %d. %s", result.Status, result.Output)
		}
	}
	return !h.running, problem
}
