package server

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
)

const scrollbackBytes = 256 << 10

// scrollback is the end of what a terminal has shown. An offset counts from the first byte ever written.
type scrollback struct {
	data []byte
	end  int64
}

func (s *scrollback) write(data []byte) {
	s.data, s.end = append(s.data, data...), s.end+int64(len(data))
	if len(s.data) > scrollbackBytes+scrollbackBytes/4 {
		kept := s.data[len(s.data)-scrollbackBytes:]
		if lineEnd := bytes.IndexByte(kept[:scrollbackBytes/4], '\n'); lineEnd >= 0 {
			kept = kept[lineEnd+1:]
		}
		s.data = append(make([]byte, 0, len(s.data)+chunkBytes), kept...) // With room until the next time.
	}
}

// after returns what is kept from an offset on. Later writes do not change it.
func (s *scrollback) after(offset int64) []byte {
	return s.data[len(s.data)-int(min(max(s.end-offset, 0), int64(len(s.data)))):]
}

var atLineStart = regexp.MustCompile(`([\n\r]|\x1b\[H)(\x1b\[[0-9;?]*[A-Za-z])*$`)

// endLine moves to a new line, unless the cursor is at the start of one.
func (s *scrollback) endLine() {
	if len(s.data) > 0 && !atLineStart.Match(s.data[max(len(s.data)-64, 0):]) {
		s.write([]byte("\n"))
	}
}

// echo shows a line as the page drew it while it was being typed.
func (s *scrollback) echo(prompt, line string) {
	visible := func(r rune) rune {
		if r != '\t' && unicode.IsControl(r) {
			return -1
		}
		return r
	}
	s.endLine()
	s.write([]byte("\x1b[1;34m" + strings.Map(visible, prompt) + "\x1b[0m" + strings.Map(visible, line) + "\n"))
}

// remark shows a line that is Glassplane's, and no command's.
func (s *scrollback) remark(sentence string) {
	s.endLine()
	s.write([]byte("\x1b[0;33m" + sentence + "\x1b[0m\n"))
}
