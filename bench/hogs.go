package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
)

// hog is one way to take as much as the limits allow. Its loop must print want, or it is not doing its work.
type hog struct {
	name, file, loop, want string
	feeds                  int
}

// costlyPolicy spends most of a request's CEL budget on every ConfigMap, and admits it.
var costlyPolicy = fmt.Sprintf(`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: costly}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
  validations:
    - expression: "%[1]s.all(a, %[1]s.all(b, a + b > 0))"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: costly}
spec: {policyName: costly, validationActions: [Deny]}
`, "["+strings.Repeat("1,", 99)+"1]")

func hugeManifest() string {
	var text strings.Builder
	text.WriteString("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: huge}\ndata:\n")
	for i := 0; text.Len() < 900<<10; i++ {
		fmt.Fprintf(&text, "  key-%d: %s\n", i, strings.Repeat("x", 80))
	}
	return text.String()
}

func forever(commands string) string { return "while true; do " + commands + "; done" }

func kindsOfHog() []hog {
	return []hog{
		{name: "a loop of kubectl", loop: forever("kubectl get all -A -o yaml | tail -n 3"), want: "kind: List"},
		{name: "a flood of output", file: hugeManifest(), loop: forever("cat hog.yaml"), want: "key-1:"},
		{name: "huge manifests", file: hugeManifest(), loop: forever("kubectl create -f hog.yaml; kubectl delete -f hog.yaml"), want: "huge created"},
		{
			name: "costly CEL", file: costlyPolicy, want: "created (server dry run)",
			loop: "kubectl apply -f hog.yaml; " + forever("kubectl create configmap c --dry-run=server"),
		},
		{
			name: "many sockets on a busy cluster", feeds: 60, want: "scaled",
			loop: "kubectl create deployment big --image=nginx:1.27; " + forever("for n in 300 0; do kubectl scale deployment big --replicas=$n; sleep 20; done"),
		},
	}
}

// startHogs returns when each is at work. One whom a limit stops begins again.
func startHogs(ctx context.Context, s *server, count int) (stop func(), err error) {
	hogging, cancel := context.WithCancel(ctx)
	var working sync.WaitGroup
	var stopped, cutOff atomic.Int32
	kinds, students := kindsOfHog(), make([]*student, count)
	err = each(count, count, func(i int) error {
		kind, student := kinds[i%len(kinds)], s.student(playground)
		students[i] = student
		if err := kind.start(hogging, student); err != nil {
			return fmt.Errorf("%s: %w", kind.name, err)
		}
		working.Go(func() {
			for t := student.terminal; hogging.Err() == nil; {
				if err := t.until(hogging, t.atPrompt); err == nil && t.begin(kind.loop) == nil {
					stopped.Add(1)
				} else if hogging.Err() == nil && !errors.Is(err, errTooSlow) {
					cutOff.Add(1)
					return
				}
			}
		})
		return nil
	})
	return func() {
		cancel()
		working.Wait()
		for _, student := range students {
			_ = student.terminal.interrupt() // It may have lost its socket.
			student.leave()
		}
		say("those at their worst", "stopped by a limit %d times; %d lost their socket", stopped.Load(), cutOff.Load())
	}, err
}

func (h hog) start(ctx context.Context, s *student) error {
	if err := s.open(ctx); err != nil {
		return err
	}
	for range h.feeds {
		conn, err := s.dial(ctx, "/ui/feed")
		if err != nil {
			return err
		}
		new(socket).listen(conn, func(int, []byte) error { return nil }) // Decoding would be on the hog's own machine.
		context.AfterFunc(ctx, func() { _ = conn.Close() })
	}
	if err := s.setPace(ctx, "fast"); err != nil {
		return err
	}
	if err := s.saveFile(ctx, "hog.yaml", h.file); err != nil {
		return err
	}
	if err := s.terminal.begin(h.loop); err != nil {
		return err
	}
	return s.terminal.untilPrinted(ctx, h.want)
}
