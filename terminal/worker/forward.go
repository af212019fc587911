package worker

import (
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubectl/pkg/cmd/portforward"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	"glassplane/terminal/wire"
)

// runPortForward lets kubectl find the pod and its ports, and leaves the forwarding to the
// pool, which does it inside the simulation and needs no worker for that.
func (k *invocation) runPortForward(cmd *cobra.Command, args []string) {
	o := &portforward.PortForwardOptions{PortForwarder: k}
	cmdutil.CheckErr(o.Complete(k.factory(), cmd, args))
	cmdutil.CheckErr(o.Validate())
	cmdutil.CheckErr(o.RunPortForwardContext(context.Background()))
}

// ForwardPorts is what kubectl calls in place of listening.
func (k *invocation) ForwardPorts(_ string, _ *url.URL, o portforward.PortForwardOptions) error {
	forward := &wire.Forward{Namespace: o.Namespace, Pod: o.PodName}
	for _, pair := range o.Ports {
		local, remote, mapped := strings.Cut(pair, ":")
		if !mapped {
			remote = local
		}
		from, err := strconv.ParseUint("0"+local, 10, 16)
		if err != nil {
			return fmt.Errorf("error parsing local port '%s': %w", local, err)
		}
		to, err := strconv.ParseUint(remote, 10, 16)
		if err != nil || to == 0 {
			return fmt.Errorf("error parsing remote port '%s'", remote)
		}
		forward.Ports = append(forward.Ports, wire.Ports{Local: int(from), Remote: int(to)})
	}
	clients, err := k.factory().KubernetesClientSet()
	if err != nil {
		return err
	}
	review, err := clients.AuthorizationV1().SelfSubjectAccessReviews().Create(context.Background(), &authorizationv1.SelfSubjectAccessReview{
		Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: "create", Resource: "pods", Subresource: "portforward", Namespace: o.Namespace, Name: o.PodName,
		}},
	}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	if !review.Status.Allowed {
		return fmt.Errorf("error upgrading connection: pods %q is forbidden: you cannot create resource \"pods/portforward\" in API group \"\" in the namespace %q",
			o.PodName, o.Namespace)
	}
	k.worker.report(wire.Report{Kind: wire.ForwardPorts, Forward: forward})
	return nil
}
