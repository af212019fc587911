-- +goose Up

-- The servers that are running on a PostgreSQL database. An ID is for one run of one process.
-- The edition names its pages' scripts and styles. The expiry is in Unix milliseconds, by the database's clock.
CREATE TABLE replicas (
    id         TEXT PRIMARY KEY,
    address    TEXT NOT NULL,
    edition    TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- A lease names what one replica has in memory, such as a user's clusters. The token is new at each claim, and fences its writes.
CREATE TABLE leases (
    name       TEXT PRIMARY KEY,
    replica_id TEXT NOT NULL REFERENCES replicas (id) ON DELETE CASCADE,
    token      TEXT NOT NULL
);
CREATE INDEX leases_by_replica ON leases (replica_id);
