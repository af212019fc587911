package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTerminalAndEditor(t *testing.T) {
	server := startProgram(t)
	student := visit(t, server)

	t.Log("Line editing, history and Tab.")
	student.press("cho one too" + kb.Backspace + kb.Backspace + "wo" + kb.Home + "e" + kb.End + " | tr a-z A-Z" + kb.Enter)
	student.awaitOutput("ONE TWO")
	student.press(kb.ArrowUp + " | tr O 0" + kb.Enter)
	student.awaitOutput("0NE TW0")
	student.press("kubectl get node contr" + kb.Tab + "-o name" + kb.Enter)
	student.awaitOutput("node/control-plane")

	t.Log("A paste with a heredoc and further commands, whose file gets a tab.")
	student.paste("cat > pasted.yaml <<EOF\r\nkind: ConfigMap\r\napiVersion: v1\r\nmetadata:\r\n  name: pasted\r\nEOF\r\nkubectl get nodes\r\nkubectl apply -f pasted.yaml\r\n")
	student.awaitOutput("configmap/pasted created")
	student.see("#editor .tabs button", "pasted.yaml")

	t.Log("Ctrl-C ends a flood.")
	student.begin("while true; do seq 1000 | sed s/^/flood-$((6*7))-/; done")
	student.awaitOutput("flood-42-") // Any line of it: which ones get drawn is chance.
	student.press("c", chromedp.ModifierCtrl)
	student.awaitPrompt()

	t.Log("The editor follows the terminal, and keeps what is typed while the server is away.")
	student.run("sed -i s/web/shop/ deployment.yaml; echo $((6*7))", "42")
	student.see(".cm-content", "name: shop")
	server.stop()
	student.see(".activity", "Reconnecting")
	student.replaceInEditor(4, "shop", "offline")
	student.see(".saving", "Not saved")
	server.start()
	student.see(".saving", "Saved")
	student.awaitPrompt()
	student.run("head -n 4 deployment.yaml", "name: offline")

	t.Log("Markup in a name stays text.")
	const markup = `<img src=x id=injected>`
	student.run("kubectl create clusterrole '"+markup+"' --verb=get --resource=pods; touch '"+markup+"'", "created")
	student.see(`.step[data-actor="apiserver"]`, markup)
	student.see("#editor .tabs button", markup)
	student.count("#injected", 0)

	t.Log("A kind that nothing acts on says so.")
	student.run(`echo '{"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "idle"}, "template": {"spec": {"containers": [{"name": "a", "image": "nginx"}]}}}' | kubectl create -f -`, "podtemplate/idle created")
	student.see(".step .notice", "Nothing in this sandbox acts on")
	student.see(".caption .notice", "Nothing in this sandbox acts on")
	student.screenshot("notice")
}

func TestFaultsKubeconfigAndReset(t *testing.T) {
	student := visit(t, startProgram(t))
	student.click("#pace-fast")
	student.click(`[aria-label="Stop the scheduler"]`)
	student.see(".scheduler[data-stopped]", "Stopped")
	student.run("kubectl apply -f deployment.yaml", "service/web created")
	student.see(".queue", "3 waiting")
	student.click(`[aria-label="Start the scheduler"]`)
	student.count(".pod.ready", 3)

	student.click("#add-node")
	student.see(".node h3", "worker-4")
	student.click(`[aria-label="Stop worker-2"]`)
	student.see(`[data-part="node/worker-2"]`, "NotReady")
	student.wantNothingClipped("faults")
	student.click(`[aria-label="Remove worker-4"]`)
	student.click("dialog .danger")
	student.count(".node", 4)

	evaluate[bool](student, `() => Boolean(HTMLAnchorElement.prototype.click = () => {})`) // Keeps the file out of Downloads.
	student.click("#connect")
	student.click("dialog .primary")
	student.count(".kubeconfigs li", 1)
	student.screenshot("kubeconfig")
	student.click(".kubeconfigs button")
	student.count(".kubeconfigs li", 0)
	student.press(kb.Escape)

	student.click("#reset")
	student.click("dialog .danger")
	student.count("[data-pod], .step, [data-stopped]", 0)
	student.awaitPrompt()
	student.run("kubectl get deployments", "No resources found")
}

func TestEtcdView(t *testing.T) {
	student := visit(t, startProgram(t))
	student.run("kubectl create secret generic db --from-literal=password=hunter2", "created")
	student.click("#open-etcd")
	student.click(`.keys [title="/registry/secrets/default/db"]`)
	student.see(".value pre", "hunter2")
	student.run(`kubectl patch secret db -p '{"stringData": {"password": "changed"}}'`, "patched")
	student.see(".value pre", "changed")
	student.screenshot("etcd")
	student.click("#encryption")
	student.see(`.step[data-actor="sandbox"]`, "encryption at rest")
	student.run("kubectl label secret db written=again", "labeled")
	student.see(".value pre", "k8s:enc:aescbc")
}
