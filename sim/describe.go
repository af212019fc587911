package sim

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim/apiserver"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// subject names what a request is about, for a sentence.
func subject(key store.Key) string {
	switch {
	case key.Kind == "":
		return "the path"
	case key.Name == "":
		return "the " + key.Kind + " collection"
	}
	return key.String()
}

func describeRequest(outcome apiserver.Outcome) string {
	what := subject(outcome.Object)
	if outcome.Info.Subresource != "" {
		what = fmt.Sprintf("the %.40s subresource of %s", outcome.Info.Subresource, what)
	}
	switch outcome.Method {
	case http.MethodPost:
		if outcome.Object.Name == "" && outcome.Object.Kind != "" {
			return fmt.Sprintf("Sent a POST with a new %s.", outcome.Object.Kind)
		}
		return fmt.Sprintf("Sent a POST to %s.", what)
	case http.MethodPut:
		return fmt.Sprintf("Sent a PUT to replace %s.", what)
	case http.MethodPatch:
		switch {
		case outcome.ContentType == string(types.ApplyYAMLPatchType):
			return fmt.Sprintf("Sent a PATCH to apply %s on the server's side.", what)
		case strings.Contains(outcome.URL, "fieldManager=kubectl-client-side-apply"):
			return fmt.Sprintf("Sent a PATCH for %s, from a three-way merge of the file, the last applied file and the live object.", what)
		}
		return fmt.Sprintf("Sent a PATCH to change %s.", what)
	}
	return fmt.Sprintf("Sent a %.10s for %s.", outcome.Method, what)
}

// describeReply words the API server's step, given a store whose undelivered writes are the request's.
func describeReply(step *trace.Step, outcome apiserver.Outcome, objects *store.Store) {
	status := fmt.Sprintf("%d %s", outcome.Code, http.StatusText(outcome.Code))
	switch read := outcome.Method == http.MethodGet; {
	case read && outcome.Code == http.StatusNotFound:
		step.Action, step.Minor = "Read", true
		step.Summary = fmt.Sprintf("Answered a GET with %s: %s does not exist.", status, subject(outcome.Object))
	case outcome.Code >= http.StatusBadRequest:
		step.Action, step.Failed = "Refuse", true
		stage := "once"
		if n := len(outcome.Stages); n > 0 {
			stage = strings.ReplaceAll(outcome.Stages[n-1].Name, "-", " ")
		}
		step.Summary = fmt.Sprintf("Refused the request at %s with %s: %s", stage, status, cmp.Or(outcome.Message, "no reason was given"))
	case read:
		step.Action, step.Minor = "Read", true
		step.Summary = fmt.Sprintf("Answered a GET for %s.", subject(outcome.Object))
		if outcome.Info.Verb == "watch" {
			step.Summary = fmt.Sprintf("Opened a watch on %s.", subject(outcome.Object))
		}
	default:
		step.Action = "Write"
		describeWrite(step, outcome, objects)
	}
}

func describeWrite(step *trace.Step, outcome apiserver.Outcome, objects *store.Store) {
	writes := objects.Undelivered()
	// A request can also write a quota, an address or a budget on the way.
	own := slices.DeleteFunc(slices.Clone(writes), func(write store.Event) bool { return write.Key.Kind != outcome.Object.Kind })
	if len(own) == 0 {
		own = writes
	}
	if len(own) == 0 {
		switch {
		case strings.Contains(outcome.URL, "dryRun="):
			step.Summary = "Accepted the request as a dry run, and stored nothing."
		case outcome.Method == http.MethodPost:
			step.Summary = "Answered the request, which stores nothing."
		default:
			step.Summary = fmt.Sprintf("Accepted the request, but it changes nothing in %s.", subject(outcome.Object))
		}
		return
	}
	write := own[len(own)-1]
	step.Object = write.Key
	switch {
	case write.Key != own[0].Key:
		step.Object = outcome.Object
		step.Summary = fmt.Sprintf("Accepted the request, and wrote %d changes to etcd.", len(own))
	case write.New == nil:
		step.Summary = fmt.Sprintf("Accepted the request, and removed %s from etcd.", write.Key)
	case write.Old == nil:
		step.Summary = fmt.Sprintf("Accepted the request, and stored the new %s in etcd.", write.Key)
	case write.New.GetDeletionTimestamp() != nil && write.Old.GetDeletionTimestamp() == nil:
		step.Summary = fmt.Sprintf("Marked %s for deletion. %s", write.Key, whyItStays(write.New))
	default:
		step.Summary = fmt.Sprintf("Accepted the request, and stored the changed %s in etcd.", write.Key)
	}
	if write.New == nil {
		return
	}
	if note := whyIdle(objects, write.New); note != "" {
		step.Notes = append(step.Notes, note)
	}
}

func whyItStays(object store.Object) string {
	if finalizers := object.GetFinalizers(); len(finalizers) > 0 {
		return fmt.Sprintf("It stays in etcd until its finalizers are gone: %s.", strings.Join(finalizers[:min(len(finalizers), 5)], ", "))
	}
	if grace := object.GetDeletionGracePeriodSeconds(); grace != nil && *grace > 0 {
		return fmt.Sprintf("Its containers have %d seconds to stop.", *grace)
	}
	return "It stays in etcd until everything in it is gone."
}
