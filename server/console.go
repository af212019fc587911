package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"glassplane/terminal/workspace"
)

// console lets a command take over the page's keyboard or open its editor.
type console struct {
	socket *socket
	files  *workspace.Workspace
	// closed has the editor's text when it is saved, and nil when it is cancelled.
	closed chan *string
}

func newConsole(socket *socket, files *workspace.Workspace) *console {
	return &console{socket: socket, files: files, closed: make(chan *string, 1)}
}

func (c *console) Raw(on bool) {
	_ = c.socket.send(terminalEvent{Type: "raw", On: on}) // The reader notices a closed socket.
}

// Edit opens the editor again with the same text if the workspace refuses it, so that nothing typed is lost.
func (c *console) Edit(ctx context.Context, name string) (saved bool, err error) {
	content, err := c.files.Read(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if !isEditable(content) {
		return false, fmt.Errorf("the editor opens only UTF-8 text of at most %s", workspace.FormatBytes(editorBytesMax))
	}
	select {
	case <-c.closed: // The answer to a command that was interrupted.
	default:
	}

	event := terminalEvent{Type: "edit", Name: path.Base(name), Text: string(content)}
	for {
		if err := c.socket.send(event); err != nil {
			return false, err
		}
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case text := <-c.closed:
			if text == nil {
				return false, nil
			}
			err := c.files.Write(name, []byte(*text))
			if err == nil {
				return true, nil
			}
			event.Text, event.Problem = *text, err.Error()
		}
	}
}

func (c *console) editorClosed(text *string) {
	select {
	case c.closed <- text:
	default: // Nothing is being edited.
	}
}
