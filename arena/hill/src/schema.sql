-- Version 1. A change needs a new VERSION in file.rs, a way up from this one, and a sample in tests/formats/.

CREATE TABLE hill (
    places   INTEGER NOT NULL CHECK (places >= 2),
    rounds   INTEGER NOT NULL CHECK (rounds >= 1),
    seed     TEXT NOT NULL, -- in decimal, because SQLite's integers stop at 2^63
    settings TEXT NOT NULL  -- JSON
) STRICT;

-- Every challenger there has been, numbered in order of arrival. No row is ever deleted.
CREATE TABLE warriors (
    number        INTEGER PRIMARY KEY,
    name          TEXT NOT NULL,
    author        TEXT,
    source        TEXT NOT NULL,
    entered_at    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    entry_rank    INTEGER NOT NULL,
    entry_score   REAL NOT NULL,
    pushed_off_by INTEGER REFERENCES warriors -- NULL while it is on the hill; its own number if it never got on
) STRICT;

-- Results from the side of the challenger, which is the later of the two.
CREATE TABLE pairs (
    challenger INTEGER NOT NULL REFERENCES warriors,
    defender   INTEGER NOT NULL REFERENCES warriors,
    wins       INTEGER NOT NULL,
    ties       INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    PRIMARY KEY (challenger, defender)
) STRICT, WITHOUT ROWID;
