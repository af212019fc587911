package database

import (
	"context"
	"errors"
	"sync"

	"glassplane/quizzes"
)

// builtinCache keeps what every student's practice needs of the built-in course, which is slow to decode.
type builtinCache struct {
	questions perEdition[[]quizzes.Question]
	titles    perEdition[map[string]string]
}

// edition tells one publication of a course from another.
type edition struct {
	digest      string
	publishedAt int64
}

// perEdition is a value that is loaded once for each edition. Every use asks the database for the edition,
// since another replica may have published one.
type perEdition[T any] struct {
	mu      sync.Mutex
	edition edition
	value   T
}

// get keeps nothing of other courses, of which there may be any number.
func (p *perEdition[T]) get(ctx context.Context, db *DB, courseID string, load func() (T, error)) (value T, err error) {
	if courseID != quizzes.BuiltinCourse {
		return load()
	}
	before, err := db.edition(ctx, courseID)
	if err != nil {
		return value, err
	} else if before.digest == "" {
		return load()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.edition == before {
		return p.value, nil
	}
	if value, err = load(); err != nil {
		return value, err
	}
	after, err := db.edition(ctx, courseID)
	if after == before {
		p.edition, p.value = before, value
	}
	return value, err
}

// edition is zero if the course is not published.
func (db *DB) edition(ctx context.Context, courseID string) (e edition, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT digest, published_at FROM courses WHERE id = $1`, courseID).Scan(&e.digest, &e.publishedAt)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return e, err
}
