package authoring

import (
	"cmp"
	"embed"
	"encoding/json"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"glassplane/lessons"
	"glassplane/quizzes"
	"glassplane/server/authoring/folder"
	"glassplane/server/database"
	"glassplane/server/site"
)

// item is a file as a list shows it.
type item struct {
	name, title, kind, detail string
	problems                  int
}

// itemsOf lists a course's lessons and labs in teaching order, and then its quizzes.
func itemsOf(course *lessons.Course) (items []item) {
	for _, lesson := range course.Lessons {
		kind := "Lesson"
		if lesson.IsLab {
			kind = "Lab"
		}
		items = append(items, item{name: lesson.FileName, title: lesson.Title, kind: kind, detail: site.Count(len(lesson.Tasks), "task")})
	}
	for _, quiz := range course.Quizzes {
		items = append(items, item{name: quiz.FileName, title: cmp.Or(quiz.Title, quiz.ID), kind: "Quiz", detail: site.Count(len(quiz.Questions), "question")})
	}
	return items
}

var kindsByFolder = map[string]string{"lessons": "Lesson", "labs": "Lab", "questions": "Quiz", "glossary": "Glossary"}

// items lists every file but the images.
func (d *draft) items() []item {
	items := itemsOf(d.Course)
	for _, file := range d.listing {
		if folder.ImageType(file.Name) != "" || slices.ContainsFunc(items, func(listed item) bool { return listed.name == file.Name }) {
			continue
		}
		other := item{name: file.Name, title: path.Base(file.Name), kind: "File"}
		if kind, known := kindsByFolder[path.Dir(file.Name)]; known { // One with mistakes is known only by where it is.
			other.kind = kind
		} else if file.Name == "course.yaml" {
			other.title, other.kind = "Title and modules", "Outline"
		}
		items = append(items, other)
	}
	for i := range items {
		for _, problem := range d.problems {
			if problem.File == items[i].name {
				items[i].problems++
			}
		}
	}
	return items
}

func (d *draft) images() (names []string) {
	for _, file := range d.listing {
		if folder.ImageType(file.Name) != "" {
			names = append(names, file.Name)
		}
	}
	return names
}

func (c course) isPublished(name string) bool {
	return slices.ContainsFunc(c.listing, func(file database.FileInfo) bool { return file.Name == name && file.Digest == c.digests[name] })
}

func (s *Studio) showCourse(c echo.Context) error {
	shown, err := s.courseOf(c)
	if err != nil {
		return err
	}
	return s.Show(c, page(shown.title()), contentsPage(shown))
}

//go:embed templates
var templateFiles embed.FS

type template struct{ file, dir, label string }

var templates = []template{
	{"lesson.md", "lessons/", "Lesson"},
	{"empty-lab.md", "labs/", "Lab, to build by doing"},
	{"lab.md", "labs/", "Lab, from an example"},
	{"quiz.yaml", "questions/", "Quiz"},
	{"glossary.yaml", "glossary/", "Glossary"},
}

func fill(file, id, title string) []byte {
	text, _ := templateFiles.ReadFile("templates/" + file) // It is embedded.
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted) // JSON is YAML.
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(title)
	return []byte(strings.NewReplacer("$ID", id, "$TITLE", strings.TrimSpace(quoted.String())).Replace(string(text)))
}

func (s *Studio) addFromTemplate(c echo.Context) error {
	title, err := titleOf(c)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(templates, func(t template) bool { return t.file == c.FormValue("template") })
	if i < 0 {
		return site.Refuse(http.StatusBadRequest, "Choose what to add.")
	}
	var name string
	if err := s.change(c, func() (edit, error) {
		d, err := s.draftOf(c)
		if err != nil {
			return edit{}, err
		}
		id := idFor(title, "untitled")
		if id == "course" || id == "readme" { // Files of these names mean something else.
			id += "-1"
		}
		name, id = d.freeName(templates[i].dir, id, path.Ext(templates[i].file))
		return edit{written: database.Folder{name: fill(templates[i].file, id, title)}}, nil
	}); err != nil {
		return err
	}
	return goTo(c, editPath(name))
}

func (s *Studio) removeFile(c echo.Context) error {
	name := c.FormValue("name")
	if err := s.change(c, func() (edit, error) { return edit{removed: []string{name}, keepAs: "Before deleting " + name}, nil }); err != nil {
		return err
	}
	return goTo(c, "")
}

// nameOfCopy is where a course keeps its copy of a built-in file.
func nameOfCopy(original item) string {
	return map[string]string{"Lesson": "lessons/", "Lab": "labs/", "Quiz": "questions/"}[original.kind] + path.Base(original.name)
}

func (s *Studio) showBuiltin(c echo.Context) error {
	shown, err := s.courseOf(c)
	if err != nil {
		return err
	}
	builtin, err := lessons.Builtin()
	if err != nil {
		return err
	}
	return s.Show(c, page("Copy built-in content"), builtinPage(shown, itemsOf(builtin)))
}

// copyBuiltin never replaces an earlier copy, which may have been adapted.
func (s *Studio) copyBuiltin(c echo.Context) error {
	builtin, err := lessons.Builtin()
	if err != nil {
		return err
	}
	form, err := c.FormParams()
	if err != nil || len(form["name"]) == 0 {
		return site.Refuse(http.StatusBadRequest, "Tick what you want to copy.")
	}
	if err := s.change(c, func() (edit, error) {
		d, err := s.draftOf(c)
		copies := database.Folder{}
		for _, original := range itemsOf(builtin) {
			if err == nil && slices.Contains(form["name"], original.name) && !d.has(nameOfCopy(original)) {
				copies[nameOfCopy(original)], err = contentToCopy(builtin, original.name)
			}
		}
		return edit{written: copies}, err
	}); err != nil {
		return err
	}
	return goTo(c, "")
}

// contentToCopy leaves out of a quiz the questions that are kept for mock exams, so that a class does not meet them first.
func contentToCopy(builtin *lessons.Course, name string) ([]byte, error) {
	i := slices.IndexFunc(builtin.Quizzes, func(quiz lessons.Quiz) bool { return quiz.FileName == name })
	if i < 0 {
		return builtin.Files[name], nil
	}
	quiz := builtin.Quizzes[i].Quiz
	quiz.Questions = slices.DeleteFunc(slices.Clone(quiz.Questions), func(question quizzes.Question) bool { return question.Mock })
	return quizzes.Marshal(quiz)
}
