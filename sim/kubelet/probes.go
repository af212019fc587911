package kubelet

import (
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"glassplane/sim/control"
)

// The probes of a container, as run.probes holds them.
const (
	startup = iota
	liveness
	readiness
)

var probeNames = [...]string{"Startup", "Liveness", "Readiness"}

func (c podContainer) probeSpecs() [3]*corev1.Probe {
	return [...]*corev1.Probe{c.StartupProbe, c.LivenessProbe, c.ReadinessProbe}
}

// prober is one probe of one run of a container.
type prober struct {
	next time.Time
	// passed is the latest result, and streak how many in a row were the same.
	passed bool
	streak int32
	// A probe that passes, and cannot fail while the runtime's version stays, is not run again until that moves.
	resting bool
	version int64
}

// probe runs the probes that are due. The startup probe holds up the other two.
func (w *podWorker) probe(c podContainer, started time.Time) {
	if c.StartupProbe != nil && !ptr.Deref(c.status.Started, false) {
		if passed, decided := w.runProbe(c, startup, started); decided && passed {
			c.status.Started, c.status.Ready = new(true), c.ReadinessProbe == nil
			w.Say("Probe", "Ran the startup probe of %s in Pod %s, and it passed.", c, w.pod.Name)
		} else if decided {
			w.restartUnhealthy(c, startup)
		}
		return
	}
	c.status.Started = new(true)
	if passed, decided := w.runProbe(c, liveness, started); decided && !passed {
		w.restartUnhealthy(c, liveness)
	}
	if w.Step.Summary != "" {
		return
	}
	switch passed, decided := w.runProbe(c, readiness, started); {
	case c.ReadinessProbe == nil:
		c.status.Ready = !c.runsOnce() && !c.ephemeral
	case !decided || passed == c.status.Ready:
	case passed:
		c.status.Ready = true
		w.Say("Probe", "Ran the readiness probe of %s in Pod %s, and it passed.", c, w.pod.Name)
	default:
		c.status.Ready, w.Step.Minor = false, false
		w.Fail("Probe", "That is %s in a row, so the pod is no longer Ready. It keeps running, but Services stop sending to it.",
			control.Plural(c.ReadinessProbe.FailureThreshold, "failure"))
	}
}

func (w *podWorker) restartUnhealthy(c podContainer, kind int) {
	probe, grace := c.probeSpecs()[kind], w.grace()
	if probe.TerminationGracePeriodSeconds != nil {
		grace = seconds(*probe.TerminationGracePeriodSeconds)
	}
	message := fmt.Sprintf("Container %s failed %s probe", c.Name, strings.ToLower(probeNames[kind]))
	if c.init {
		message = "Init c" + message[1:]
	} else if w.pod.Spec.RestartPolicy != corev1.RestartPolicyNever {
		message += ", will be restarted"
	}
	w.Step.Minor = false
	w.Fail("Probe", "That is %s in a row, so the container must go.", control.Plural(probe.FailureThreshold, "failure"))
	w.beginStop(c, w.Now().Add(grace), message)
}

// runProbe runs a probe if it is due. The result is decided once it has been the same often enough.
func (w *podWorker) runProbe(c podContainer, kind int, started time.Time) (passed, decided bool) {
	probe, p, version := c.probeSpecs()[kind], &c.probes[kind], w.Runtime.Version(w.stored)
	if probe == nil || p.resting && p.version == version {
		return false, false
	}
	period := seconds(probe.PeriodSeconds)
	if p.next.IsZero() {
		p.next = started.Add(max(seconds(probe.InitialDelaySeconds), relistTime))
	} else if late := w.Now().Sub(p.next); p.resting && late > 0 {
		p.next = p.next.Add((late + period - 1) / period * period)
	}
	if p.resting = false; !w.due(p.next) {
		return false, false
	}

	result, err := w.check(c, probe)
	p.next = w.Now().Add(max(period, result.rest))
	if err != nil { // Such a result is thrown away.
		w.Again(p.next.Sub(w.Now()))
		w.tellOfProbe(c, kind, p.streak == 0, fmt.Sprintf("errored and resulted in unknown state: %v", err))
		p.passed, p.streak = false, 1
		return false, false
	}
	if result.passed != p.passed {
		p.passed, p.streak = result.passed, 0
	}
	threshold := probe.SuccessThreshold
	if p.streak++; !p.passed {
		threshold = probe.FailureThreshold
		// The first failure is news, and so is the one that has a consequence.
		matters := p.streak >= threshold && (kind != readiness || c.status.Ready)
		w.tellOfProbe(c, kind, matters || p.streak == 1 && c.crashes() < 2, "failed: "+result.output)
	}
	decided = p.streak >= threshold
	if p.resting, p.version = decided && p.passed && result.steady, version; !p.resting {
		w.Again(p.next.Sub(w.Now()))
	}
	return p.passed, decided
}

// tellOfProbe sends the event for a probe that did not pass. Once those are dropped as a flood, it makes no step.
func (w *podWorker) tellOfProbe(c podContainer, kind int, news bool, outcome string) {
	sent := len(w.Step.Requests)
	w.containerEvent(c, corev1.EventTypeWarning, "Unhealthy", "%s probe %s", probeNames[kind], outcome)
	if news || len(w.Step.Requests) > sent {
		w.Fail("Probe", "Ran the %s probe of %s in Pod %s, and it failed.", strings.ToLower(probeNames[kind]), c, w.pod.Name)
		w.Note("It %s", outcome)
		w.Step.Minor = !news
	}
}
