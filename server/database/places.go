package database

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
)

// Place names one of a user's sandboxes. Each has its own cluster, files and command history.
type Place struct {
	UserID string
	Name   string
}

// Playground is the name of the place that belongs to no lesson.
const Playground = "playground"

// LessonPlace returns a user's place for a lesson.
func LessonPlace(userID, lessonID string) Place { return Place{userID, "lesson/" + lessonID} }

// Lesson returns the ID of the lesson that a place is for, if it is for one.
func (p Place) Lesson() (id string, found bool) {
	if id, found = strings.CutPrefix(p.Name, "lesson/"); !found {
		return "", false
	}
	return id, true
}

// Cluster is a cluster at rest.
type Cluster struct {
	Snapshot []byte
	Pace     string
	Paused   bool
	// Breaks names the components after whose steps it pauses.
	Breaks []string
}

// Cluster returns a place's cluster, or ErrNotFound.
func (db *DB) Cluster(ctx context.Context, place Place) (Cluster, error) {
	var cluster Cluster
	var breaks string
	err := db.sql.QueryRowContext(ctx, `SELECT snapshot, pace, paused, breaks FROM clusters WHERE user_id = $1 AND place = $2`,
		place.UserID, place.Name).Scan(&cluster.Snapshot, &cluster.Pace, &cluster.Paused, &breaks)
	cluster.Breaks = strings.Fields(breaks)
	return cluster, err
}

// FindCluster returns ErrNotFound unless a place has a cluster.
func (db *DB) FindCluster(ctx context.Context, place Place) error {
	return db.sql.QueryRowContext(ctx, `SELECT 1 FROM clusters WHERE user_id = $1 AND place = $2`, place.UserID, place.Name).Scan(new(int))
}

// SaveCluster creates or replaces a place's cluster.
func (db *DB) SaveCluster(ctx context.Context, place Place, cluster Cluster) error {
	return db.execOften(ctx, `
		INSERT INTO clusters (user_id, place, snapshot, pace, paused, breaks, saved_at) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (user_id, place) DO UPDATE
		SET snapshot = excluded.snapshot, pace = excluded.pace, paused = excluded.paused, breaks = excluded.breaks, saved_at = excluded.saved_at`,
		place.UserID, place.Name, cluster.Snapshot, cluster.Pace, cluster.Paused, strings.Join(cluster.Breaks, " "), now())
}

// Files returns the contents of a place's files, by name.
func (db *DB) Files(ctx context.Context, place Place) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, db.each(ctx, func(rows *sql.Rows) error {
		var name string
		var content []byte
		err := rows.Scan(&name, &content)
		files[name] = content
		return err
	}, `SELECT name, content FROM files WHERE user_id = $1 AND place = $2`, place.UserID, place.Name)
}

// SaveFiles writes some files and removes others, all or nothing.
func (db *DB) SaveFiles(ctx context.Context, place Place, written map[string][]byte, removed []string) error {
	return db.transactOnPlace(ctx, func(tx *sql.Tx) error {
		for _, name := range removed {
			if _, err := tx.ExecContext(ctx, `DELETE FROM files WHERE user_id = $1 AND place = $2 AND name = $3`,
				place.UserID, place.Name, name); err != nil {
				return err
			}
		}
		for name, content := range written {
			if content == nil {
				content = []byte{} // Nil would be NULL.
			}
			if _, err := tx.ExecContext(ctx, `
				INSERT INTO files (user_id, place, name, content) VALUES ($1, $2, $3, $4)
				ON CONFLICT (user_id, place, name) DO UPDATE SET content = excluded.content`,
				place.UserID, place.Name, name, content); err != nil {
				return err
			}
		}
		return nil
	})
}

// History returns the commands last run in a place, oldest first.
func (db *DB) History(ctx context.Context, place Place) ([]string, error) {
	var encoded []byte
	err := db.sql.QueryRowContext(ctx, `SELECT commands FROM histories WHERE user_id = $1 AND place = $2`,
		place.UserID, place.Name).Scan(&encoded)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var commands []string
	err = json.Unmarshal(encoded, &commands)
	return commands, err
}

// SaveHistory replaces a place's command history.
func (db *DB) SaveHistory(ctx context.Context, place Place, commands []string) error {
	encoded, err := json.Marshal(commands)
	if err != nil {
		return err
	}
	return db.execOften(ctx, `
		INSERT INTO histories (user_id, place, commands) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, place) DO UPDATE SET commands = excluded.commands`,
		place.UserID, place.Name, string(encoded))
}
