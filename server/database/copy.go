package database

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// CopiedTable is a table whose copy has been read back and found the same.
type CopiedTable struct {
	Name string
	Rows int
}

// CopyTo copies an SQLite database, as it is at one moment, into a PostgreSQL one that nobody has used yet.
// Unless every table reads back the same, it stores nothing.
func (db *DB) CopyTo(ctx context.Context, target *DB) (copied []CopiedTable, err error) {
	if db.isPostgres || !target.isPostgres {
		return nil, errors.New("a copy goes from a data folder to a postgres:// URL")
	}
	err = db.tryTransaction(ctx, func(from *sql.Tx) error {
		tables, err := parentsFirst(ctx, from)
		if err != nil {
			return err
		}
		return target.tryTransaction(ctx, func(to *sql.Tx) error {
			// The lock keeps a server from making the first user between the look and the copy.
			all := strings.Join(tables, ", ")
			if err := execAll(ctx, to, nil, `SET LOCAL idle_in_transaction_session_timeout = 0`, `LOCK TABLE `+all); err != nil {
				return err
			}
			if err := refuseIf(ctx, to, errors.New("the PostgreSQL database already has users; copy into an empty one"), `SELECT 1 FROM users`); err != nil {
				return err
			}
			if err := execAll(ctx, to, nil, `TRUNCATE `+all); err != nil { // A server that was tried on it has left the built-in course.
				return err
			}
			for _, table := range tables {
				rows, err := copyTable(ctx, from, to, table)
				if err != nil {
					return fmt.Errorf("copy the table %s: %w", table, err)
				}
				copied = append(copied, CopiedTable{table, rows})
			}
			return nil
		})
	})
	return copied, err
}

// parentsFirst returns an SQLite database's tables, each after those that it refers to.
func parentsFirst(ctx context.Context, tx *sql.Tx) (ordered []string, err error) {
	parents := map[string][]string{}
	tables, err := collect(ctx, tx, func(rows *sql.Rows) (table string, err error) {
		var referred string
		err = rows.Scan(&table, &referred)
		parents[table] = strings.Fields(referred)
		return table, err
	}, `SELECT name, (SELECT COALESCE(group_concat("table", ' '), '') FROM pragma_foreign_key_list(name)) FROM sqlite_schema
		WHERE type = 'table' AND name NOT LIKE 'sqlite_%' AND name NOT LIKE 'goose_%' ORDER BY name`)
	var place func(table string)
	place = func(table string) {
		if waiting, unplaced := parents[table]; unplaced {
			delete(parents, table)
			for _, parent := range waiting {
				place(parent)
			}
			ordered = append(ordered, table)
		}
	}
	for _, table := range tables {
		place(table)
	}
	return ordered, err
}

func copyTable(ctx context.Context, from, to *sql.Tx, table string) (int, error) {
	var names, types, places []string
	if _, err := collect(ctx, to, func(rows *sql.Rows) (name string, err error) {
		var kind string
		err = rows.Scan(&name, &kind)
		names, types, places = append(names, `"`+name+`"`), append(types, kind), append(places, fmt.Sprint("$", len(places)+1))
		return name, err
	}, `SELECT column_name, data_type FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = $1 ORDER BY ordinal_position`, table); err != nil {
		return 0, err
	}
	columns := strings.Join(names, ", ")
	selection := `SELECT ` + columns + ` FROM ` + table
	written, err := digestRows(ctx, from, selection, types, func(values []any) error {
		_, err := to.ExecContext(ctx, `INSERT INTO `+table+` (`+columns+`) VALUES (`+strings.Join(places, ", ")+`)`, values...)
		return err
	})
	if err != nil {
		return 0, err
	}
	readBack, err := digestRows(ctx, to, selection, types, func([]any) error { return nil })
	if err == nil && !slices.Equal(written, readBack) {
		err = errors.New("the copy does not read back the same")
	}
	return len(written), err
}

// digestRows returns a hash of each row, in an order that is not the database's. Its values are given as a PostgreSQL column of each type takes them.
func digestRows(ctx context.Context, tx *sql.Tx, query string, types []string, use func(values []any) error) ([]string, error) {
	digests, err := collect(ctx, tx, func(rows *sql.Rows) (string, error) {
		values := make([]any, len(types))
		for i, kind := range types {
			switch kind {
			case "boolean":
				values[i] = new(sql.Null[bool])
			case "integer", "bigint":
				values[i] = new(sql.Null[int64])
			case "bytea":
				values[i] = new([]byte)
			default:
				values[i] = new(sql.Null[string])
			}
		}
		if err := rows.Scan(values...); err != nil {
			return "", err
		}
		sum := sha256.New()
		for i, value := range values {
			if content, isBlob := value.(*[]byte); isBlob {
				values[i] = append([]byte{}, *content...) // No such column may be NULL, which is what nil would be.
				fmt.Fprintf(sum, "%d:%s,", len(*content), *content)
			} else {
				fmt.Fprintf(sum, "%#v,", value)
			}
		}
		return string(sum.Sum(nil)), use(values)
	}, query)
	slices.Sort(digests)
	return digests, err
}
