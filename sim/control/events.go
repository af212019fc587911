package control

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"glassplane/sim/store"
)

// The thresholds of client-go's event correlator.
const (
	similarEventsMax    = 10
	similarEventsWindow = 10 * time.Minute
	spamBurst           = 25
	spamRefill          = 5 * time.Minute
	combinedPrefix      = "(combined from similar events): "
)

type recorderKey struct {
	uid       types.UID
	component int
	eventType string
}

// recorder is what a component recalls of the events it sent about one object. It is immutable.
type recorder struct {
	// spentUntil is a token bucket: each event moves it on, and none is sent while it is too far ahead.
	spentUntil time.Time
	sent       []sentEvent
}

func (l *Loop) recorder(key recorderKey) recorder {
	if known := l.recorders[key]; known != nil {
		return *known
	}
	return recorder{}
}

type sentEvent struct {
	name, fieldPath, reason, message string
	at                               time.Time
}

// Event reports on an object as client-go's recorder does: a repeat raises the count of the first,
// many similar ones are combined, and a flood is dropped. Send only events that Kubernetes sends.
func (c *Context) Event(object store.Object, eventType, reason, format string, args ...any) {
	c.FieldEvent(object, "", eventType, reason, format, args...)
}

// FieldEvent is Event for a part of an object, such as "spec.containers{web}".
func (c *Context) FieldEvent(object store.Object, fieldPath, eventType, reason, format string, args ...any) {
	key := recorderKey{object.GetUID(), c.work.component, eventType}
	past, now := c.loop.recorder(key), c.Now()
	if past.spentUntil.Sub(now) > (spamBurst-1)*spamRefill {
		return
	}
	if past.spentUntil.Before(now) {
		past.spentUntil = now
	}
	past.spentUntil = past.spentUntil.Add(spamRefill)

	message := fmt.Sprintf(format, args...)
	sent := sentEvent{fieldPath: fieldPath, reason: reason, message: message, at: now}
	if past.similarTo(sent) >= similarEventsMax-1 {
		sent.message, message = combinedPrefix, combinedPrefix+message
	}
	var event *corev1.Event
	if event, past.sent = c.takeEarlier(object, past.sent, sent); event != nil {
		event.Count++
		event.Message, event.LastTimestamp = message, c.Timestamp()
		_ = c.patchEvent(event, map[string]any{"count": event.Count, "message": message, "lastTimestamp": event.LastTimestamp})
	} else {
		source := corev1.EventSource{Component: c.eventSource(), Host: c.Node}
		event = &corev1.Event{
			ObjectMeta: c.eventMeta(object), InvolvedObject: reference(object, fieldPath),
			Type: eventType, Reason: reason, Message: message, Source: source,
			ReportingController: source.Component, ReportingInstance: source.Host,
			Count: 1, FirstTimestamp: c.Timestamp(), LastTimestamp: c.Timestamp(),
		}
		_ = c.Create(event) // Events are best effort, as in a namespace that is being deleted.
	}
	sent.name = event.Name
	past.sent = append(past.sent, sent)
	c.loop.recorders[key] = &past
}

// ActionEvent reports through events.k8s.io, as the scheduler does: a repeat extends a series.
// Related may be nil.
func (c *Context) ActionEvent(object, related store.Object, eventType, reason, action, format string, args ...any) {
	key := recorderKey{object.GetUID(), c.work.component, eventType}
	past, now := c.loop.recorder(key), metav1.NewMicroTime(c.Now().Truncate(time.Microsecond))
	sent := sentEvent{reason: reason, message: fmt.Sprintf(format, args...), at: now.Time}
	var earlier *corev1.Event
	if earlier, past.sent = c.takeEarlier(object, past.sent, sent); earlier != nil {
		series := eventsv1.EventSeries{Count: 2, LastObservedTime: now}
		if earlier.Series != nil {
			series.Count = earlier.Series.Count + 1
		}
		sent.name = earlier.Name
		_ = c.patchEvent(&eventsv1.Event{ObjectMeta: earlier.ObjectMeta}, map[string]any{"series": series})
	} else {
		event := &eventsv1.Event{
			ObjectMeta: c.eventMeta(object), Regarding: reference(object, ""), EventTime: now,
			Type: eventType, Reason: reason, Action: action, Note: sent.message[:min(len(sent.message), 1024)],
			ReportingController: c.eventSource(), ReportingInstance: c.eventSource() + "-control-plane",
		}
		if related != nil {
			event.Related = new(reference(related, ""))
		}
		sent.name = event.Name
		_ = c.Create(event)
	}
	past.sent = append(past.sent, sent)
	c.loop.recorders[key] = &past
}

// similarTo counts the recent events that have the same reason and another message.
func (r recorder) similarTo(event sentEvent) int {
	count := 0
	for _, other := range r.sent {
		if other.reason == event.reason && other.message != event.message && event.at.Sub(other.at) < similarEventsWindow {
			count++
		}
	}
	return count
}

// takeEarlier returns a copy of the stored event that this one repeats, if there is one,
// and a new list of the other events that are still stored.
func (c *Context) takeEarlier(object store.Object, past []sentEvent, event sentEvent) (*corev1.Event, []sentEvent) {
	var earlier *corev1.Event
	others := slices.DeleteFunc(slices.Clone(past), func(other sentEvent) bool {
		stored := store.Get[*corev1.Event](c.Store, eventNamespace(object), other.name)
		repeats := other.fieldPath == event.fieldPath && other.reason == event.reason && other.message == event.message
		if stored != nil && repeats {
			earlier = stored.DeepCopy()
		}
		return stored == nil || repeats
	})
	return earlier, others
}

func (c *Context) patchEvent(event store.Object, fields map[string]any) error {
	patch, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	return c.Patch(store.KeyOf(event), "", types.StrategicMergePatchType, patch)
}

func (c *Context) eventSource() string {
	component := &c.loop.components[c.work.component]
	return cmp.Or(component.EventSource, component.Name)
}

// eventMeta names an event by its time, as Kubernetes does. The revision keeps names of one instant apart.
func (c *Context) eventMeta(object store.Object) metav1.ObjectMeta {
	name := object.GetName()
	name = strings.TrimRight(name[:min(len(name), 236)], ".-")
	return metav1.ObjectMeta{Namespace: eventNamespace(object), Name: fmt.Sprintf("%s.%x", name, c.Now().UnixNano()+c.Store.Revision())}
}

func eventNamespace(object store.Object) string {
	return cmp.Or(object.GetNamespace(), metav1.NamespaceDefault)
}

func reference(object store.Object, fieldPath string) corev1.ObjectReference {
	apiVersion, kind := store.KindOf(object).ToAPIVersionAndKind()
	return corev1.ObjectReference{
		APIVersion: apiVersion, Kind: kind, Namespace: object.GetNamespace(), Name: object.GetName(),
		UID: object.GetUID(), ResourceVersion: object.GetResourceVersion(), FieldPath: fieldPath,
	}
}

// forgetEvents drops what was recalled about a deleted object.
func (l *Loop) forgetEvents(deletion store.Event) {
	maps.DeleteFunc(l.recorders, func(key recorderKey, _ *recorder) bool { return key.uid == deletion.Old.GetUID() })
}
