package database

import (
	"context"
	"crypto/rand"
	"database/sql"
	"strings"
	"time"
)

// TokenPrefix starts the token of every kubeconfig.
const TokenPrefix = "glassplane_"

// Kubeconfig is one downloaded way into a place's cluster.
type Kubeconfig struct {
	// ID is random, and fit for a host name. It says which cluster a request is for, and grants nothing.
	ID        string
	Place     Place
	Created   time.Time
	tokenHash string
}

// HasToken reports whether this is the token that was issued with the kubeconfig.
func (k Kubeconfig) HasToken(token string) bool { return hash(token) == k.tokenHash }

// CreateKubeconfig issues a kubeconfig. Its token cannot be had again.
func (db *DB) CreateKubeconfig(ctx context.Context, place Place) (id, token string, err error) {
	id, token = strings.ToLower(rand.Text()), TokenPrefix+rand.Text()
	_, err = db.sql.ExecContext(ctx, `INSERT INTO kubeconfigs (id, token_hash, user_id, place, created_at) VALUES ($1, $2, $3, $4, $5)`,
		id, hash(token), place.UserID, place.Name, now())
	return id, token, err
}

// Kubeconfigs lists a place's kubeconfigs, oldest first.
func (db *DB) Kubeconfigs(ctx context.Context, place Place) ([]Kubeconfig, error) {
	return db.kubeconfigs(ctx, `user_id = $1 AND place = $2`, place.UserID, place.Name)
}

// Kubeconfig returns the kubeconfig with that ID, or ErrNotFound.
func (db *DB) Kubeconfig(ctx context.Context, id string) (Kubeconfig, error) {
	return first(db.kubeconfigs(ctx, `id = $1`, id))
}

// KubeconfigByToken returns the kubeconfig with that token, or ErrNotFound.
func (db *DB) KubeconfigByToken(ctx context.Context, token string) (Kubeconfig, error) {
	return first(db.kubeconfigs(ctx, `token_hash = $1`, hash(token)))
}

// RevokeKubeconfig deletes one of a place's kubeconfigs, or returns ErrNotFound.
func (db *DB) RevokeKubeconfig(ctx context.Context, place Place, id string) error {
	return db.sql.QueryRowContext(ctx, `DELETE FROM kubeconfigs WHERE id = $1 AND user_id = $2 AND place = $3 RETURNING id`,
		id, place.UserID, place.Name).Scan(&id)
}

func (db *DB) kubeconfigs(ctx context.Context, condition string, args ...any) ([]Kubeconfig, error) {
	var found []Kubeconfig
	err := db.each(ctx, func(rows *sql.Rows) error {
		var k Kubeconfig
		var created int64
		err := rows.Scan(&k.ID, &k.tokenHash, &k.Place.UserID, &k.Place.Name, &created)
		k.Created = time.Unix(created, 0).UTC()
		found = append(found, k)
		return err
	}, `SELECT id, token_hash, user_id, place, created_at FROM kubeconfigs WHERE `+condition+` ORDER BY created_at, id`, args...)
	return found, err
}

func first(found []Kubeconfig, err error) (Kubeconfig, error) {
	if err != nil {
		return Kubeconfig{}, err
	}
	if len(found) == 0 {
		return Kubeconfig{}, ErrNotFound
	}
	return found[0], nil
}

// Secret returns the installation's secret of that name. The first caller's candidate becomes it.
func (db *DB) Secret(ctx context.Context, name, candidate string) (value string, err error) {
	if _, err := db.sql.ExecContext(ctx, `INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT (name) DO NOTHING`, name, candidate); err != nil {
		return "", err
	}
	err = db.sql.QueryRowContext(ctx, `SELECT value FROM secrets WHERE name = $1`, name).Scan(&value)
	return value, err
}
