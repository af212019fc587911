package server

import (
	"context"
	"slices"
	"time"

	"glassplane/sim"
)

// taskState is how a task stands. One that is done stays so, whatever becomes of the cluster.
type taskState struct {
	ID      string `json:"id"`
	Done    bool   `json:"done"`
	Message string `json:"message,omitempty"`
	// unsaved means that it was seen done, but that could not be stored.
	unsaved bool
}

// loadTasks takes what is done from the database. Only a lesson's own place keeps that there: an author's preview does not.
func (b *sandbox) loadTasks(ctx context.Context) (err error) {
	var done map[string]bool
	if id, isLesson := b.place.Lesson(); isLesson {
		if done, err = b.db.CompletedTasks(ctx, b.place.UserID, id); err != nil {
			return err
		}
	}
	var states []taskState
	for _, task := range b.lesson.Tasks {
		states = append(states, taskState{ID: task.ID, Done: done[task.ID]})
	}
	b.tasks.set(states)
	return nil
}

// checkTasks judges a fork, so that a costly check does not hold up the cluster.
// The page hears that a task is done only after the database has.
// It reports whether nothing but a step could now change a verdict.
func (b *sandbox) checkTasks() (settled bool) {
	before, _ := b.tasks.get()
	if b.cluster.Err() != nil || !slices.ContainsFunc(before, func(state taskState) bool { return !state.Done }) {
		return true
	}
	var fork *sim.Cluster
	var due []int
	b.cluster.View(func(c *sim.Cluster) {
		for i, task := range b.lesson.Tasks {
			if !before[i].Done && !before[i].unsaved && !b.judge.Knows(task, c) {
				due = append(due, i)
			}
		}
		if len(due) > 0 {
			fork = c.Fork()
		}
	})

	states := slices.Clone(before)
	for _, i := range due {
		task, began := b.lesson.Tasks[i], time.Now()
		verdict := b.judge.Check(task, fork)
		b.share.Since(began)
		states[i].Message, states[i].unsaved = verdict.Missing, verdict.Done
	}
	for i, state := range states {
		if state.unsaved {
			states[i] = b.complete(state.ID)
		}
	}
	if !slices.Equal(before, states) {
		b.tasks.set(states)
	}
	if slices.ContainsFunc(states, func(state taskState) bool { return state.unsaved }) {
		return false
	}
	return !slices.ContainsFunc(due, func(i int) bool { return !states[i].Done && !b.judge.Knows(b.lesson.Tasks[i], fork) })
}

func (b *sandbox) complete(taskID string) taskState {
	if id, isLesson := b.place.Lesson(); isLesson {
		if err := b.db.CompleteTask(context.Background(), b.place.UserID, id, taskID); err != nil {
			if isFault(err) {
				b.log.Error("a task's completion cannot be saved", "task", taskID, "error", err)
			}
			return taskState{ID: taskID, Message: "You have done this, but the server could not save that yet.", unsaved: true}
		}
	}
	return taskState{ID: taskID, Done: true}
}

// hidesWhy reports whether the lesson still keeps the diagnosis back.
func (b *sandbox) hidesWhy() bool {
	states, _ := b.tasks.get()
	return b.lesson.HidesWhy && slices.ContainsFunc(states, func(state taskState) bool { return !state.Done })
}
