package quizzes_test

import (
	"io/fs"
	"slices"
	"testing"

	"glassplane/quizzes"
)

func builtin(t *testing.T) []quizzes.Question {
	names, err := fs.Glob(quizzes.Builtin(), "*")
	if err != nil || len(names) == 0 {
		t.Fatalf("the bank has no files (%v)", err)
	}
	var bank []quizzes.Question
	for _, name := range names {
		source, err := fs.ReadFile(quizzes.Builtin(), name)
		if err != nil {
			t.Fatal(err)
		}
		questions, err := quizzes.Parse(name, source)
		if err != nil {
			t.Fatal(err)
		}
		bank = append(bank, questions...)
	}
	return bank
}

func TestBuiltinQuestionsAreDistinctAndSourced(t *testing.T) {
	seen := map[string]bool{}
	for _, question := range builtin(t) {
		if seen[question.ID] {
			t.Errorf("two questions have the id %s", question.ID)
		}
		seen[question.ID] = true
		if question.Lesson == "" || len(question.Sources) == 0 {
			t.Errorf("%s needs a lesson and a source", question.ID)
		}
	}
}

func TestLengthAndPositionDoNotGiveTheKeyAway(t *testing.T) {
	const scoreMax = 0.3 // Chance is 0.25.
	bank := builtin(t)
	// Each strategy rates an option, and guesses among those that it rates highest.
	for name, rate := range map[string]func(position int, text string) int{
		"the longest":  func(_ int, text string) int { return len(text) },
		"the shortest": func(_ int, text string) int { return -len(text) },
		"the first":    func(position int, _ string) int { return -position },
		"the last":     func(position int, _ string) int { return position },
	} {
		score := 0.0
		for _, question := range bank {
			var ratings []int
			for position, option := range question.Options {
				ratings = append(ratings, rate(position, option.Text))
			}
			if best := slices.Max(ratings); ratings[question.Key()] == best {
				score += 1 / float64(len(slices.DeleteFunc(ratings, func(rating int) bool { return rating < best })))
			}
		}
		if share := score / float64(len(bank)); share > scoreMax {
			t.Errorf("picking %s option scores %.0f%%", name, 100*share)
		}
	}
}

func TestTheExamAddsUp(t *testing.T) {
	total := 0
	for _, domain := range quizzes.KCNA.Domains {
		total += domain.WeightPercent
	}
	if total != 100 {
		t.Errorf("the weights come to %d%%", total)
	}
	if ids := slices.Compact(slices.Sorted(slices.Values(quizzes.KCNA.CompetencyIDs()))); len(ids) != 13 {
		t.Errorf("there are %d distinct competencies, and the curriculum has 13", len(ids))
	}
}
