package shell

import (
	"context"
	"maps"
	"slices"
	"strings"
)

const maxCompletedBytes = 4 << 10

// Completion is the answer to Tab. Each candidate replaces Word, which is the end of the line,
// and ends in a space if nothing more can follow it.
type Completion struct {
	Word       string
	Candidates []string
}

// Words after which a command begins.
var leadIns = []string{"if", "then", "else", "elif", "while", "until", "do", "!", "{", "time", "watch", "xargs", "help", "which"}

// Complete completes the last word of line, which is the text before the cursor.
func (s *Shell) Complete(ctx context.Context, line string) Completion {
	commandStart, wordStart, inQuote := lastWord(line)
	completion := Completion{Word: line[wordStart:]}
	if inQuote || len(line)-commandStart > maxCompletedBytes {
		return completion
	}
	before, _ := splitWords(line[commandStart:wordStart])
	for len(before) > 0 && (slices.Contains(leadIns, before[0]) || strings.Contains(before[0], "=")) {
		before = before[1:]
	}
	unquoted, _ := splitWords(completion.Word)
	word := strings.Join(unquoted, "")

	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	r := s.newRunner(ctx, abort, &input{})
	r.onScreen = false
	redirecting := strings.HasSuffix(strings.TrimRight(line[:wordStart], " "), ">") || strings.HasSuffix(strings.TrimRight(line[:wordStart], " "), "<")
	var candidates []string
	switch {
	case strings.HasPrefix(completion.Word, "$"):
		for name := range r.variables {
			candidates = append(candidates, "$"+name)
		}
	case redirecting || len(before) == 0 && strings.Contains(word, "/"):
		candidates = r.completeFile(word, false)
	case len(before) == 0:
		for _, name := range r.commandNames() {
			candidates = append(candidates, name+" ")
		}
	default:
		candidates = r.completeArgument(before, word)
	}
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate, word) {
			completion.Candidates = append(completion.Candidates, escapeCandidate(candidate, completion.Word))
		}
	}
	slices.Sort(completion.Candidates)
	completion.Candidates = slices.Compact(completion.Candidates)
	return completion
}

// lastWord finds where the last command of a line begins, and where its last word does.
func lastWord(line string) (commandStart, wordStart int, inQuote bool) {
	var quote byte
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b == '\\' && quote != '\'':
			i++
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case b == '\'' || b == '"':
			quote = b
		case strings.IndexByte(";|&(`\n", b) >= 0:
			commandStart, wordStart = i+1, i+1
		case strings.IndexByte(" \t<>", b) >= 0:
			wordStart = i + 1
		}
	}
	return commandStart, wordStart, quote != 0
}

func (r *runner) commandNames() []string {
	names := []string{"export"}
	for name := range builtins {
		if _, ok := r.system.builtin(name); ok {
			names = append(names, name)
		}
	}
	for name := range r.system.Programs {
		if _, ok := r.system.program(name); ok {
			names = append(names, name)
		}
	}
	names = slices.AppendSeq(names, maps.Keys(r.functions))
	return slices.AppendSeq(names, maps.Keys(r.aliases))
}

func (r *runner) completeArgument(before []string, word string) []string {
	if words, _ := splitWords(r.aliases[before[0]]); len(words) > 0 {
		before = append(words, before[1:]...)
	}
	var candidates []string
	files := true
	if complete := r.system.Programs[before[0]].Complete; complete != nil {
		r.call(append(before, word), func(c *Call) int {
			candidates, files = complete(c)
			return 0
		})
	}
	if files {
		candidates = append(candidates, r.completeFile(word, before[0] == "cd")...)
	}
	return candidates
}

func (r *runner) completeFile(word string, foldersOnly bool) []string {
	option := word[:strings.LastIndexByte(word, '=')+1] // as in --from-file=NAME
	word = word[len(option):]
	typedDir := word[:strings.LastIndexByte(word, '/')+1]
	dir := typedDir
	if strings.HasPrefix(dir, "~/") {
		dir = r.system.Home + dir[1:]
	}
	entries, _ := r.system.Files.ReadDir(Resolve(r.dir, dir))
	var candidates []string
	for _, entry := range entries {
		switch {
		case strings.HasPrefix(entry.Name, ".") && word == typedDir:
		case entry.Folder:
			candidates = append(candidates, option+typedDir+entry.Name+"/")
		case !foldersOnly:
			candidates = append(candidates, option+typedDir+entry.Name+" ")
		}
	}
	return candidates
}

// escapeCandidate quotes a candidate, apart from its closing space and a leading ~ or $ that was typed.
func escapeCandidate(candidate, typed string) string {
	var out strings.Builder
	for i, char := range candidate {
		closing := i == len(candidate)-1 && char == ' '
		leading := i == 0 && strings.HasPrefix(typed, string(char))
		if needsQuoting(char) && !closing && !leading {
			out.WriteByte('\\')
		}
		out.WriteRune(char)
	}
	return out.String()
}
