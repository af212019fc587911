package worker

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/mergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/cli-runtime/pkg/printers"
	"k8s.io/cli-runtime/pkg/resource"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"k8s.io/kubectl/pkg/scheme"
	"sigs.k8s.io/yaml"

	"glassplane/terminal/wire"
)

const editHeading = `# Change the object below, then save and close. Lines that start with '#' are ignored.
# If the API server refuses it, this file opens again with the reason.
#
`

// runEdit stands in for kubectl edit, which can only start a program as its editor. It
// sends the same patch, but opens several objects one after another, and always as YAML.
func (k *invocation) runEdit(cmd *cobra.Command, args []string) {
	factory := k.factory()
	namespace, enforce, err := factory.ToRawKubeConfigLoader().Namespace()
	cmdutil.CheckErr(err)
	files := filenameOptions(cmd)
	infos, err := factory.NewBuilder().Unstructured().NamespaceParam(namespace).DefaultNamespace().
		FilenameParam(enforce, &files).ResourceTypeOrNameArgs(true, args...).
		Subresource(cmdutil.GetFlagString(cmd, "subresource")).Latest().Flatten().Do().Infos()
	cmdutil.CheckErr(err)
	if len(infos) == 0 {
		cmdutil.CheckErr(errors.New("edit cancelled, no objects found"))
	}
	for _, info := range infos {
		cmdutil.CheckErr(k.editOne(cmd, info))
	}
}

func (k *invocation) editOne(cmd *cobra.Command, info *resource.Info) error {
	validation, err := cmdutil.GetValidationDirective(cmd)
	if err != nil {
		return err
	}
	helper := resource.NewHelper(info.Client, info.Mapping).WithFieldValidation(validation).
		WithFieldManager(cmdutil.GetFlagString(cmd, "field-manager")).WithSubresource(cmdutil.GetFlagString(cmd, "subresource"))
	object, ok := info.Object.(*unstructured.Unstructured)
	if !ok {
		return fmt.Errorf("cannot edit a %T", info.Object)
	}
	object.SetManagedFields(nil)
	original, err := yaml.Marshal(object.Object)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("/tmp/kubectl-edit-%d.yaml", rand.Uint32())
	for shown, heading := original, editHeading; ; {
		answer := k.console.ask(wire.Report{Kind: wire.Edit, Path: name, Data: append([]byte(heading), shown...)})
		if answer.Failure != "" {
			return errors.New(answer.Failure)
		}
		edited := cmdutil.ManualStrip(answer.Data)
		switch same := func(other []byte) bool {
			return bytes.Equal(cmdutil.StripComments(edited), cmdutil.StripComments(other))
		}; {
		case len(bytes.TrimSpace(edited)) == 0:
			k.stderr.print("Edit cancelled, saved file was empty.\n")
			return nil
		case same(original):
			k.stderr.print("Edit cancelled, no changes made.\n")
			return nil
		case same(shown):
			return k.keepEdit(name, edited, errors.New("Edit cancelled, no valid changes were saved.")) //nolint:staticcheck // kubectl's words
		}
		kind, patch, err := patchBetween(object, original, edited)
		if err == nil {
			if _, err = helper.Patch(info.Namespace, info.Name, kind, patch, nil); err == nil {
				return (&printers.NamePrinter{Operation: "edited"}).PrintObj(object, k.stdout)
			}
			if !apierrors.IsInvalid(err) && !apierrors.IsBadRequest(err) {
				return k.keepEdit(name, edited, err)
			}
		}
		k.stderr.print(fmt.Sprintf("error: %s %q is invalid\n", info.Mapping.Resource.GroupResource(), info.Name))
		shown, heading = edited, editHeading+"# "+strings.ReplaceAll(err.Error(), "\n", "\n# ")+"\n#\n"
	}
}

func (k *invocation) keepEdit(name string, edited []byte, err error) error {
	k.worker.report(wire.Report{Kind: wire.WriteFile, Path: name, Data: edited})
	k.stderr.print(fmt.Sprintf("A copy of your changes has been stored to %q\n", name))
	return err
}

func patchBetween(object *unstructured.Unstructured, original, edited []byte) (types.PatchType, []byte, error) {
	before, beforeErr := yaml.YAMLToJSON(original)
	after, afterErr := yaml.YAMLToJSONStrict(edited)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return "", nil, err
	}
	builtIn, err := scheme.Scheme.New(object.GroupVersionKind())
	if err != nil {
		patch, err := jsonpatch.CreateMergePatch(before, after)
		return types.MergePatchType, patch, err
	}
	patch, err := strategicpatch.CreateTwoWayMergePatch(before, after, builtIn,
		mergepatch.RequireKeyUnchanged("apiVersion"), mergepatch.RequireKeyUnchanged("kind"), mergepatch.RequireMetadataKeyUnchanged("name"))
	if mergepatch.IsPreconditionFailed(err) {
		err = errors.New("apiVersion, kind and name cannot be changed")
	}
	return types.StrategicMergePatchType, patch, err
}
