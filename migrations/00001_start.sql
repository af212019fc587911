-- +goose Up

-- A guest is a user without credentials.
CREATE TABLE users (
    id         TEXT PRIMARY KEY,
    created_at BIGINT NOT NULL
);

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    seen_at    BIGINT NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);

-- A place is one of a user's sandboxes, such as 'playground'. The snapshot carries its own format version.
CREATE TABLE clusters (
    user_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    place    TEXT NOT NULL,
    pace     TEXT NOT NULL,
    saved_at BIGINT NOT NULL,
    snapshot BYTEA NOT NULL,
    PRIMARY KEY (user_id, place)
);

CREATE TABLE files (
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    place   TEXT NOT NULL,
    name    TEXT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (user_id, place, name)
);

-- Commands are a JSON list of strings, oldest first.
CREATE TABLE histories (
    user_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    place    TEXT NOT NULL,
    commands TEXT NOT NULL,
    PRIMARY KEY (user_id, place)
);

CREATE TABLE kubeconfigs (
    id         TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    place      TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX kubeconfigs_by_place ON kubeconfigs (user_id, place);

-- What the installation makes for itself, such as its TLS key.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- Built-in content is replaced at every start. Progress names it by ID, without a foreign key, to outlive that.
CREATE TABLE lessons (
    id        TEXT PRIMARY KEY,
    builtin   BOOLEAN NOT NULL,
    file_name TEXT NOT NULL,
    source    TEXT NOT NULL
);

-- The body is the question as JSON, in that version of the question format.
CREATE TABLE questions (
    id      TEXT PRIMARY KEY,
    builtin BOOLEAN NOT NULL,
    format  INTEGER NOT NULL,
    body    TEXT NOT NULL
);

CREATE TABLE task_completions (
    user_id      TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    lesson_id    TEXT NOT NULL,
    task_id      TEXT NOT NULL,
    completed_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, lesson_id, task_id)
);

-- Every answer is kept; attempt 1 is the first. The choice is the option's text, so that edits do not change it.
CREATE TABLE answers (
    user_id     TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    question_id TEXT NOT NULL,
    attempt     INTEGER NOT NULL,
    choice      TEXT NOT NULL,
    correct     BOOLEAN NOT NULL,
    answered_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, question_id, attempt)
);
