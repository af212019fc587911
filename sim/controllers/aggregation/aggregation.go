// Package aggregation fills a ClusterRole that has an aggregation rule with the rules of those it selects.
package aggregation

import (
	"encoding/json"
	"net/http"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim/client"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

const name = "clusterrole-aggregation-controller"

// Components returns the aggregation controller.
func Components() []control.Component {
	return []control.Component{{Name: name, Process: control.ControllerManager, Watch: watch, Reconcile: reconcile}}
}

func watch(w *control.Watcher, event store.Event) {
	if _, ok := event.Latest().(*rbacv1.ClusterRole); !ok {
		return
	}
	for entry := range w.Store.Range(event.Key.GroupKind(), "") {
		if entry.Object.(*rbacv1.ClusterRole).AggregationRule != nil {
			w.Wake(entry.Key)
		}
	}
}

func reconcile(c *control.Context, key store.Key) error {
	role, _ := c.Store.Object(key).(*rbacv1.ClusterRole)
	if role == nil || role.AggregationRule == nil {
		return nil
	}
	rules := []rbacv1.PolicyRule{}
	for _, term := range role.AggregationRule.ClusterRoleSelectors {
		selector, err := metav1.LabelSelectorAsSelector(&term)
		if err != nil {
			return err
		}
		for _, source := range store.List[*rbacv1.ClusterRole](c.Store, "") {
			if source.Name == role.Name || !selector.Matches(labels.Set(source.Labels)) {
				continue
			}
			for _, rule := range source.Rules {
				if !slices.ContainsFunc(rules, func(known rbacv1.PolicyRule) bool { return sameRule(known, rule) }) {
					rules = append(rules, rule)
				}
			}
		}
	}
	if slices.EqualFunc(rules, role.Rules, sameRule) {
		return nil
	}
	patch, err := json.Marshal(map[string]any{
		"apiVersion": rbacv1.SchemeGroupVersion.String(), "kind": key.Kind, "metadata": map[string]any{"name": key.Name}, "rules": rules,
	})
	if err != nil {
		return err
	}
	if err := c.Client(client.Request{Method: http.MethodPatch, Key: key, PatchType: types.ApplyYAMLPatchType, Patch: patch, Manager: name}); err != nil {
		return err
	}
	c.Say("Aggregate", "Gave %s the %s of the roles that it selects.", key, control.Plural(len(rules), "rule"))
	return nil
}

func sameRule(a, b rbacv1.PolicyRule) bool {
	return slices.Equal(a.Resources, b.Resources) && slices.Equal(a.Verbs, b.Verbs) && slices.Equal(a.APIGroups, b.APIGroups) &&
		slices.Equal(a.ResourceNames, b.ResourceNames) && slices.Equal(a.NonResourceURLs, b.NonResourceURLs)
}
