package practice

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"k8s.io/utils/lru"

	"glassplane/quizzes"
	"glassplane/quizzes/markdown"
	"glassplane/server/database"
	"glassplane/server/site"
)

// stage is how much of a question its card shows.
type stage int

const (
	// open takes an answer. Nothing of the key is in the page.
	open stage = iota
	// sealed shows what was chosen, and nothing of the key.
	sealed
	// held is sealed because the question is in an exam that the student is sitting.
	held
	// marked shows the key and every reason.
	marked
)

// card is a question as one visitor sees it.
type card struct {
	database.AttemptQuestion
	stage stage
	// attempt is the zero value in a lesson's quiz.
	attempt database.Attempt
	// lessonTitle is empty if there is no lesson to link to.
	lessonTitle string
	bookmarked  bool
	// foreign means that the answer is not the visitor's own.
	foreign bool
}

// cardMaker knows what a visitor's cards depend on.
type cardMaker struct {
	db              *database.DB
	held, bookmarks map[string]bool
	// lessonTitles is by course, and then by lesson.
	lessonTitles map[string]map[string]string
}

func (h handlers) cardMaker(ctx context.Context, userID string) (*cardMaker, error) {
	maker := &cardMaker{db: h.DB, lessonTitles: map[string]map[string]string{}}
	var err error
	if maker.held, err = h.DB.HeldQuestions(ctx, userID, h.Now()); err != nil {
		return nil, err
	}
	maker.bookmarks, err = h.DB.Bookmarks(ctx, userID)
	return maker, err
}

// card holds a marked question back if it is in an exam that is being sat, so that no page gives its key away.
func (m *cardMaker) card(ctx context.Context, attempt database.Attempt, question database.AttemptQuestion, wanted stage) card {
	c := card{AttemptQuestion: question, stage: wanted, attempt: attempt, bookmarked: m.bookmarks[question.ID]}
	if wanted == marked && m.held[question.ID] {
		c.stage = held
	}
	if c.stage == marked && attempt.ID != "" && question.Lesson != "" {
		course, _ := quizzes.SplitID(question.Lesson)
		if m.lessonTitles[course] == nil {
			m.lessonTitles[course], _ = m.db.LessonTitles(ctx, course) // The card can do without its link.
		}
		c.lessonTitle = m.lessonTitles[course][question.Lesson]
	}
	return c
}

func (c card) result() string {
	switch {
	case c.stage == open:
		return "open"
	case c.stage != marked:
		return "sealed"
	case c.Correct:
		return "right"
	}
	return "wrong"
}

func (c card) chose(option int) bool { return slices.Contains(c.Chosen, option) }

func (c card) stemID() string { return fmt.Sprintf("stem-%d", c.Position) }

func (c card) verdict() string {
	var keys []string
	for place, option := range c.Layout {
		if c.Accepts(option) {
			keys = append(keys, letter(place))
		}
	}
	joiner := " or "
	if c.Multiple {
		joiner = " and "
	}
	switch {
	case c.Regrade != nil && c.Regrade.Everyone:
		return "✓ Everyone gets this mark."
	case c.Correct:
		return "✓ Correct."
	case len(c.Chosen) == 0:
		return "✕ Not answered. The answer is " + strings.Join(keys, joiner) + "."
	}
	return "✕ Not quite. The answer is " + strings.Join(keys, joiner) + "."
}

func (c card) optionNote(option int) string {
	whose := "Your"
	if c.foreign {
		whose = "Their"
	}
	switch key := c.stage == marked && c.Accepts(option); {
	case c.chose(option) && c.stage == marked && c.Multiple && key:
		return whose + " answer · correct"
	case c.chose(option) && c.stage == marked && c.Multiple:
		return whose + " answer · wrong"
	case c.chose(option):
		return whose + " answer"
	case key:
		return "Correct answer"
	}
	return ""
}

// rendered holds texts as HTML, by course and text, which is all that it depends on. A page of results has hundreds.
var rendered = lru.New(20_000)

// wording renders one of a question's texts.
func wording(question quizzes.Question, text string) templ.Component {
	course, _ := quizzes.SplitID(question.ID)
	key := [2]string{course, text}
	if html, found := rendered.Get(key); found {
		return site.Sanitised(html.(markdown.HTML))
	}
	html := markdown.RenderQuestion(course, text)
	if len(text)+len(html) <= 4<<10 {
		rendered.Add(key, html)
	}
	return site.Sanitised(html)
}

var fence = regexp.MustCompile("(?m)^\\s*```.*$")

// gist is how a question begins, as plain text for a list.
func gist(question quizzes.Question) string {
	const runesMax = 100
	prose := fence.ReplaceAllString(question.Stem, " ")
	runes := []rune(strings.Join(strings.Fields(strings.ReplaceAll(prose, "`", "")), " "))
	if len(runes) > runesMax {
		return string(runes[:runesMax]) + "…"
	}
	return string(runes)
}

func letter(place int) string { return string(rune('A' + place)) }
