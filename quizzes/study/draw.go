package study

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"glassplane/quizzes"
)

// DrawMock returns a mock exam in random order: each domain's quota, or as many as the bank has.
// It takes unseen mock-only questions first, then other unseen ones, then those that were seen longest ago.
func DrawMock(bank []quizzes.Question, seen map[string]time.Time, random *rand.Rand) []quizzes.Question {
	rank := func(question quizzes.Question) int64 {
		if at, ok := seen[question.ID]; ok {
			return at.Unix()
		} else if question.Mock {
			return -2
		}
		return -1
	}
	ranks, places := make([]int64, len(bank)), spread(bank, random)
	order := make([]int, len(bank))
	for i, question := range bank {
		order[i], ranks[i] = i, rank(question)
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(ranks[a], ranks[b]), cmp.Compare(places[a], places[b]))
	})

	var mock []quizzes.Question
	quotas := quizzes.KCNA.Quotas()
	for _, i := range order {
		if question := bank[i]; quotas[question.Domain] > 0 {
			quotas[question.Domain]--
			mock = append(mock, question)
		}
	}
	return shuffled(mock, random)
}

// DrawPractice returns up to count questions in random order. It takes unseen ones first, then missed ones,
// then those that were answered longest ago.
func DrawPractice(pool []quizzes.Question, history History, count int, random *rand.Rand) []quizzes.Question {
	latest := history.Latest()
	rank := func(question quizzes.Question) int {
		if answer, seen := latest[question.ID]; !seen {
			return 0
		} else if !answer.Correct {
			return 1
		}
		return 2
	}
	pool = shuffled(pool, random)
	slices.SortStableFunc(pool, func(a, b quizzes.Question) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), latest[a.ID].At.Compare(latest[b.ID].At))
	})
	return shuffled(pool[:min(count, len(pool))], random)
}

// Layout returns the order in which to show a question's options, as their indexes.
func Layout(question quizzes.Question, random *rand.Rand) []int {
	layout := random.Perm(len(question.Options))
	if question.Ordered || question.TrueFalse() {
		slices.Sort(layout)
	}
	return layout
}

// spread gives each question a random place from 0 to 1, so that any stretch of places has each competency in about its share.
// A plain shuffle would leave a small competency out of some mocks altogether.
func spread(questions []quizzes.Question, random *rand.Rand) []float64 {
	type stratum struct {
		competency string
		mock       bool
	}
	sizes, taken, places := map[stratum]float64{}, map[stratum]float64{}, make([]float64, len(questions))
	for _, question := range questions {
		sizes[stratum{question.Competency, question.Mock}]++
	}
	for _, i := range random.Perm(len(questions)) {
		its := stratum{questions[i].Competency, questions[i].Mock}
		places[i] = (taken[its] + random.Float64()) / sizes[its]
		taken[its]++
	}
	return places
}

func shuffled(questions []quizzes.Question, random *rand.Rand) []quizzes.Question {
	questions = slices.Clone(questions)
	random.Shuffle(len(questions), func(i, j int) { questions[i], questions[j] = questions[j], questions[i] })
	return questions
}
