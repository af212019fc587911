package database

import (
	"context"
	"database/sql"
)

// Terminal is a terminal at rest.
type Terminal struct {
	Number     int
	Scrollback []byte
	// Draft is the line being typed.
	Draft string
}

// Terminals returns a place's terminals in order.
func (db *DB) Terminals(ctx context.Context, place Place) (found []Terminal, err error) {
	err = db.each(ctx, func(rows *sql.Rows) error {
		var terminal Terminal
		err := rows.Scan(&terminal.Number, &terminal.Scrollback, &terminal.Draft)
		found = append(found, terminal)
		return err
	}, `SELECT number, scrollback, draft FROM terminals WHERE user_id = $1 AND place = $2 ORDER BY number`, place.UserID, place.Name)
	return found, err
}

// SaveTerminals replaces a place's terminals.
func (db *DB) SaveTerminals(ctx context.Context, place Place, terminals []Terminal) error {
	return db.transactOnPlace(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM terminals WHERE user_id = $1 AND place = $2`, place.UserID, place.Name); err != nil {
			return err
		}
		for _, terminal := range terminals {
			// Nil would be NULL.
			scrollback, draft := append([]byte{}, terminal.Scrollback...), append([]byte{}, terminal.Draft...)
			if _, err := tx.ExecContext(ctx, `INSERT INTO terminals (user_id, place, number, scrollback, draft) VALUES ($1, $2, $3, $4, $5)`,
				place.UserID, place.Name, terminal.Number, scrollback, draft); err != nil {
				return err
			}
		}
		return nil
	})
}
