package server

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const (
	completeTimeout = 3 * time.Second
	draftBytesMax   = 64 << 10
	// pagesRecalled bounds the pages whose latest request a terminal recalls.
	pagesRecalled = 128
)

// terminalRequest is a message from the page.
type terminalRequest struct {
	// Type is "lines", "run", "keys", "eof", "interrupt", "draft", "complete", "editing", "edited", "unedited", "resize" or "shown".
	Type string `json:"type"`
	// Number rises with each request that must not be lost. The page sends it again until it is Heard.
	Number  int    `json:"number,omitempty"`
	Text    string `json:"text,omitempty"`
	Columns int    `json:"columns,omitempty"`
	Bytes   int    `json:"bytes,omitempty"`
}

// terminalEvent is a message to the page, with what has changed. Output goes in binary messages.
type terminalEvent struct {
	// Life and Offset say where the next output belongs, when that is not where the last ended.
	Life       string         `json:"life,omitempty"`
	Offset     int64          `json:"offset,omitempty"`
	State      *terminalState `json:"state,omitempty"`
	Draft      *string        `json:"draft,omitempty"`
	History    []string       `json:"history,omitempty"`
	Ran        []string       `json:"ran,omitempty"`
	Edit       *edit          `json:"edit,omitempty"`
	Completion *completion    `json:"completion,omitempty"`
	Closed     bool           `json:"closed,omitempty"`
}

type terminalState struct {
	// Mode is "prompt", "running", "reading" (the command wants a line), "raw" (every key) or "editing".
	Mode    string `json:"mode"`
	Prompt  string `json:"prompt,omitempty"`
	Command string `json:"command,omitempty"`
	// Heredoc says that the script so far may have one open, in which Tab is a tab.
	Heredoc bool `json:"heredoc,omitempty"`
	Queued  bool `json:"queued,omitempty"`
	Heard   int  `json:"heard"`
}

type completion struct {
	Word       string   `json:"word"`
	Candidates []string `json:"candidates"`
}

// screen is one page's view of a terminal. Like a feed it pulls, so a slow one holds up no other.
type screen struct {
	*session
	socket *socket
	page   string

	// These say what the page has been sent.
	offset    int64
	unshown   int
	sentLife  bool
	sentState terminalState
	sentDraft *string
	sentRan   int
	sentEdit  *edit
}

// serveTerminal shows the terminal "number". A page that has shown it before says how far, with "life" and "offset".
func (s *Server) serveTerminal(ctx context.Context, box *sandbox, socket *socket) error {
	all := box.terminals
	number, _ := strconv.Atoi(cmp.Or(socket.query.Get("number"), "1")) // No terminal has the number 0.
	page := cmp.Or(socket.query.Get("page"), rand.Text())
	all.mu.Lock()
	v := &screen{session: all.find(number), socket: socket, page: strings.Clone(page[:min(len(page), 40)]), sentRan: -1}
	all.mu.Unlock()
	if v.session == nil {
		return socket.send(terminalEvent{Closed: true})
	}
	if life := socket.query.Get("life"); life == v.life {
		v.offset, _ = strconv.ParseInt(socket.query.Get("offset"), 10, 64) // Anything else means "from the start".
	} else if life != "" {
		v.offset = v.restored
	}

	var reading sync.WaitGroup
	defer reading.Wait()
	defer func() { _ = socket.conn.Close() }() // So that the reader stops.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(v.ctx, cancel)()
	reading.Go(func() {
		defer cancel()
		v.listen(ctx)
	})
	if err := v.show(ctx); v.ctx.Err() == nil || box.ctx.Err() != nil {
		return err
	}
	return socket.send(terminalEvent{Closed: true})
}

