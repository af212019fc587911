package ownership

import (
	"bytes"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/store"
)

// A loneKey is the UID of an object's one owner, or a pod's one address. Each is the key of a list, and so part
// of a shape, and each is new with every ReplicaSet or pod. While its list has no other key to be sorted with,
// its value decides nothing. So answers are remembered with a stand-in for it, and serve every cluster.
type loneKey struct {
	value, standIn string
	// before and after surround the value where managedFields hold a list with no other key.
	before, after string
}

type loneKeys []loneKey

const ownerStandIn, addressStandIn = "\xffowner\xff", "\xffpodIP\xff"

// holdsStandIn reports whether a question could be taken for another.
func holdsStandIn(question []byte) bool {
	return bytes.Contains(question, []byte(ownerStandIn)) || bytes.Contains(question, []byte(addressStandIn))
}

func loneKeysOf(object store.Object) (keys loneKeys) {
	if owners := object.GetOwnerReferences(); len(owners) == 1 {
		keys = append(keys, loneKey{string(owners[0].UID), ownerStandIn, `"f:ownerReferences":{".":{},"k:{\"uid\":\"`, `\"}":{}}`})
	}
	if pod, ok := object.(*corev1.Pod); ok && len(pod.Status.PodIPs) == 1 {
		keys = append(keys, loneKey{pod.Status.PodIPs[0].IP, addressStandIn, `"f:podIPs":{".":{},"k:{\"ip\":\"`, `\"}":{".":{},"f:ip":{}}}`})
	}
	// JSON writes the others as they are, and no stand-in holds one.
	return slices.DeleteFunc(keys, func(key loneKey) bool {
		return len(key.value) < len("1.1.1.1") || strings.Trim(key.value, "0123456789abcdef.-") != ""
	})
}

func (keys loneKeys) hide(text string) string {
	for _, key := range keys {
		text = strings.ReplaceAll(text, key.value, key.standIn)
	}
	return text
}

func (keys loneKeys) show(text string) string {
	for _, key := range keys {
		text = strings.ReplaceAll(text, key.standIn, key.value)
	}
	return text
}

// standAloneIn reports whether an answer has the values nowhere but as the only keys of their lists.
func (keys loneKeys) standAloneIn(answer []metav1.ManagedFieldsEntry) bool {
	for _, entry := range answer {
		for _, key := range keys {
			fields := entry.FieldsV1.GetRawString()
			if strings.Contains(entry.Manager, key.value) || strings.Count(fields, key.value) != strings.Count(fields, key.before+key.value+key.after) {
				return false
			}
		}
	}
	return true
}

// rewrite returns a copy of an answer with the text of its fields changed.
func rewrite(answer []metav1.ManagedFieldsEntry, change func(string) string) []metav1.ManagedFieldsEntry {
	answer = slices.Clone(answer)
	for i, entry := range answer {
		answer[i].FieldsV1 = metav1.NewFieldsV1(change(entry.FieldsV1.GetRawString()))
	}
	return answer
}
