package worker

import (
	"sync"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/client-go/openapi3"
	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kubectl/pkg/cmd/apply"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"k8s.io/kubectl/pkg/validation"
)

// Even abridged, a group's OpenAPI document costs more to parse than the rest of an apply. So what
// kubectl learns from those of Kubernetes' own groups, which are the same in every cluster, is kept.
var (
	parsedSpecs sync.Map // by group and version
	// validatedKinds has the kinds whose fields the server checks, so that kubectl need not.
	validatedKinds sync.Map
)

// mayRecall is false with bad credentials too, so that kubectl fails where it would have.
func (k *invocation) mayRecall(version schema.GroupVersion) bool {
	if k.served == nil || !k.onlyPatches || !isBuiltIn(version) {
		return false
	}
	_, err := k.served()
	return err == nil
}

// applyCommand is kubectl's, with parsedSpecs. Its options can be reached only through flags of our own making.
func (k *invocation) applyCommand(f cmdutil.Factory) *cobra.Command {
	cmd, flags := apply.NewCmdApply("kubectl", f, k.streams), apply.NewApplyFlags(k.streams)
	cmd.ResetFlags()
	flags.AddFlags(cmd)
	cmd.Run = func(cmd *cobra.Command, args []string) {
		options, err := flags.ToOptions(f, cmd, "kubectl", args)
		cmdutil.CheckErr(err)
		if options.OpenAPIV3Root != nil {
			options.OpenAPIV3Root = specRoot{options.OpenAPIV3Root, k}
		}
		cmdutil.CheckErr(options.Validate())
		cmdutil.CheckErr(options.Run())
	}
	return cmd
}

type specRoot struct {
	openapi3.Root
	k *invocation
}

func (r specRoot) GVSpec(version schema.GroupVersion) (*spec3.OpenAPI, error) {
	if !r.k.mayRecall(version) {
		return r.Root.GVSpec(version)
	}
	if spec, known := parsedSpecs.Load(version); known {
		return spec.(*spec3.OpenAPI), nil
	}
	spec, err := r.Root.GVSpec(version)
	if err == nil {
		parsedSpecs.Store(version, spec)
	}
	return spec, err
}

// A specFactory makes validators that pass over validatedKinds, and leave all else to kubectl's.
type specFactory struct {
	cmdutil.Factory
	k *invocation
}

func (f specFactory) Validator(directive string) (validation.Schema, error) {
	upstream, err := f.Factory.Validator(directive)
	if err != nil || directive == metav1.FieldValidationIgnore {
		return upstream, err
	}
	return validation.NewParamVerifyingSchema(upstream, f, metav1.FieldValidationStrict), nil
}

// HasSupport makes the factory a resource.Verifier.
func (f specFactory) HasSupport(kind schema.GroupVersionKind) error {
	unknown := resource.NewParamUnsupportedError(kind, resource.QueryParamFieldValidation)
	if !f.k.mayRecall(kind.GroupVersion()) {
		return unknown
	}
	if _, known := validatedKinds.Load(kind); known {
		return nil
	}
	client, err := f.DynamicClient()
	if err != nil {
		return unknown
	}
	specs, err := f.OpenAPIV3Client()
	if err != nil || resource.NewQueryParamVerifierV3(client, specs, resource.QueryParamFieldValidation).HasSupport(kind) != nil {
		return unknown
	}
	validatedKinds.Store(kind, true)
	return nil
}
