package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
)

const (
	historyMax      = 200
	historyBytesMax = 128 << 10
	// unattendedMax is how long a running command keeps its sandbox in memory after the last page has gone.
	unattendedMax = 5 * time.Minute
	// activityEvery is fine enough for the class grid, which counts in minutes.
	activityEvery = 30 * time.Second
)

// terminals are a sandbox's. They outlive the pages that show them.
type terminals struct {
	box  *sandbox
	tabs *watched[*terminalTabs]
	work sync.WaitGroup

	// mu also guards the terminals themselves.
	mu       sync.Mutex
	open     []*session
	history  []string
	attended time.Time
	// unrecorded means that a call of record is on its way.
	unrecorded bool

	// recording guards when activity was last noted, and how the last record went.
	recording sync.Mutex
	noted     time.Time
	recordErr error
}

type terminalTabs struct {
	Numbers []int `json:"numbers"`
	// Active is the one last typed in, which those who watch follow.
	Active int `json:"active"`
}

func (all *terminals) load(ctx context.Context) error {
	stored, err := all.box.db.Terminals(ctx, all.box.place)
	if err != nil {
		return err
	}
	if all.history, err = all.box.db.History(ctx, all.box.place); err != nil {
		return err
	}
	if len(stored) == 0 {
		stored = []database.Terminal{{Number: 1}}
	}
	for _, each := range stored {
		all.open = append(all.open, newSession(all, each))
	}
	all.announce(stored[0].Number)
	return nil
}

// stop waits for the commands to end. Call it once the sandbox has closed, and nobody is using it.
func (all *terminals) stop() error {
	all.work.Wait()
	for _, t := range all.open {
		t.shell.Close()
	}
	return nil
}

// save comes after stop.
func (all *terminals) save() error {
	var stored []database.Terminal
	for _, t := range all.open {
		stored = append(stored, database.Terminal{Number: t.number, Scrollback: t.screen.data, Draft: t.draft})
	}
	if all.attended.IsZero() {
		return nil // No page of the owner's came.
	}
	return errors.Join(all.record(), all.box.db.SaveTerminals(context.Background(), all.box.place, stored))
}

func (all *terminals) announce(active int) {
	tabs := &terminalTabs{Active: active}
	for _, t := range all.open {
		tabs.Numbers = append(tabs.Numbers, t.number)
	}
	all.tabs.set(tabs)
}

// find returns nil if no terminal has that number. Call it with the mutex held.
func (all *terminals) find(number int) *session {
	if i := slices.IndexFunc(all.open, func(t *session) bool { return t.number == number }); i >= 0 {
		return all.open[i]
	}
	return nil
}

// awaited reports whether a command is running that a page may yet come back to.
func (all *terminals) awaited() bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	return time.Since(all.attended) < unattendedMax && slices.ContainsFunc(all.open, func(t *session) bool { return t.working })
}

// remember adds to the history that new terminals begin with. It is stored behind the student's back,
// since a prompt that waited for SQLite's one writer would wait for everybody's saves.
func (all *terminals) remember(script string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.history = withCommand(all.history, script)
	if !all.unrecorded {
		all.unrecorded = true
		all.work.Go(func() {
			if err := all.record(); isFault(err) {
				all.box.log.Error("a command cannot be recorded", "error", err)
			}
		})
	}
}

// record returns once the history, and the fact that the student is at work, are stored.
func (all *terminals) record() (err error) {
	all.recording.Lock()
	defer all.recording.Unlock()
	all.mu.Lock()
	history, due := all.history, all.unrecorded || all.recordErr != nil
	all.unrecorded = false
	all.mu.Unlock()
	if !due {
		return nil
	}
	if time.Since(all.noted) > activityEvery {
		if err = all.box.noteActivity(); err == nil {
			all.noted = time.Now()
		}
	}
	all.recordErr = errors.Join(err, all.box.db.SaveHistory(context.Background(), all.box.place, history))
	return all.recordErr
}

// withCommand returns a history that ends with a script. It does not change the one given.
func withCommand(history []string, script string) []string {
	if strings.TrimSpace(script) == "" || len(script) > historyBytesMax/2 || len(history) > 0 && history[len(history)-1] == script {
		return history
	}
	history = append(slices.Clip(history), script)
	first, bytes := len(history), 0
	for first > 0 && len(history)-first < historyMax && bytes+len(history[first-1]) <= historyBytesMax {
		first--
		bytes += len(history[first])
	}
	return history[first:]
}

// addTerminal opens one in the folder, and with the variables, of the terminal "from".
func (s *Server) addTerminal(c echo.Context) error {
	var form struct {
		From int `json:"from"`
	}
	if err := readForm(c, &form); err != nil {
		return err
	}
	return s.inSandbox(c, func(box *sandbox) error {
		number := box.terminals.add(form.From)
		if number == 0 {
			return site.Refuse(http.StatusConflict, "A cluster has at most %d terminals (the sandbox's limit). Close one first.", s.settings.Terminals)
		}
		return c.JSON(http.StatusCreated, map[string]int{"number": number})
	})
}

// add returns 0 if there is no room.
func (all *terminals) add(from int) (number int) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if len(all.open) >= all.box.all.settings.Terminals {
		return 0
	}
	for number = 1; all.find(number) != nil; {
		number++
	}
	t := newSession(all, database.Terminal{Number: number})
	if parent := all.find(from); parent != nil {
		t.shell.Inherit(parent.shell)
	}
	all.open = slices.Insert(all.open, number-1, t)
	all.announce(number)
	return number
}

func (s *Server) closeTerminal(c echo.Context) error {
	number, _ := strconv.Atoi(c.Param("number")) // No terminal has the number 0.
	return s.inSandbox(c, func(box *sandbox) error {
		if err := box.terminals.close(number); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	})
}

func (all *terminals) close(number int) error {
	all.mu.Lock()
	defer all.mu.Unlock()
	t := all.find(number)
	switch {
	case t == nil:
		return site.Refuse(http.StatusNotFound, "There is no such terminal.")
	case len(all.open) == 1:
		return site.Refuse(http.StatusConflict, "The last terminal stays open.")
	}
	t.close()
	all.open = slices.DeleteFunc(all.open, func(other *session) bool { return other == t })
	all.announce(all.open[0].number)
	if !t.working {
		all.work.Go(t.shell.Close)
	}
	return nil
}
