package database

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// execRows runs a statement with rows in place of its %s, a hundred at a time.
// An int is written out, since PostgreSQL would take a parameter there for text.
func execRows(ctx context.Context, to executor, rows [][]any, statement string, first ...any) error {
	for some := range slices.Chunk(rows, 100) {
		args, tuples := slices.Clone(first), make([]string, len(some))
		for i, row := range some {
			cells := make([]string, len(row))
			for j, cell := range row {
				if number, ok := cell.(int); ok {
					cells[j] = strconv.Itoa(number)
				} else {
					args = append(args, cell)
					cells[j] = "$" + strconv.Itoa(len(args))
				}
			}
			tuples[i] = "(" + strings.Join(cells, ", ") + ")"
		}
		if _, err := to.ExecContext(ctx, fmt.Sprintf(statement, strings.Join(tuples, ", ")), args...); err != nil {
			return err
		}
	}
	return nil
}

// executor is a database or a transaction.
type executor interface {
	querier
	ExecContext(ctx context.Context, statement string, args ...any) (sql.Result, error)
}
