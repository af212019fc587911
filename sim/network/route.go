package network

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const (
	loopback     = "127.0.0.1"
	podRange     = "10.244.0.0/16"
	serviceRange = "10.96.0.0/16"
	nodeRange    = "172.18.0.0/16"

	controlPlane  = "control-plane"
	apiServerPort = 6443

	icmp corev1.Protocol = "ICMP"
)

// packet is the first of a connection.
type packet struct {
	// sender is nil for the prompt. client is the address that the packet bears, which a node
	// replaces with its own when it masquerades; then maskedBy is that node.
	sender           *corev1.Pod
	client, maskedBy string

	address  string
	port     int
	protocol corev1.Protocol
	// service is the one whose rule chose the address, if any did.
	service store.Key
}

// connection is an accepted one. Without a pod it is to the API server.
type connection struct {
	pod       *corev1.Pod
	container string
	port      int
	client    string
	// site is set if it is to the site outside instead.
	site bool
}

func (t *trip) packetFrom(sender *corev1.Pod, address string, port int) packet {
	p := packet{sender: sender, client: PromptAddress, address: address, port: port, protocol: corev1.ProtocolTCP}
	if sender != nil {
		p.client = sender.Status.PodIP
	}
	return p
}

// connect takes a packet through the Service rules that it meets, and then to its address.
func (t *trip) connect(p packet) (connection, Failure) {
	if address := parse(p.address); address.IsLoopback() || address.IsUnspecified() {
		return t.connectLocally(p)
	}
	p, failure := t.translate(p)
	if failure != "" {
		return connection{}, failure
	}
	return t.deliver(p)
}

func (t *trip) connectLocally(p packet) (connection, Failure) {
	p.client, p.address = loopback, loopback
	switch {
	case p.sender == nil && p.protocol == icmp:
		t.say(trace.Hop{Kind: trace.HopRoute}, "Your own machine answered.")
		return connection{}, ""
	case p.sender == nil:
		return connection{}, t.fail(Refused, trace.Hop{Kind: trace.HopRoute},
			"localhost is your own machine, and nothing listens on its port %d. kubectl port-forward can connect that port to a pod.", p.port)
	case p.sender.Spec.HostNetwork:
		return t.deliverToNode(p, p.sender.Spec.NodeName)
	}
	return t.accept(p, p.sender)
}

// forward enters a pod as a port-forward does: by way of its kubelet, past every rule and policy.
func (t *trip) forward(to Forward) (connection, Failure) {
	pod := store.Get[*corev1.Pod](t.Store, to.Namespace, to.Pod)
	if pod == nil || !hasSandbox(pod) || !t.IsOn(pod.Spec.NodeName) {
		return connection{}, t.fail(Refused, trace.Hop{Kind: trace.HopRoute}, "The port-forward leads to pod %s, which is no longer running.", to.Pod)
	}
	t.say(hopAt(trace.HopRoute, pod), "The port-forward carried the connection through the API server and the kubelet on %s, to localhost inside pod %s. "+
		"No Service rule or NetworkPolicy sees it.", pod.Spec.NodeName, pod.Name)
	return t.accept(packet{client: loopback, address: loopback, port: to.Port, protocol: corev1.ProtocolTCP}, pod)
}

// deliver takes a packet to the pod or node that has its address.
func (t *trip) deliver(p packet) (connection, Failure) {
	route := trace.Hop{Kind: trace.HopRoute}
	if p.sender == nil && p.service == (store.Key{}) && (within(p.address, podRange) || within(p.address, serviceRange)) {
		return connection{}, t.fail(TimedOut, route, "%s exists only inside the cluster, and your prompt is outside it, so nothing answers. "+
			"Send from a pod, or use a NodePort, a LoadBalancer or kubectl port-forward.", p.address)
	}
	if pod := t.podAt(p.address); pod != nil {
		return t.deliverToPod(p, pod)
	}
	if !t.mayLeave(p, nil) {
		return connection{}, TimedOut
	}
	if node := t.nodeAt(p.address); node != "" {
		return t.deliverToNode(p, node)
	}
	switch {
	case p.address == siteAddress:
		return t.deliverToSite(p)
	case within(p.address, serviceRange):
		return connection{}, t.missedService(p)
	case within(p.address, podRange):
		return connection{}, t.fail(NoRoute, route, "No pod has the address %s now. A pod's address goes when the pod does.", p.address)
	case within(p.address, nodeRange):
		if service := t.balancedAt(p.address); service != nil {
			return connection{}, t.missedPort(p, service)
		}
		return connection{}, t.fail(NoRoute, route, "No node or load balancer has the address %s.", p.address)
	}
	return connection{}, t.fail(Unreachable, route, "%s is outside the cluster's networks, and this sandbox has no internet.", p.address)
}

func (t *trip) podAt(address string) *corev1.Pod {
	return find(t.Store, func(pod *corev1.Pod) bool {
		return pod.Status.PodIP == address && !pod.Spec.HostNetwork && hasSandbox(pod)
	})
}

func (t *trip) nodeAt(address string) string {
	if node := find(t.Store, func(node *corev1.Node) bool { return addressOf(node) == address }); node != nil {
		return node.Name
	}
	return ""
}