func (v *screen) show(ctx context.Context) error {
	for {
		v.all.mu.Lock()
		output, end, changed := v.screen.after(v.offset), v.screen.end, v.changed
		event, news := v.news()
		v.all.mu.Unlock()

		if start := end - int64(len(output)); start != v.offset || !v.sentLife {
			v.offset, v.sentLife = start, true
			if err := v.socket.send(terminalEvent{Life: v.life, Offset: start}); err != nil {
				return err
			}
		}
		for chunk := range slices.Chunk(output, chunkBytes) {
			if v.makeRoom(ctx, len(chunk)) != nil || v.socket.write(websocket.BinaryMessage, chunk) != nil {
				return errSocketGone
			}
		}
		if news {
			if err := v.socket.send(event); err != nil {
				return err
			}
		}
		if len(output) > chunkBytes {
			v.socket.share.Wait(ctx)
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}

// makeRoom waits until the page has drawn enough to be sent more.
func (v *screen) makeRoom(ctx context.Context, size int) error {
	v.all.mu.Lock()
	defer v.all.mu.Unlock()
	if err := v.await(ctx, func() bool { return v.unshown < windowBytes }); err != nil {
		return err
	}
	v.offset, v.unshown = v.offset+int64(size), v.unshown+size
	if !v.socket.visit.readOnly && v.offset > v.delivered {
		v.delivered = v.offset
		v.announce()
	}
	return nil
}

// news returns what the page has not been sent, apart from output.
func (v *screen) news() (event terminalEvent, changed bool) {
	if state := v.state(); state != v.sentState {
		v.sentState, event.State, changed = state, &state, true
	}
	if draft := v.draft; v.sentDraft == nil || draft != *v.sentDraft {
		if v.sentDraft = &draft; v.draftBy != v.page {
			event.Draft, changed = &draft, true
		}
	}
	if v.socket.visit.readOnly {
		return event, changed
	}
	if v.sentRan < 0 {
		event.History = v.history
	} else if v.sentRan < v.ran {
		event.Ran, changed = v.history[max(len(v.history)-(v.ran-v.sentRan), 0):], true
	}
	v.sentRan = v.ran
	if v.command != nil && v.command.edit != nil && v.command.edit != v.sentEdit {
		v.sentEdit, event.Edit, changed = v.command.edit, new(*v.command.edit), true
	}
	return event, changed
}

func (v *screen) state() terminalState {
	state := terminalState{Mode: "running", Heard: v.heard[v.page], Queued: len(v.waiting) > 0 && v.waiting[0].kind == clickedLines}
	switch c := v.command; {
	case !v.working:
		state.Mode, state.Prompt, state.Heredoc = "prompt", v.prompt(), bytes.Contains(v.script, []byte("<<"))
		return state
	case c == nil:
		return state
	case c.edit != nil && !c.edit.closed:
		state.Mode = "editing"
	case c.raw:
		state.Mode = "raw"
	case c.readers > 0 && c.ctx.Err() == nil && c.unread == "" && v.typed() < 0:
		state.Mode = "reading"
	}
	state.Command = strings.ToValidUTF8(v.command.script[:min(len(v.command.script), 1<<10)], "")
	return state
}

// listen acts on a page's requests until it has gone. Of a visitor it hears only how much has been drawn.
func (v *screen) listen(ctx context.Context) {
	owner := !v.socket.visit.readOnly
	for gone := false; !gone; {
		var request terminalRequest
		gone = v.socket.receive(&request) != nil
		if request.Type == "complete" && owner {
			v.all.box.survive("Tab", func() { v.complete(ctx, request.Text) })
			continue
		}
		v.all.mu.Lock()
		if request.Type == "shown" {
			v.unshown -= request.Bytes
		} else if owner {
			v.all.attended = time.Now()
			if !gone && v.isNew(request) {
				v.handle(request)
			}
		}
		v.announce()
		v.all.mu.Unlock()
	}
}

func (v *screen) isNew(request terminalRequest) bool {
	if request.Number == 0 {
		return true
	}
	if request.Number <= v.heard[v.page] {
		return false
	}
	if len(v.heard) >= pagesRecalled {
		clear(v.heard)
	}
	v.heard[v.page] = request.Number
	return true
}

var inputKinds = map[string]inputKind{"lines": typedLines, "run": clickedLines, "keys": typedKeys, "eof": endOfInput}

func (v *screen) handle(request terminalRequest) {
	if request.Type == "resize" {
		v.shell.Resize(max(request.Columns, 1))
		return
	}
	if tabs, _ := v.all.tabs.get(); tabs.Active != v.number && v.ctx.Err() == nil {
		v.all.announce(v.number)
	}
	switch kind, isInput := inputKinds[request.Type]; {
	case isInput:
		v.give(input{kind, request.Text})
	case request.Type == "interrupt":
		v.stop(request.Text)
	case request.Type == "draft" && len(request.Text) <= draftBytesMax:
		v.draft, v.draftBy = request.Text, v.page
	case v.command == nil || v.command.edit == nil || v.command.edit.closed:
	case request.Type == "editing":
		v.command.edit.Text = request.Text
	case request.Type == "edited", request.Type == "unedited":
		open := v.command.edit
		open.Text, open.closed, open.saved = request.Text, true, request.Type == "edited"
	}
}

func (v *screen) complete(ctx context.Context, text string) {
	ctx, cancel := context.WithTimeout(ctx, completeTimeout)
	defer cancel()
	found := v.shell.Complete(ctx, text)
	_ = v.socket.send(terminalEvent{Completion: &completion{found.Word, found.Candidates}}) // The next read notices a closed socket.
}
