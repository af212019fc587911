package practice

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"glassplane/server/database"
	"glassplane/server/site"
)

// state is an attempt as web/src/practice/saving.ts knows it. Times are the server's, in Unix milliseconds.
type state struct {
	Now       int64           `json:"now"`
	Deadline  int64           `json:"deadline,omitempty"`
	Submitted bool            `json:"submitted"`
	Questions []questionState `json:"questions"`
	// Card is the changed question with its key, if the attempt shows keys at once.
	Card string `json:"card,omitempty"`
}

type questionState struct {
	Places  []int `json:"places"`
	Flagged bool  `json:"flagged"`
}

func stateOf(attempt database.Attempt, questions []database.AttemptQuestion, now time.Time) state {
	s := state{Now: now.UnixMilli(), Submitted: !attempt.Running(), Questions: []questionState{}}
	if !attempt.Deadline.IsZero() {
		s.Deadline = attempt.Deadline.UnixMilli()
	}
	for _, question := range questions {
		entry := questionState{Places: []int{}, Flagged: question.Flagged}
		for place, option := range question.Layout {
			if (card{AttemptQuestion: question}).chose(option) {
				entry.Places = append(entry.Places, place)
			}
		}
		s.Questions = append(s.Questions, entry)
	}
	return s
}

func sittingStage(attempt database.Attempt, question database.AttemptQuestion) stage {
	if attempt.Keys == database.KeysAtOnce && len(question.Chosen) > 0 {
		return marked
	}
	return open
}

// section is the navigation's entry for an attempt.
func section(attempt database.Attempt) string {
	if attempt.AssignmentID != "" {
		return "/classes"
	}
	return attempt.Back
}

// showAttempt is for its student, and for the instructors of its assignment.
func (h handlers) showAttempt(c echo.Context) error {
	ctx, user := c.Request().Context(), site.User(c)
	attempt, questions, err := h.DB.Attempt(ctx, c.Param("attempt"), h.Now())
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	if attempt.UserID != user.ID {
		if teaches, err := h.DB.TeachesAssignment(ctx, user.ID, attempt.AssignmentID); err != nil {
			return err
		} else if !teaches {
			return echo.ErrNotFound
		}
	}
	if attempt.UserID != user.ID || !attempt.Running() {
		return h.showResults(c, attempt, questions)
	}
	maker, err := h.cardMaker(ctx, user.ID)
	if err != nil {
		return err
	}
	var cards []card
	for _, question := range questions {
		cards = append(cards, maker.card(ctx, attempt, question, sittingStage(attempt, question)))
	}
	return h.Show(c, site.Page{Title: attempt.Title, Section: section(attempt), Bundle: "sitting"},
		sittingPage(attempt, cards, stateOf(attempt, questions, h.Now())))
}

func (h handlers) sendState(c echo.Context) error { return h.replyWithState(c, -1) }

// replyWithState includes the card at a position, if that one is marked.
func (h handlers) replyWithState(c echo.Context, position int) error {
	ctx := c.Request().Context()
	attempt, questions, err := h.DB.Attempt(ctx, c.Param("attempt"), h.Now())
	if err != nil {
		return err
	}
	if attempt.UserID != site.User(c).ID {
		return echo.ErrNotFound
	}
	reply := stateOf(attempt, questions, h.Now())
	if position >= 0 && position < len(questions) && attempt.Running() && sittingStage(attempt, questions[position]) == marked {
		maker, err := h.cardMaker(ctx, attempt.UserID)
		if err != nil {
			return err
		}
		var html strings.Builder
		if err := questionCard(maker.card(ctx, attempt, questions[position], marked)).Render(ctx, &html); err != nil {
			return err
		}
		reply.Card = html.String()
	}
	return c.JSON(http.StatusOK, reply)
}

func (h handlers) changeAttempt(c echo.Context) error {
	var form struct {
		Position int32 `json:"position"`
		Places   []int `json:"places"`
		At       int64 `json:"at"`
		Flagged  *bool `json:"flagged"`
	}
	if err := site.ReadJSON(c, &form, 1<<10); err != nil {
		return err
	}
	change := database.AttemptChange{Position: int(form.Position), Places: form.Places, Flagged: form.Flagged}
	if form.At > 0 {
		change.At = time.UnixMilli(form.At)
	}
	switch err := h.DB.ChangeAttempt(c.Request().Context(), site.User(c).ID, c.Param("attempt"), change, h.Now()); {
	case errors.Is(err, database.ErrSubmitted):
		return site.Refuse(http.StatusConflict, "The attempt has ended, so this answer was not saved.")
	case errors.Is(err, database.ErrNoSuchOption):
		return site.Refuse(http.StatusBadRequest, "The question has no such option.")
	case err != nil:
		return err
	}
	return h.replyWithState(c, change.Position)
}

func (h handlers) submitAttempt(c echo.Context) error {
	if err := h.DB.SubmitAttempt(c.Request().Context(), site.User(c).ID, c.Param("attempt"), h.Now()); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/attempts/"+c.Param("attempt"))
}
