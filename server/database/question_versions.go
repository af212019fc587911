package database

import (
	"context"
	"database/sql"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/lru"

	"glassplane/quizzes"
)

// decodedVersions holds questions by version. That is a hash of the question, so no entry is ever out of date.
var decodedVersions = lru.New(4000)

// questionVersion returns a stored wording, whose slices are shared and must not be changed.
func questionVersion(ctx context.Context, from querier, version string) (question quizzes.Question, err error) {
	if kept, found := decodedVersions.Get(version); found {
		return kept.(quizzes.Question), nil
	}
	body, err := only(collect(ctx, from, func(rows *sql.Rows) (body []byte, err error) {
		err = rows.Scan(&body)
		return body, err
	}, `SELECT body FROM question_versions WHERE version = $1`, version))
	if err == nil {
		err = json.Unmarshal(body, &question)
	}
	if err == nil && len(body) <= 16<<10 {
		decodedVersions.Add(version, question)
	}
	return question, err
}

// keepVersions stores questions' wordings, and returns their versions. Of an experiment, it keeps only that there is one.
func keepVersions(ctx context.Context, in executor, questions ...quizzes.Question) (versions []string, err error) {
	bodies := map[string]string{}
	for _, question := range questions {
		if question.Experiment != nil {
			question.Experiment = &quizzes.Experiment{}
		}
		body := asJSON(question)
		version := hash(body)[:32]
		versions, bodies[version] = append(versions, version), body
	}
	var missing [][]any
	// In order, so that two who store the same ones cannot deadlock.
	for some := range slices.Chunk(slices.Sorted(maps.Keys(bodies)), 100) {
		args, places := make([]any, len(some)), make([]string, len(some))
		for i, version := range some {
			args[i], places[i] = version, "$"+strconv.Itoa(i+1)
		}
		stored, err := collectSet(ctx, in, `SELECT version FROM question_versions WHERE version IN (`+strings.Join(places, ", ")+`)`, args...)
		if err != nil {
			return nil, err
		}
		for _, version := range some {
			if !stored[version] {
				missing = append(missing, []any{version, quizzes.Format, bodies[version]})
			}
		}
	}
	return versions, execRows(ctx, in, missing, `INSERT INTO question_versions (version, format, body) VALUES %s ON CONFLICT (version) DO NOTHING`)
}
