// Package databasetest gives each test an empty database of its own.
package databasetest

import (
	"context"
	"crypto/rand"
	"net"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// Variable names a PostgreSQL database in which tests may make schemas. scripts/with-postgres sets it.
const Variable = "GLASSPLANE_TEST_POSTGRES"

// New returns what to pass to database.Open: a schema in PostgreSQL if Variable is set, and otherwise a folder.
func New(t testing.TB) string {
	if os.Getenv(Variable) == "" {
		return t.TempDir()
	}
	return Postgres(t)
}

// Postgres returns the URL of an empty schema, or skips the test if Variable is not set.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv(Variable)
	if server == "" {
		t.Skip("this test needs PostgreSQL: run it under scripts/with-postgres")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	run := func(statement string) {
		ctx := context.Background()
		conn, err := pgx.Connect(ctx, server)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close(ctx)
		if _, err := conn.Exec(ctx, statement); err != nil {
			t.Fatal(err)
		}
	}
	schema := "test_" + strings.ToLower(rand.Text())
	run(`CREATE SCHEMA ` + schema)
	t.Cleanup(func() { run(`DROP SCHEMA ` + schema + ` CASCADE`) })
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return address.String()
}

// Through returns a URL of the same PostgreSQL database, whose bytes pass through a function, once for each direction.
func Through(t testing.TB, where string, pass func(to, from net.Conn)) string {
	config, err := pgx.ParseConfig(where)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := net.Dial(pgconn.NetworkAddress(config.Host, config.Port))
			if err != nil {
				_ = client.Close()
				continue
			}
			go pass(server, client)
			go pass(client, server)
		}
	}()
	address, _ := url.Parse(where) // pgx has parsed it.
	query := address.Query()
	query.Del("host")
	address.Host, address.RawQuery = listener.Addr().String(), query.Encode()
	return address.String()
}
