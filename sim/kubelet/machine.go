package kubelet

import (
	"fmt"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"glassplane/sim/apiserver"
	"glassplane/sim/client"
	"glassplane/sim/control"
	"glassplane/sim/store"
)

// ControlPlane is the node that runs the API server.
const ControlPlane = "control-plane"

const controlPlaneRole = "node-role.kubernetes.io/control-plane"

// Machine is a computer that a kubelet runs on.
type Machine struct {
	Name string
	// Number decides its address, its range of pod addresses and its zone. The control plane's is 0.
	Number int
}

// DefaultMachines returns those of a new cluster, the control plane's first.
func DefaultMachines() []Machine {
	return []Machine{{ControlPlane, 0}, {"worker-1", 1}, {"worker-2", 2}, {"worker-3", 3}}
}

// NewMachine returns the default machine of that name, or a worker, with a number that no Node has.
func NewMachine(objects *store.Store, name string) Machine {
	nodes, defaults := store.List[*corev1.Node](objects, ""), DefaultMachines()
	machine := Machine{name, len(defaults)}
	if i := slices.IndexFunc(defaults, func(m Machine) bool { return m.Name == name }); i >= 0 {
		return defaults[i]
	}
	for slices.ContainsFunc(nodes, func(node *corev1.Node) bool { return node.Spec.PodCIDR == machine.podCIDR() }) {
		machine.Number++
	}
	return machine
}

// Address returns the machine's IP address.
func (m Machine) Address() string { return fmt.Sprintf("172.18.0.%d", 2+m.Number) }

func (m Machine) podCIDR() string { return fmt.Sprintf("10.244.%d.0/24", m.Number) }

func (m Machine) node(now metav1.Time) *corev1.Node {
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name: m.Name,
			Labels: map[string]string{
				corev1.LabelHostname: m.Name, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64",
				"beta.kubernetes.io/os": "linux", "beta.kubernetes.io/arch": "amd64",
			},
			Annotations: map[string]string{"node.alpha.kubernetes.io/ttl": "0"},
		},
		Spec: corev1.NodeSpec{PodCIDR: m.podCIDR()},
	}
	cpu, memory := "4", "8Gi"
	if m.Number == 0 {
		cpu, memory = "2", "4Gi"
		node.Labels[controlPlaneRole] = ""
		node.Spec.Taints = []corev1.Taint{{Key: controlPlaneRole, Effect: corev1.TaintEffectNoSchedule}}
	} else {
		node.Labels[corev1.LabelTopologyZone] = fmt.Sprintf("zone-%c", 'a'+(m.Number-1)%3)
	}
	if m.Number == 1 {
		node.Labels["disktype"] = "ssd"
	}
	capacity := corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory),
		corev1.ResourceEphemeralStorage: resource.MustParse("50Gi"), corev1.ResourcePods: resource.MustParse("110"),
	}
	node.Status = corev1.NodeStatus{
		Capacity: capacity, Allocatable: capacity, Conditions: healthyConditions(now),
		Addresses:       []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: m.Address()}, {Type: corev1.NodeHostName, Address: m.Name}},
		DaemonEndpoints: corev1.NodeDaemonEndpoints{KubeletEndpoint: corev1.DaemonEndpoint{Port: 10250}},
		NodeInfo: corev1.NodeSystemInfo{
			KubeletVersion: apiserver.Version.GitVersion, OperatingSystem: "linux", Architecture: "amd64",
			OSImage: "Glassplane (simulated)", KernelVersion: "6.12.0", ContainerRuntimeVersion: "containerd://2.2.0",
		},
	}
	return node
}

func healthyConditions(now metav1.Time) []corev1.NodeCondition {
	conditions := []corev1.NodeCondition{
		{Type: corev1.NodeMemoryPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasSufficientMemory", Message: "kubelet has sufficient memory available"},
		{Type: corev1.NodeDiskPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasNoDiskPressure", Message: "kubelet has no disk pressure"},
		{Type: corev1.NodePIDPressure, Status: corev1.ConditionFalse, Reason: "KubeletHasSufficientPID", Message: "kubelet has sufficient PID available"},
		{Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady", Message: "kubelet is posting ready status"},
	}
	for i := range conditions {
		conditions[i].LastHeartbeatTime, conditions[i].LastTransitionTime = now, now
	}
	return conditions
}

// Register creates a machine's Node and its Lease, as a kubelet does when it starts.
func Register(api client.Client, machine Machine, now time.Time) error {
	node := machine.node(metav1.NewTime(now.Truncate(time.Second)))
	if err := api.Create(node); err != nil {
		return err
	}
	err := api.Create(&coordinationv1.Lease{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: corev1.NamespaceNodeLease, Name: node.Name,
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "Node", Name: node.Name, UID: node.UID}},
		},
		Spec: coordinationv1.LeaseSpec{HolderIdentity: &node.Name, LeaseDurationSeconds: new(int32(40)), RenewTime: new(metav1.NewMicroTime(now))},
	})
	if apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
		return nil // Heartbeats are not simulated, so nothing depends on the Lease.
	}
	return err
}

// syncNode reports again after the control plane has given the node up, and says whether it did.
func syncNode(c *control.Context, node *corev1.Node) (bool, error) {
	if !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Status == corev1.ConditionUnknown && c.Type == corev1.NodeReady
	}) {
		return false, nil
	}
	node = node.DeepCopy()
	node.Status.Conditions = healthyConditions(c.Timestamp())
	if err := c.UpdateStatus(node); err != nil {
		return false, err
	}
	c.Event(node, corev1.EventTypeNormal, "NodeReady", "Node %s status is now: NodeReady", node.Name)
	c.Say("ReportReady", "Reported to the API server that Node %s is Ready again.", node.Name)
	return true, nil
}
