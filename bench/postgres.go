package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
)

// postgres is the throwaway server of scripts/with-postgres.
type postgres struct {
	*sql.DB
	url, control string
}

func findPostgres() (db *postgres, err error) {
	db = &postgres{url: os.Getenv("GLASSPLANE_TEST_POSTGRES"), control: os.Getenv("GLASSPLANE_TEST_PG_CTL")}
	if db.url == "" || db.control == "" {
		return nil, errors.New("this needs a PostgreSQL of its own: run it under scripts/with-postgres")
	}
	if db.DB, err = sql.Open("pgx", db.url); err == nil {
		db.SetMaxIdleConns(0) // None would outlive a restart.
	}
	return db, err
}

// urlFor lets the database tell which replica a connection is from.
func (db *postgres) urlFor(replica string) string {
	return db.url + "&application_name=" + url.QueryEscape(replica)
}

func (db *postgres) pgCtl(args ...string) error {
	if output, err := exec.Command(db.control, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("pg_ctl %s: %w: %s", args[0], err, output)
	}
	return nil
}

// audit has the database itself note each write to a place, with who wrote and who held its user's lease at that moment.
func (db *postgres) audit(ctx context.Context) error {
	statements := `
		CREATE TABLE audit (writer TEXT, holder TEXT);
		CREATE FUNCTION note_write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			INSERT INTO audit VALUES (current_setting('application_name'),
				(SELECT address FROM leases JOIN replicas ON id = replica_id WHERE name = 'user/' || NEW.user_id));
			RETURN NULL;
		END $$;`
	for _, table := range []string{"clusters", "files", "histories", "terminals"} {
		statements += `CREATE TRIGGER audited AFTER INSERT OR UPDATE ON ` + table + ` FOR EACH ROW EXECUTE FUNCTION note_write();`
	}
	_, err := db.ExecContext(ctx, statements)
	return err
}

func (db *postgres) judgeWriters(ctx context.Context) error {
	var writes, strays int
	if err := db.QueryRowContext(ctx, `SELECT COUNT(*), COUNT(*) FILTER (WHERE writer IS DISTINCT FROM holder) FROM audit`).Scan(&writes, &strays); err != nil {
		return err
	}
	say("writes to places", "%d, of which %d by a replica without the lease", writes, strays)
	if writes == 0 || strays > 0 {
		return errors.New("a cluster had two writers, or the audit saw none")
	}
	return nil
}

// holderOf returns the address of the replica that has a session's clusters.
func (db *postgres) holderOf(ctx context.Context, token string) (address string, err error) {
	err = db.QueryRowContext(ctx, `
		SELECT address FROM sessions JOIN leases ON name = 'user/' || user_id JOIN replicas ON id = replica_id WHERE token_hash = $1`, tokenHash(token)).Scan(&address)
	return address, err
}

// untilSavedAnew waits for two saves of a session's cluster, since the first may have begun before the call.
func (db *postgres) untilSavedAnew(ctx context.Context, token string) error {
	seen := map[int64]bool{}
	return eventually(ctx, "a cluster is saved", func() bool {
		var at int64
		if db.QueryRowContext(ctx, `SELECT saved_at FROM clusters JOIN sessions USING (user_id) WHERE token_hash = $1`, tokenHash(token)).Scan(&at) == nil {
			seen[at] = true
		}
		return len(seen) > 2
	})
}

// load is what the database has done since it started.
type load struct {
	transactions, rowsWritten int64
	log, stored               size
	cpu                       time.Duration
}

func (db *postgres) load(ctx context.Context) (l load, err error) {
	var pidFile string
	err = db.QueryRowContext(ctx, `
		SELECT xact_commit + xact_rollback, tup_inserted + tup_updated + tup_deleted, CAST(pg_current_wal_lsn() - '0/0' AS BIGINT),
			pg_database_size(datname), pg_read_file('postmaster.pid')
		FROM pg_stat_database WHERE datname = current_database()`).Scan(&l.transactions, &l.rowsWritten, &l.log, &l.stored, &pidFile)
	pid, _, _ := strings.Cut(pidFile, "\n")
	l.cpu = usageOf(number(pid)).allCPU()
	return l, err
}

func (l load) saySince(before load, took time.Duration) {
	rate := func(count int64) float64 { return float64(count) / took.Seconds() }
	say("the database, each second", "%.0f transactions, %.0f rows written, %v of write-ahead log; %.2f cores",
		rate(l.transactions-before.transactions), rate(l.rowsWritten-before.rowsWritten), size(rate(int64(l.log-before.log))), float64(l.cpu-before.cpu)/float64(took))
	say("its size", "%v, from %v", l.stored, before.stored)
}
