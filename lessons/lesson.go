// Package lessons is the lesson format, its checks and the built-in course.
// docs/authoring.md describes the format for authors.
package lessons

import (
	"embed"
	"io/fs"

	"glassplane/quizzes"
	"glassplane/sim"
)

// Format is the newest version of the lesson file that Parse reads.
const Format = 1

// Lesson is a parsed lesson. It is never changed afterwards, so it may be shared between goroutines.
type Lesson struct {
	// ID is what progress is stored under. It stays the same when the lesson is edited.
	ID      string
	Title   string
	Summary string
	Minutes int
	// Competencies are IDs from quizzes.KCNA.
	Competencies []string
	// Files are what the student's workspace starts with: content by relative, slash-separated path.
	Files map[string]string
	// Blocks are the text, in reading order.
	Blocks []Block
	// Tasks are in the order in which Blocks has them.
	Tasks []*Task
	// Quiz holds the IDs of the questions that follow the lesson.
	Quiz    []string
	Sources []quizzes.Source

	images string
}

// NewCluster returns a new cluster that can pull the images that the lesson declares.
func (l *Lesson) NewCluster(options sim.Options) *sim.Cluster {
	cluster := sim.New(options)
	if l.images != "" {
		_ = cluster.AddImages(l.images) // Parse has checked them.
	}
	return cluster
}

// HTML is sanitised markup, safe to put in a page as it is.
// A file of the workspace appears in it as <button type="button" data-open="PATH">.
type HTML string

// Block is one stretch of a lesson. Exactly one of its fields is set.
type Block struct {
	Prose   HTML
	Command *Command
	Task    *Task
}

// Command is something for the terminal that the student can run with a click.
type Command struct {
	// Script is plain text, of one line or several, without a final line feed.
	Script string
	// Fails says that the script is meant to exit with an error.
	Fails bool
	// Output is plain text to show as what the script prints, or is empty. In it "..." stands for anything.
	Output string
	// Line is where the lesson's file has the command.
	Line int
}

// Task is a state for the student to bring the cluster to.
type Task struct {
	// ID is unique within the lesson, and stays the same when the lesson is edited.
	ID    string
	Title string
	Goal  HTML
	// Hints give away more each time.
	Hints []HTML
	// Solution is plain text for the terminal, without a final line feed.
	Solution string
	// Debrief is for when the task is done.
	Debrief HTML
	// Line is where the lesson's file defines the task.
	Line int

	checks []check
}

// Task returns the task with that ID, or nil.
func (l *Lesson) Task(id string) *Task {
	for _, task := range l.Tasks {
		if task.ID == id {
			return task
		}
	}
	return nil
}

//go:embed course/*.md
var course embed.FS

// Builtin returns the built-in course: a flat folder of files for Parse, whose names sort in teaching order.
func Builtin() fs.FS {
	files, err := fs.Sub(course, "course")
	if err != nil {
		panic(err) // Only a malformed folder name gets here.
	}
	return files
}
