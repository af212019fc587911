package server

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"glassplane/quizzes"
	"glassplane/server/database"
	"glassplane/web"
)

// themeCookie is set by the page's script.
const themeCookie = "glassplane_theme"

func (s *Server) showPage(c echo.Context) error {
	ctx := c.Request().Context()
	userID, err := s.identify(c)
	if err != nil {
		return err
	}
	page := web.Page{Nonce: rand.Text(), Lesson: s.lesson}
	if theme := cookieValue(c, themeCookie); theme == "light" || theme == "dark" {
		page.Theme = theme
	}
	if page.Done, err = s.db.CompletedTasks(ctx, userID, s.lesson.ID); err != nil {
		return err
	}
	choices, err := s.db.LatestChoices(ctx, userID)
	if err != nil {
		return err
	}
	if page.Quiz, err = s.quiz(ctx, choices); err != nil {
		return err
	}
	c.Response().Header().Set("Content-Security-Policy", contentPolicy(page.Nonce))
	return render(c, web.Workspace(page))
}

func (s *Server) showBlankQuiz(c echo.Context) error {
	quiz, err := s.quiz(c.Request().Context(), nil)
	if err != nil {
		return err
	}
	return render(c, web.Questions(quiz))
}

// answer stores a choice, and only then shows the key and the reasons.
func (s *Server) answer(c echo.Context) error {
	var form struct {
		Question string `json:"question"`
		Option   int    `json:"option"`
	}
	if err := readForm(c, &form); err != nil {
		return err
	}
	ctx := c.Request().Context()
	question, err := s.question(ctx, form.Question)
	if errors.Is(err, database.ErrNotFound) || !slices.Contains(s.lesson.Quiz, form.Question) {
		return refuse(http.StatusNotFound, "The quiz has no such question. Reload the page.")
	}
	if err != nil {
		return err
	}
	if form.Option < 0 || form.Option >= len(question.Options) {
		return refuse(http.StatusBadRequest, "The question has no such option.")
	}
	if err := s.db.Answer(ctx, placeOf(c).UserID, question.ID, question.Options[form.Option]); err != nil {
		return err
	}
	return render(c, web.QuestionCard(web.Question{Question: question, Chosen: form.Option}))
}

func (s *Server) quiz(ctx context.Context, choices map[string]string) ([]web.Question, error) {
	var quiz []web.Question
	for _, id := range s.lesson.Quiz {
		question, err := s.question(ctx, id)
		if err != nil {
			return nil, fmt.Errorf("read the question %q: %w", id, err)
		}
		chosen := slices.IndexFunc(question.Options, func(option quizzes.Option) bool { return option.Text == choices[id] })
		quiz = append(quiz, web.Question{Question: question, Chosen: chosen})
	}
	return quiz, nil
}

// question returns a question with its options in the order that the page shows, which owes nothing to the author's.
func (s *Server) question(ctx context.Context, id string) (quizzes.Question, error) {
	question, err := s.db.Question(ctx, id)
	options := question.Options
	mathrand.New(mathrand.NewChaCha8(sha256.Sum256([]byte(id)))).Shuffle(len(options), func(i, j int) {
		options[i], options[j] = options[j], options[i]
	})
	return question, err
}

func render(c echo.Context, component templ.Component) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	return component.Render(c.Request().Context(), c.Response())
}
