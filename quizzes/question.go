// Package quizzes is the question format, the exam's curriculum and the built-in bank.
// docs/authoring.md describes the format for authors.
package quizzes

import (
	"embed"
	"io/fs"
	"slices"
)

// Format is the newest version of the question file that Parse reads.
const Format = 1

// Question has one best answer among four options. Its Stem, and its options' Text and Why, are Markdown.
type Question struct {
	// ID is what answers are stored under. It stays the same when the question is edited.
	ID string `yaml:"id" json:"id"`
	// Domain and Competency are IDs from KCNA.
	Domain     string `yaml:"domain" json:"domain"`
	Competency string `yaml:"competency" json:"competency"`
	// Difficulty is "easy", "medium" or "hard".
	Difficulty string `yaml:"difficulty" json:"difficulty"`
	// Lesson is the ID of the lesson that teaches the answer, if there is one.
	Lesson  string   `yaml:"lesson" json:"lesson,omitempty"`
	Stem    string   `yaml:"stem" json:"stem"`
	Options []Option `yaml:"options" json:"options"`
	Sources []Source `yaml:"sources" json:"sources"`
}

// Option is one answer, with the reason that it is right or wrong.
type Option struct {
	Text    string `yaml:"text" json:"text"`
	Correct bool   `yaml:"correct" json:"correct"`
	Why     string `yaml:"why" json:"why"`
}

// Source is a page that the author checked the facts against.
type Source struct {
	Title string `yaml:"title" json:"title"`
	// URL is an http or https address.
	URL string `yaml:"url" json:"url"`
	// Opened is the day on which it was read, as 2006-01-02.
	Opened string `yaml:"opened" json:"opened"`
}

// Key returns the index of the correct option.
func (q Question) Key() int {
	return slices.IndexFunc(q.Options, func(option Option) bool { return option.Correct })
}

//go:embed bank/*.yaml
var bank embed.FS

// Builtin returns the built-in bank: a flat folder of files for Parse.
func Builtin() fs.FS {
	files, err := fs.Sub(bank, "bank")
	if err != nil {
		panic(err) // Only a malformed folder name gets here.
	}
	return files
}
