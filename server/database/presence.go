package database

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

var errOtherServer = errors.New("another Glassplane server is using this database; to run several, give each of them --replica-addr")

// presence is a server's own connection to PostgreSQL, which waits behind no other work. It is for one goroutine at a time.
// It holds the lock that replicas share and that a lone server has to itself, and it finds out when the database is away.
type presence struct {
	config *pgx.ConnConfig
	line   *line
	shared bool
	conn   *pgx.Conn
	locked bool
}

// use tries once more on a new connection, and then cuts the pool's line until a later use works.
func (p *presence) use(ctx context.Context, work func(*pgx.Conn) error) (err error) {
	for range 2 {
		if p.conn == nil || p.conn.IsClosed() {
			if err = p.connect(ctx); err != nil {
				break
			}
		}
		if err = work(p.conn); !p.conn.IsClosed() {
			break
		}
	}
	p.line.setCut(p.conn == nil || p.conn.IsClosed())
	return err
}

func (p *presence) connect(ctx context.Context) (err error) {
	if p.conn, err = pgx.ConnectConfig(ctx, p.config); err != nil {
		return err
	}
	p.locked = false
	// The lock may still be with the connection before. Leases keep the clusters safe without it.
	if err := p.lock(ctx); !errors.Is(err, errOtherServer) {
		return err
	}
	return nil
}

func (p *presence) lock(ctx context.Context) error {
	if p.locked {
		return nil
	}
	function := "pg_try_advisory_lock"
	if p.shared {
		function += "_shared"
	}
	err := p.conn.QueryRow(ctx, `SELECT `+function+`(hashtext('glassplane server in ' || current_schema()))`).Scan(&p.locked)
	if err == nil && !p.locked {
		return errOtherServer
	}
	return err
}

// Close gives up the lock.
func (p *presence) Close() error {
	if p.conn == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return p.conn.Close(ctx)
}
