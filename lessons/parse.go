package lessons

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"glassplane/quizzes"
	"glassplane/quizzes/yamlfile"
	"glassplane/sim/images"
)

type frontMatter struct {
	Format       int               `yaml:"format"`
	ID           string            `yaml:"id"`
	Title        string            `yaml:"title"`
	Summary      string            `yaml:"summary"`
	Minutes      int               `yaml:"minutes"`
	Competencies []string          `yaml:"competencies"`
	Files        map[string]string `yaml:"files"`
	Images       []yaml.Node       `yaml:"images"`
	Tasks        []taskMatter      `yaml:"tasks"`
	Quiz         []string          `yaml:"quiz"`
	Sources      []quizzes.Source  `yaml:"sources"`
}

type taskMatter struct {
	ID     string `yaml:"id"`
	Title  string `yaml:"title"`
	Goal   string `yaml:"goal"`
	Checks []struct {
		That    string `yaml:"that"`
		Missing string `yaml:"missing"`
	} `yaml:"checks"`
	Hints    []string `yaml:"hints"`
	Solution string   `yaml:"solution"`
	Debrief  string   `yaml:"debrief"`
}

// The opening line stays with the YAML, where it is legal, so that line numbers are the file's.
var frontMatterPattern = regexp.MustCompile(`(?s)\A(---[ \t]*\n.*?\n)---[ \t]*(?:\n|\z)`)

// reader turns one file into a Lesson, and collects its mistakes on the way.
type reader struct {
	name     string
	document *yamlfile.Document
	lesson   *Lesson
}

// Parse reads, renders and compiles a lesson, which is worth doing once and keeping.
// The error lists every mistake found, each as "name:line: what is wrong".
func Parse(name string, source []byte) (*Lesson, error) {
	text, err := yamlfile.Text(name, source)
	if err != nil {
		return nil, err
	}
	match := frontMatterPattern.FindStringSubmatch(text)
	if match == nil {
		return nil, &yamlfile.Error{File: name, Line: 1, Message: `a lesson begins with YAML front matter between two lines of "---"`}
	}
	var matter frontMatter
	document, err := yamlfile.Decode(name, match[1], Format, &matter)
	if err != nil {
		return nil, err
	}
	r := reader{name: name, document: document, lesson: &Lesson{
		ID:           matter.ID,
		Title:        matter.Title,
		Summary:      strings.TrimSpace(matter.Summary),
		Minutes:      matter.Minutes,
		Competencies: matter.Competencies,
		Files:        matter.Files,
		Quiz:         matter.Quiz,
		Sources:      matter.Sources,
	}}
	r.validate()
	r.readImages(matter.Images)
	r.readBody(text[len(match[0]):], strings.Count(match[0], "\n")+1, r.readTasks(matter.Tasks))
	if err := document.Err(); err != nil {
		return nil, err
	}
	return r.lesson, nil
}

func (r *reader) validate() {
	at, lesson := r.document.At, r.lesson
	at("id").RequireID(lesson.ID)
	at("title").RequireText(lesson.Title)
	at("summary").RequireText(lesson.Summary)
	if lesson.Minutes < 1 {
		at("minutes").Errorf(`"minutes" must say how long the lesson takes`)
	}
	for i, id := range lesson.Competencies {
		quizzes.ValidateCompetency(at("competencies").Item(i), id)
	}
	for _, path := range slices.Sorted(maps.Keys(lesson.Files)) {
		if !fs.ValidPath(path) || path == "." || strings.Contains(path, `\`) {
			at("files").At(path).Errorf("%q is not a path inside the workspace, such as app/pod.yaml", path)
		}
	}
	for i, id := range lesson.Quiz {
		at("quiz").Item(i).RequireID(id)
		if slices.Contains(lesson.Quiz[:i], id) {
			at("quiz").Item(i).Errorf("the quiz already has the question %q", id)
		}
	}
	quizzes.ValidateSources(at("sources"), lesson.Sources)
}

// readImages keeps the nodes as they were written, so that a tag such as 1.10 does not become a number.
func (r *reader) readImages(nodes []yaml.Node) {
	if len(nodes) == 0 {
		return
	}
	source, err := yaml.Marshal(nodes)
	if err == nil {
		_, err = images.Catalog{}.With(string(source))
	}
	if err != nil {
		r.document.At("images").Errorf("%v", err)
	}
	r.lesson.images = string(source)
}

func (r *reader) readTasks(matters []taskMatter) []*Task {
	var tasks []*Task
	for i, matter := range matters {
		at := r.document.At("tasks").Item(i)
		if slices.ContainsFunc(tasks, func(earlier *Task) bool { return earlier.ID == matter.ID }) {
			at.At("id").Errorf("the lesson already has a task %q", matter.ID)
			continue
		}
		tasks = append(tasks, r.readTask(at, matter))
	}
	return tasks
}

func (r *reader) readTask(at yamlfile.Place, matter taskMatter) *Task {
	at.At("id").RequireID(matter.ID)
	at.At("title").RequireText(matter.Title)
	at.At("solution").RequireText(matter.Solution)
	task := &Task{
		ID:       matter.ID,
		Title:    matter.Title,
		Goal:     r.readField(at.At("goal"), matter.Goal),
		Solution: strings.TrimSpace(matter.Solution),
		Debrief:  r.readField(at.At("debrief"), matter.Debrief),
		Line:     at.Line(),
	}
	for i, hint := range matter.Hints {
		task.Hints = append(task.Hints, r.readField(at.At("hints").Item(i), hint))
	}
	if len(matter.Checks) == 0 {
		at.At("checks").Errorf("a task needs at least one check")
	}
	for i, written := range matter.Checks {
		at := at.At("checks").Item(i)
		at.At("missing").RequireText(written.Missing)
		program, err := compile(written.That)
		if err != nil {
			at.At("that").Errorf("%v", err)
		}
		task.checks = append(task.checks, check{program, strings.TrimSpace(written.Missing), r.name, at.At("that").Line()})
	}
	return task
}

// readField renders a required Markdown field of the front matter.
func (r *reader) readField(at yamlfile.Place, markdown string) HTML {
	at.RequireText(markdown)
	source := []byte(markdown)
	root := parseMarkdown(source)
	r.validateFileLinks(root, func(int) int { return at.Line() })
	return render(source, root)
}