func (t *trip) deliverToPod(p packet, pod *corev1.Pod) (connection, Failure) {
	switch {
	case !t.mayLeave(p, pod):
		return connection{}, TimedOut
	case !t.IsOn(pod.Spec.NodeName):
		return connection{}, t.fail(TimedOut, hopAt(trace.HopRoute, pod), "Pod %s is on %s, which is switched off, so nothing answers.", pod.Name, pod.Spec.NodeName)
	case !t.mayEnter(p, pod):
		return connection{}, TimedOut
	}
	return t.accept(p, pod)
}

// deliverToNode finds what has a port of the node's own: the API server, a hostPort or a pod on the host's network.
func (t *trip) deliverToNode(p packet, node string) (connection, Failure) {
	hop := trace.Hop{Kind: trace.HopRoute, Node: node, Object: store.KeyFor[*corev1.Node]("", node)}
	switch {
	case !t.IsOn(node):
		return connection{}, t.fail(TimedOut, hop, "Node %s is switched off, so nothing answers.", node)
	case p.protocol == icmp:
		t.say(hop, "Node %s answered the ping.", node)
		return connection{}, ""
	case node == controlPlane && p.port == apiServerPort && p.protocol == corev1.ProtocolTCP:
		t.say(trace.Hop{Kind: trace.HopAPIServer, Node: node}, "The API server accepted the connection on %s:%d.", node, p.port)
		return connection{port: p.port, client: p.client}, ""
	}
	for _, pod := range store.List[*corev1.Pod](t.Store, "") {
		if pod.Spec.NodeName != node || !hasSandbox(pod) {
			continue
		}
		if pod.Spec.HostNetwork {
			if _, open := t.listener(pod, p.port, p.protocol); open {
				return t.accept(p, pod)
			}
		} else if port, declared := containerPort(pod, p.protocol, func(c corev1.ContainerPort) bool { return int(c.HostPort) == p.port }); declared {
			t.say(hop, "Port %d of %s is a hostPort of pod %s, and leads to its port %d.", p.port, node, pod.Name, port)
			p.address, p.port = pod.Status.PodIP, port
			return t.deliverToPod(p, pod)
		}
	}
	return connection{}, t.fail(Refused, hop, "Node %s refused the connection: port %d is not the NodePort of any Service in its rules, and nothing listens there.", node, p.port)
}

// containerPort returns the number of a pod's first declared port that passes a test.
func containerPort(pod *corev1.Pod, protocol corev1.Protocol, test func(corev1.ContainerPort) bool) (int, bool) {
	for _, containers := range [][]corev1.Container{pod.Spec.Containers, pod.Spec.InitContainers} {
		for i := range containers {
			for _, port := range containers[i].Ports {
				if port.Protocol == protocol && test(port) {
					return int(port.ContainerPort), true
				}
			}
		}
	}
	return 0, false
}

func (t *trip) accept(p packet, pod *corev1.Pod) (connection, Failure) {
	hop := hopAt(trace.HopPod, pod)
	if p.protocol == icmp {
		t.say(hop, "Pod %s answered the ping.", pod.Name)
		return connection{}, ""
	}
	listener, open := t.listener(pod, p.port, p.protocol)
	switch {
	case !open:
		return connection{}, t.fail(Refused, hop, "Pod %s refused the connection: nothing in it listens on port %d.%s", pod.Name, p.port, t.openPorts(p, pod))
	case listener.Loopback && p.address != loopback:
		return connection{}, t.fail(Refused, hop, "Pod %s refused the connection: container %s listens on port %d of 127.0.0.1 only, which nothing outside the pod can reach.",
			pod.Name, listener.Container, p.port)
	}
	t.say(hop, "Pod %s on %s accepted the connection on port %d, where container %s listens.", pod.Name, pod.Spec.NodeName, p.port, listener.Container)
	return connection{pod: pod, container: listener.Container, port: p.port, client: p.client}, ""
}

func (t *trip) listener(pod *corev1.Pod, port int, protocol corev1.Protocol) (Listener, bool) {
	if container := Running(pod, dnsImage); container != "" && port == dnsPort {
		return Listener{Container: container}, true
	}
	if container := Running(pod, IngressImage); container != "" {
		return Listener{Container: container}, protocol == corev1.ProtocolTCP && (port == 80 || port == 443)
	}
	if container := Running(pod, GatewayImage); container != "" {
		return Listener{Container: container}, protocol == corev1.ProtocolTCP && len(t.listenersOf(pod, port)) > 0
	}
	return t.Servers.Listener(pod, port, protocol)
}

// openPorts is a sentence on where the student might have meant to go, among the declared ports and the usual ones.
func (t *trip) openPorts(p packet, pod *corev1.Pod) string {
	ports := []int{80, 3000, 3306, 5000, 5432, 5678, 6379, 8000, 8080, 9376}
	containerPort(pod, p.protocol, func(port corev1.ContainerPort) bool {
		ports = append(ports, int(port.ContainerPort))
		return false
	})
	slices.Sort(ports)
	var open []string
	for _, port := range slices.Compact(ports) {
		if _, is := t.listener(pod, port, p.protocol); is {
			open = append(open, strconv.Itoa(port))
		}
	}
	if len(open) == 0 {
		return ""
	}
	advice := ""
	if p.service.Name != "" {
		advice = ", so look at the targetPort of " + p.service.String()
	}
	return " It does listen on " + strings.Join(open, " and ") + advice + "."
}
