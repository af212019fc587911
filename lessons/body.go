package lessons

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// directivePrefix begins a paragraph that places something in the text, such as "::task scale".
const directivePrefix = "::"

// readBody splits the Markdown, which begins on firstLine of the file, into the lesson's blocks.
func (r *reader) readBody(body string, firstLine int, tasks []*Task) {
	source := []byte(body)
	lineAt := func(offset int) int { return firstLine + bytes.Count(source[:max(offset, 0)], []byte("\n")) }
	root := parseMarkdown(source)
	r.validateFileLinks(root, lineAt)
	r.validateNesting(source, root, lineAt)

	var prose []ast.Node
	endProse := func() {
		if html := render(source, prose...); html != "" {
			r.lesson.Blocks = append(r.lesson.Blocks, Block{Prose: html})
		}
		prose = nil
	}
	var previous *Command
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		var command *Command
		content := func() string { return strings.TrimRight(string(node.Lines().Value(source)), "\n") }
		switch marks := fenceMarks(source, node); {
		case isDirective(source, node):
			endProse()
			r.placeTask(strings.Fields(content()), lineAt(node.Pos()), tasks)
		case slices.Equal(marks, []string{"run"}), slices.Equal(marks, []string{"run", "fails"}):
			endProse()
			command = &Command{Script: content(), Fails: len(marks) > 1, Line: lineAt(node.Pos())}
			if strings.TrimSpace(command.Script) == "" {
				r.document.Errorf(command.Line, "the command is empty")
			}
			r.lesson.Blocks = append(r.lesson.Blocks, Block{Command: command})
		case slices.Equal(marks, []string{"output"}) && previous != nil:
			previous.Output = content()
		case len(marks) > 0:
			r.document.Errorf(lineAt(node.Pos()), `after its language a code block may say "run", "run fails" or, straight after one of those, "output"`)
		default:
			prose = append(prose, node)
		}
		previous = command
	}
	endProse()

	for _, task := range tasks {
		if r.lesson.Task(task.ID) == nil {
			r.document.Errorf(task.Line, `the task is not in the text; add a paragraph "::task %s" where it belongs`, task.ID)
		}
	}
}

func (r *reader) placeTask(words []string, line int, tasks []*Task) {
	if len(words) != 2 || words[0] != directivePrefix+"task" {
		r.document.Errorf(line, `expected "::task ID", with an empty line before and after it`)
		return
	}
	index := slices.IndexFunc(tasks, func(task *Task) bool { return task.ID == words[1] })
	switch {
	case index < 0:
		r.document.Errorf(line, "the front matter has no task %q", words[1])
	case r.lesson.Task(words[1]) != nil:
		r.document.Errorf(line, "the task %q is already in the text", words[1])
	default:
		r.lesson.Tasks = append(r.lesson.Tasks, tasks[index])
		r.lesson.Blocks = append(r.lesson.Blocks, Block{Task: tasks[index]})
	}
}

// validateNesting refuses commands and tasks inside a list or quotation, where they would silently be prose.
func (r *reader) validateNesting(source []byte, root ast.Node, lineAt func(offset int) int) {
	walk(root, func(node ast.Node) {
		if node.Parent() != root && (isDirective(source, node) || len(fenceMarks(source, node)) > 0) {
			r.document.Errorf(lineAt(node.Pos()), "a command or task cannot be inside a list or a quotation; remove its indentation")
		}
	})
}

func (r *reader) validateFileLinks(root ast.Node, lineAt func(offset int) int) {
	walk(root, func(node ast.Node) {
		if link, ok := node.(*fileLink); ok {
			if _, exists := r.lesson.Files[link.path]; !exists {
				r.document.Errorf(lineAt(link.Pos()), `the link opens %q, which is not among the lesson's "files"`, link.path)
			}
		}
	})
}

func isDirective(source []byte, node ast.Node) bool {
	isParagraph := node.Kind() == ast.KindParagraph || node.Kind() == ast.KindTextBlock
	return isParagraph && bytes.HasPrefix(node.Lines().Value(source), []byte(directivePrefix))
}

// fenceMarks returns the words that follow the language on a fenced code block's first line.
func fenceMarks(source []byte, node ast.Node) []string {
	fence, ok := node.(*ast.FencedCodeBlock)
	if !ok || fence.Info == nil {
		return nil
	}
	words := strings.Fields(string(fence.Info.Value(source)))
	return words[min(1, len(words)):]
}
