// Package migrations is the database's schema, as goose migrations. They are append-only,
// and written in SQL that SQLite and PostgreSQL both run. Times are Unix seconds.
package migrations

import "embed"

// Files holds the migrations.
//
//go:embed *.sql
var Files embed.FS
