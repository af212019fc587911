package quizzes

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"glassplane/quizzes/yamlfile"
)

const optionsPerQuestion = 4

var difficulties = []string{"easy", "medium", "hard"}

// Parse reads a question file. The error lists every mistake found, each as "name:line: what is wrong".
func Parse(name string, source []byte) ([]Question, error) {
	text, err := yamlfile.Text(name, source)
	if err != nil {
		return nil, err
	}
	var file struct {
		Format    int        `yaml:"format"`
		Questions []Question `yaml:"questions"`
	}
	document, err := yamlfile.Decode(name, text, Format, &file)
	if err != nil {
		return nil, err
	}
	list := document.At("questions")
	if len(file.Questions) == 0 {
		list.Errorf("the file has no questions")
	}
	firstLines := map[string]int{}
	for i, question := range file.Questions {
		at := list.Item(i)
		question.validate(at)
		if line, taken := firstLines[question.ID]; taken {
			at.At("id").Errorf("the id %q is already used on line %d", question.ID, line)
		} else {
			firstLines[question.ID] = at.At("id").Line()
		}
	}
	if err := document.Err(); err != nil {
		return nil, err
	}
	return file.Questions, nil
}

func (q Question) validate(at yamlfile.Place) {
	at.At("id").RequireID(q.ID)
	if domain, known := ValidateCompetency(at.At("competency"), q.Competency); known && domain.ID != q.Domain {
		at.At("domain").Errorf("the competency %q is in the domain %q, not %q", q.Competency, domain.ID, q.Domain)
	}
	if !slices.Contains(difficulties, q.Difficulty) {
		at.At("difficulty").Errorf("the difficulty must be one of %s, not %q", strings.Join(difficulties, ", "), q.Difficulty)
	}
	if q.Lesson != "" {
		at.At("lesson").RequireID(q.Lesson)
	}
	at.At("stem").RequireText(q.Stem)
	validateOptions(at.At("options"), q.Options)
	ValidateSources(at.At("sources"), q.Sources)
}

func validateOptions(at yamlfile.Place, options []Option) {
	if len(options) != optionsPerQuestion {
		at.Errorf("a question has %d options, not %d", optionsPerQuestion, len(options))
		return
	}
	correct := 0
	for i, option := range options {
		at.Item(i).At("text").RequireText(option.Text)
		at.Item(i).At("why").RequireText(option.Why)
		if slices.ContainsFunc(options[:i], func(earlier Option) bool { return earlier.Text == option.Text }) {
			at.Item(i).Errorf("this option repeats an earlier one")
		}
		if option.Correct {
			correct++
		}
	}
	if correct != 1 {
		at.Errorf("exactly one option must have \"correct: true\", not %d", correct)
	}
}

// ValidateCompetency returns a competency's domain, or reports that the exam has no such competency.
func ValidateCompetency(at yamlfile.Place, id string) (Domain, bool) {
	_, domain, known := KCNA.Competency(id)
	if !known {
		at.Errorf("unknown competency %q; use one of %s", id, strings.Join(KCNA.CompetencyIDs(), ", "))
	}
	return domain, known
}

// ValidateSources reports the mistakes in a list of sources.
func ValidateSources(at yamlfile.Place, sources []Source) {
	for i, source := range sources {
		at := at.Item(i)
		at.At("title").RequireText(source.Title)
		address, err := url.Parse(source.URL)
		if err != nil || address.Host == "" || (address.Scheme != "https" && address.Scheme != "http") {
			at.At("url").Errorf("a source's url must be an http or https address, not %q", source.URL)
		}
		if _, err := time.Parse(time.DateOnly, source.Opened); err != nil {
			at.At("opened").Errorf("\"opened\" must be a date such as 2026-12-25, not %q", source.Opened)
		}
	}
}
