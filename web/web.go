// Package web is the page: its templates here, and its script and styles in src.
// Run scripts/generate after changing either.
package web

import (
	"github.com/a-h/templ"

	"glassplane/lessons"
	"glassplane/quizzes"
)

// Page is what the workspace shows before its script has heard from the cluster.
type Page struct {
	// Nonce is the one in the page's Content-Security-Policy.
	Nonce string
	// Theme is "light" or "dark", or empty to follow the system.
	Theme  string
	Lesson *lessons.Lesson
	// Done holds the IDs of the tasks that the visitor has completed.
	Done map[string]bool
	Quiz []Question
}

// Question is a question as one visitor sees it. The key and the reasons stay on the server until it is answered.
type Question struct {
	quizzes.Question
	// Chosen is the index of the visitor's answer, or -1.
	Chosen int
}

func (q Question) result() string {
	switch q.Chosen {
	case -1:
		return "open"
	case q.Key():
		return "right"
	}
	return "wrong"
}

func sanitised(html lessons.HTML) templ.Component { return templ.Raw(html) }

func markdown(text string) templ.Component { return sanitised(lessons.Markdown(text)) }

func letter(index int) string { return string(rune('A' + index)) }
