package auth

import (
	"context"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac"
	"k8s.io/kubernetes/plugin/pkg/auth/authorizer/rbac/bootstrappolicy"

	"glassplane/sim/apiserver/exchange"
	"glassplane/sim/store"
)

// Authorizer is upstream's RBAC over the roles of the request's cluster. Before it, as in a real
// cluster, system:masters may do anything and a kubelet what nodes may.
type Authorizer struct {
	*rbac.RBACAuthorizer
	nodeRules []rbacv1.PolicyRule
}

// NewAuthorizer returns an authorizer for all clusters.
func NewAuthorizer() *Authorizer {
	return &Authorizer{rbac.New(roles{}, roles{}, roles{}, roles{}), bootstrappolicy.NodeRules()}
}

// Authorize implements authorizer.Authorizer.
func (a *Authorizer) Authorize(ctx context.Context, request authorizer.Attributes) (authorizer.Decision, string, error) {
	if who := request.GetUser(); who != nil {
		node := slices.Contains(who.GetGroups(), user.NodesGroup) && rbac.RulesAllow(request, a.nodeRules...)
		if node || slices.Contains(who.GetGroups(), user.SystemPrivilegedGroup) {
			return authorizer.DecisionAllow, "", nil
		}
	}
	decision, reason, err := a.RBACAuthorizer.Authorize(ctx, request)
	if reason != "" && decision != authorizer.DecisionAllow {
		reason = "rbac: " + reason // A real server names the authorizer of its chain that refused.
	}
	return decision, reason, err
}

// ConditionsAwareAuthorize implements authorizer.Authorizer.
func (a *Authorizer) ConditionsAwareAuthorize(ctx context.Context, request authorizer.Attributes) authorizer.ConditionsAwareDecision {
	return authorizer.ConditionsAwareDecisionFromParts(a.Authorize(ctx, request))
}

// roles reads RBAC objects from the request's cluster.
type roles struct{}

func (roles) GetRole(ctx context.Context, namespace, name string) (*rbacv1.Role, error) {
	if role := store.Get[*rbacv1.Role](exchange.From(ctx).Store, namespace, name); role != nil {
		return role, nil
	}
	return nil, apierrors.NewNotFound(rbacv1.Resource("role"), name)
}

func (roles) GetClusterRole(ctx context.Context, name string) (*rbacv1.ClusterRole, error) {
	if role := store.Get[*rbacv1.ClusterRole](exchange.From(ctx).Store, "", name); role != nil {
		return role, nil
	}
	return nil, apierrors.NewNotFound(rbacv1.Resource("clusterrole"), name)
}

func (roles) ListRoleBindings(ctx context.Context, namespace string) ([]*rbacv1.RoleBinding, error) {
	return store.List[*rbacv1.RoleBinding](exchange.From(ctx).Store, namespace), nil
}

func (roles) ListClusterRoleBindings(ctx context.Context) ([]*rbacv1.ClusterRoleBinding, error) {
	return store.List[*rbacv1.ClusterRoleBinding](exchange.From(ctx).Store, ""), nil
}
