package server

import (
	"slices"
	"strings"
	"testing"
)

func TestTerminalAsksForWhatItNeeds(t *testing.T) {
	v := newSite(t, Options{}).guest()
	feed, shell := v.watch(""), v.terminal()

	shell.ask("run", "cat > note.txt <<EOF\nfirst", "more")
	shell.run("cat > note.txt <<EOF\nfirst\nEOF")
	feed.until("the file has a tab", func() bool {
		return slices.ContainsFunc(feed.Files, func(file fileEntry) bool { return file.Name == "note.txt" })
	})

	shell.ask("run", "cat >> note.txt", "read")
	shell.ask("input", "second\n", "read")
	shell.ask("eof", "", "prompt")
	shell.run("cat note.txt", "first\nsecond\n")

	if _, event := shell.ask("complete", "kubectl get node worker-", "completion"); len(event.Candidates) != 3 {
		t.Errorf("Tab offered %q", event.Candidates)
	}
}

func TestCommandWaitsForTheEditor(t *testing.T) {
	shell := newSite(t, Options{}).guest().terminal()
	shell.run("kubectl create configmap settings --from-literal=colour=red", "created")

	_, opened := shell.ask("run", "kubectl edit configmap settings", "edit")
	output, _ := shell.ask("edited", strings.Replace(opened.Text, "colour: red", "colour: blue", 1), "prompt")
	wantText(t, output, "configmap/settings edited")
	shell.run("kubectl get configmap settings -o jsonpath={.data.colour}", "blue")

	shell.ask("run", "kubectl edit configmap settings", "edit")
	output, _ = shell.ask("unedited", "", "prompt")
	wantText(t, output, "Edit cancelled")

	shell.ask("run", "vi new.txt", "edit")
	shell.ask("interrupt", "", "prompt")
	shell.run("cat new.txt", "No such file")
}

func TestFloodWaitsForThePageAndCanBeInterrupted(t *testing.T) {
	shell := newSite(t, Options{}).guest().terminal()
	shell.send(terminalRequest{Type: "run", Text: "while true; do echo " + strings.Repeat("x", 1000) + "; done"})
	received := 0
	for received < windowBytes {
		_, data, err := shell.conn.ReadMessage()
		if err != nil {
			t.Fatal(err)
		}
		received += len(data)
	}
	if output, _ := shell.ask("interrupt", "", "prompt"); len(output) > chunkBytes {
		t.Errorf("%d more bytes came though the page had shown none", len(output))
	}
}
