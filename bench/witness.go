package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// witness is a student who remembers what the server acknowledged. Each of its three kinds of work has
// at most one request under way, which may or may not have been stored when the server dies.
type witness struct {
	sitting
	// chosen has the place acknowledged for each question, or -1. answered counts acknowledged answers.
	chosen   []int
	answered int
	// saved is the number in the file, and version what the server calls that content.
	saved   int
	version string
	// changed has when each value of the Service's label, from 1 up, was acknowledged.
	changed []time.Time
	// These are for other goroutines: a count for each kind of work, and whether the page says that work is not saved.
	written [3]atomic.Int64
	warned  atomic.Bool
}

func newWitness(ctx context.Context, s *server) (w *witness, err error) {
	w = &witness{}
	student := s.student(playground)
	if err := student.settle(ctx, 3, "real"); err != nil {
		return nil, err
	}
	if w.sitting, err = student.beginMock(ctx); err != nil {
		return nil, err
	}
	state, err := w.state(ctx)
	if err != nil {
		return nil, err
	}
	w.chosen = slices.Repeat([]int{-1}, len(state.Questions))
	return w, w.saveFile(ctx, "count.txt", "0")
}

func (w *witness) nextAnswer() (position, place int) {
	return w.answered % len(w.chosen), w.answered / len(w.chosen) % 4
}

func (w *witness) answerNext(ctx context.Context, l *ledger) error {
	position, place := w.nextAnswer()
	if err := w.answer(ctx, position, place); err != nil {
		return err
	}
	w.chosen[position], w.answered = place, w.answered+1
	w.written[0].Add(1)
	l.note(answers, 1, 0)
	return nil
}

// saveNext names the version that it replaces, as the editor does.
func (w *witness) saveNext(ctx context.Context, l *ledger) error {
	if _, err := w.exchangeFile(ctx, http.MethodPut, strconv.Itoa(w.saved+1)); err != nil {
		return err
	}
	w.saved++
	w.written[1].Add(1)
	l.note(files, 1, 0)
	return nil
}

func (w *witness) changeNext(ctx context.Context, l *ledger) error {
	if err := w.terminal.run(ctx, fmt.Sprintf("kubectl label service web count=%d --overwrite", len(w.changed)+1), "labeled"); err != nil {
		return err
	}
	w.changed = append(w.changed, time.Now())
	w.written[2].Add(1)
	l.note(changes, 1, 0)
	return nil
}

// check opens the page again, and compares. It goes on from what it finds, so that a loss is counted once.
func (w *witness) check(ctx context.Context, l *ledger, signalled time.Time) error {
	w.leave()
	if err := w.open(ctx); err != nil {
		return err
	}
	if err := w.feed.untilReady(ctx, 3); err != nil {
		return err
	}
	return errors.Join(w.checkAnswers(ctx, l), w.checkFile(ctx, l), w.checkChanges(ctx, l, signalled))
}

func (w *witness) exchangeFile(ctx context.Context, method, text string) (string, error) {
	var file struct{ Text, Version string }
	_, reply, err := w.request(ctx, method, "/ui/file?name=count.txt&base="+w.version, text)
	if err == nil {
		err = json.Unmarshal(reply, &file)
		w.version = file.Version
	}
	return file.Text, err
}

// checkFile does not go on from a higher number, which may be only in the server's memory.
func (w *witness) checkFile(ctx context.Context, l *ledger) error {
	text, err := w.exchangeFile(ctx, http.MethodGet, "")
	if found := number(text); err == nil && found < w.saved {
		l.note(files, 0, w.saved-found)
		w.saved = found
	}
	return err
}

func (w *witness) checkChanges(ctx context.Context, l *ledger, signalled time.Time) error {
	output, err := w.terminal.ask(ctx, "kubectl get service web -o jsonpath='0{.metadata.labels.count}'")
	if err != nil {
		return err
	}
	kept, err := strconv.Atoi(strings.TrimSpace(output))
	if err != nil {
		return err
	}
	var age time.Duration
	if kept < len(w.changed) {
		age = max(signalled.Sub(w.changed[kept]), 0)
		l.note(changes, 0, len(w.changed)-kept)
		w.changed = w.changed[:kept]
	} else if kept > len(w.changed) {
		w.changed = append(w.changed, signalled)
	}
	l.ages.add(age, nil)
	return nil
}

func (w *witness) checkAnswers(ctx context.Context, l *ledger) error {
	state, err := w.state(ctx)
	underWay, itsPlace := w.nextAnswer()
	for position, question := range state.Questions {
		found := append(question.Places, -1)[0]
		if found != w.chosen[position] && (position != underWay || found != itsPlace) {
			l.note(answers, 0, 1)
		}
		w.chosen[position] = found
	}
	return err
}

// completeTask has a new student do a lesson's quickest task, and notes their session once the page shows it done.
func completeTask(ctx context.Context, s *server, l *ledger) error {
	student := s.student(lesson)
	defer student.leave()
	if err := student.open(ctx); err != nil {
		return err
	}
	if err := student.terminal.run(ctx, "kubectl delete deployment web --as=visitor", "Forbidden"); err != nil {
		return err
	}
	if err := student.feed.until(ctx, func() bool { return student.feed.done["forbidden"] }); err != nil {
		return err
	}
	l.note(completions, 1, 0)
	l.finishers = append(l.finishers, student.sessionToken())
	return nil
}

// checkDatabase looks for completions there, since a cluster that is opened could complete its task anew.
func checkDatabase(ctx context.Context, s *server, l *ledger) error {
	db, err := s.database()
	if err != nil {
		return err
	}
	defer db.Close()
	for _, token := range l.finishers {
		var found int
		if err := db.QueryRowContext(ctx, `SELECT COUNT(*) FROM task_completions JOIN sessions USING (user_id) WHERE token_hash = $1 AND task_id = 'forbidden'`,
			tokenHash(token)).Scan(&found); err != nil {
			return err
		}
		l.note(completions, 0, 1-found)
	}
	l.finishers = nil
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA quick_check`).Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("the database is damaged: %s", verdict)
}

func tokenHash(token string) string {
	hash := sha256.Sum256([]byte(token))
	return hex.EncodeToString(hash[:])
}
