// Package policystatus checks the expressions of each ValidatingAdmissionPolicy against the kinds
// that it matches, and reports in the policy's status. A policy acts the same either way.
package policystatus

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"

	"glassplane/sim/apiserver/admit/policy"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

// Components returns the controller.
func Components() []control.Component {
	return []control.Component{{
		Name: "validatingadmissionpolicy-status-controller", Process: control.ControllerManager, Watch: watch, Reconcile: reconcile,
	}}
}

func watch(w *control.Watcher, event store.Event) {
	if _, ok := event.New.(*admissionv1.ValidatingAdmissionPolicy); ok {
		w.Wake(event.Key)
	}
}

func reconcile(c *control.Context, key store.Key) error {
	stored := store.Get[*admissionv1.ValidatingAdmissionPolicy](c.Store, "", key.Name)
	if stored == nil || stored.Status.ObservedGeneration >= stored.Generation {
		return nil
	}
	warnings := policy.TypeCheck(c.Store, stored)
	updated := stored.DeepCopy()
	updated.Status.ObservedGeneration = stored.Generation
	updated.Status.TypeChecking = &admissionv1.TypeChecking{ExpressionWarnings: warnings}
	if err := c.UpdateStatus(updated); err != nil {
		return err
	}
	if len(warnings) == 0 {
		c.Mention("TypeCheck", "Checked the expressions of %s, and found no mistake.", key)
		return nil
	}
	c.Say("TypeCheck", "Found a likely mistake in %s of %s, and listed it under status.typeChecking.", control.Plural(len(warnings), "expression"), key)
	return nil
}
