package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// sitting is a student's mock exam.
type sitting struct {
	*student
	path string
}

type sittingState struct {
	Submitted bool
	Questions []struct{ Places []int }
}

func (s *student) beginMock(ctx context.Context) (sitting, error) {
	path, _, err := s.request(ctx, http.MethodPost, "/exams", "")
	return sitting{s, path}, err
}

func (s sitting) answer(ctx context.Context, position, place int) error {
	return s.do(ctx, http.MethodPost, "/ui"+s.path, fmt.Sprintf(`{"position": %d, "places": [%d], "at": %d}`, position, place, time.Now().UnixMilli()))
}

func (s sitting) state(ctx context.Context) (state sittingState, err error) {
	_, reply, err := s.request(ctx, http.MethodGet, "/ui"+s.path, "")
	if err == nil {
		err = json.Unmarshal(reply, &state)
	}
	return state, err
}

func exams(flags *flag.FlagSet) func(context.Context, *server) error {
	count := flags.Int("students", 1000, "how many sit a mock")
	return func(ctx context.Context, s *server) error {
		const atOnce = 4
		var begun, answered timings
		sittings, began := make([]sitting, *count), time.Now()
		if err := each(*count, atOnce, func(i int) (err error) {
			began := time.Now()
			if sittings[i], err = s.student(playground).beginMock(ctx); begun.since(began, err) {
				answered.since(time.Now(), sittings[i].answer(ctx, 0, 0))
			}
			return err
		}); err != nil {
			return err
		}
		fmt.Printf("%d mocks begun, %d at a time, in %v\n", *count, atOnce, time.Since(began).Round(100*time.Millisecond))
		begun.say("beginning one")
		answered.say("saving an answer")
		bystander := s.student(playground)
		if err := bystander.open(ctx); err != nil {
			return err
		}

		// A mock lasts 90 minutes, so the other answers and the deadline are written straight to the database.
		db, err := s.database()
		if err != nil {
			return err
		}
		defer db.Close()
		if _, err := db.ExecContext(ctx, `UPDATE attempt_questions SET chosen = '[' || (position % 4) || ']' WHERE chosen = '[]'`); err != nil {
			return err
		}
		deadline := time.Now().Add(2 * time.Second).Truncate(time.Second)
		if _, err := db.ExecContext(ctx, `UPDATE attempts SET deadline = $1`, deadline.Unix()); err != nil {
			return err
		}
		sleep(ctx, time.Until(deadline))
		endSittings(ctx, sittings, bystander)

		var asked, recorded int
		if err := db.QueryRowContext(ctx, `SELECT (SELECT COUNT(*) FROM attempt_questions), (SELECT COUNT(*) FROM answers WHERE choice <> '')`).Scan(&asked, &recorded); err != nil {
			return err
		}
		say("answers recorded", "%d of %d", recorded, asked)
		sayMemory(usageOf(s.pid))
		if recorded != asked {
			return errors.New("answers were lost, or counted twice")
		}
		return nil
	}
}

// endSittings does what every page does at the deadline, while another student goes on working.
func endSittings(ctx context.Context, sittings []sitting, bystander *student) {
	var submitted, results, others timings
	var ending, working sync.WaitGroup
	began := time.Now()
	for _, s := range sittings {
		ending.Go(func() {
			state, err := s.state(ctx)
			if err == nil && !state.Submitted {
				err = errors.New("it is still running")
			}
			if submitted.since(began, err) {
				results.since(began, s.do(ctx, http.MethodGet, s.path, ""))
			}
		})
	}
	meanwhile, stop := context.WithCancel(ctx)
	working.Go(func() {
		for sleep(meanwhile, 200*time.Millisecond) {
			others.since(time.Now(), bystander.terminal.run(ctx, "kubectl get nodes", "Ready"))
		}
	})
	ending.Wait()
	stop()
	working.Wait()
	fmt.Println("From the deadline")
	submitted.say("told that it is submitted")
	results.say("shown the results")
	others.say("another student's commands")
}
