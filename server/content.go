package server

import (
	"context"
	"fmt"
	"io/fs"

	"glassplane/lessons"
	"glassplane/quizzes"
	"glassplane/server/database"
)

// loadContent puts the built-in lessons and questions in the database, and returns the first lesson from there.
func loadContent(ctx context.Context, db *database.DB) (*lessons.Lesson, error) {
	var files []database.LessonFile
	if err := eachFile(lessons.Builtin(), func(name string, source []byte) error {
		lesson, err := lessons.Parse(name, source)
		if err == nil {
			files = append(files, database.LessonFile{ID: lesson.ID, Name: name, Source: string(source)})
		}
		return err
	}); err != nil {
		return nil, err
	}
	var questions []quizzes.Question
	if err := eachFile(quizzes.Builtin(), func(name string, source []byte) error {
		parsed, err := quizzes.Parse(name, source)
		questions = append(questions, parsed...)
		return err
	}); err != nil {
		return nil, err
	}
	if err := db.ReplaceBuiltin(ctx, files, questions); err != nil {
		return nil, err
	}

	first, err := db.FirstLesson(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the first lesson: %w", err)
	}
	return lessons.Parse(first.Name, []byte(first.Source))
}

func eachFile(folder fs.FS, read func(name string, source []byte) error) error {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		source, err := fs.ReadFile(folder, entry.Name())
		if err != nil {
			return err
		}
		if err := read(entry.Name(), source); err != nil {
			return err
		}
	}
	return nil
}
