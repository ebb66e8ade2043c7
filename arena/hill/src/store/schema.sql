-- Version 4. A change needs a new VERSION in file.rs, a way up in upgrade/, and a sample in tests/formats/.

CREATE TABLE hill (
    id              TEXT NOT NULL DEFAULT (lower(hex(randomblob(16)))), -- tells it from other hills
    secret          TEXT NOT NULL, -- seals the cookies of its visitors
    places          INTEGER NOT NULL CHECK (places >= 2),
    rounds          INTEGER NOT NULL CHECK (rounds >= 1),
    seed            TEXT NOT NULL, -- in decimal, because SQLite's integers stop at 2^63
    settings        TEXT NOT NULL, -- JSON
    fresh_seeds     INTEGER NOT NULL,
    per_author      INTEGER CHECK (per_author >= 1),
    invitation_only INTEGER NOT NULL DEFAULT 0,
    closed          INTEGER NOT NULL DEFAULT 0,
    quota           INTEGER CHECK (quota >= 1), -- an author's places over the network; NULL for the default
    founders        TEXT,          -- a digest of the first challengers, until all of them have fought
    founders_done   INTEGER NOT NULL DEFAULT 0,
    melee           INTEGER NOT NULL DEFAULT 2 CHECK (melee >= 2) -- warriors in each battle
) STRICT;

-- Every challenger there has been, numbered in order of arrival. No row is ever deleted.
CREATE TABLE warriors (
    number          INTEGER PRIMARY KEY,
    name            TEXT NOT NULL,
    repeat          INTEGER NOT NULL,     -- the 2 of `Name #2`, or 1
    shown_name      TEXT NOT NULL UNIQUE,
    author          TEXT,
    account         TEXT REFERENCES authors, -- whose places it counts towards
    fingerprint     TEXT,                 -- of the program that fought; NULL if it had left before format 2
    seed            TEXT,                 -- of its challenge; NULL for the hill's own
    entered_at      TEXT NOT NULL,
    entry_rank      INTEGER NOT NULL,
    entry_score     REAL NOT NULL,
    successes       INTEGER NOT NULL,     -- challengers that have got on, up to and with this one; ages are differences
    pushed_off_by   INTEGER REFERENCES warriors, -- NULL on the hill; its own number if it never got on or was withdrawn
    withdrawal      TEXT CHECK (withdrawal IN ('retired', 'removed')),
    withdrawn_after INTEGER REFERENCES warriors, -- the latest challenge at that time
    quota           INTEGER,              -- that its challenge was held to; NULL unless it came over the network
    hidden          INTEGER NOT NULL DEFAULT 0, -- whether the owner keeps its source from view
    source          TEXT NOT NULL         -- last, so that reading the rest does not load it
) STRICT;
CREATE INDEX on_hill ON warriors (number) WHERE pushed_off_by IS NULL;
CREATE INDEX repeats ON warriors (name, repeat);
CREATE INDEX warriors_by_author ON warriors (account);

-- Results from the side of the challenger, which is the later of the two.
CREATE TABLE pairs (
    challenger INTEGER NOT NULL REFERENCES warriors,
    defender   INTEGER NOT NULL REFERENCES warriors,
    wins       INTEGER NOT NULL,
    ties       INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    PRIMARY KEY (challenger, defender)
) STRICT, WITHOUT ROWID;

-- On a melee hill, the defenders' results against each other in each challenge, from the side of the later.
CREATE TABLE rematches (
    challenge INTEGER NOT NULL REFERENCES warriors,
    later     INTEGER NOT NULL REFERENCES warriors,
    earlier   INTEGER NOT NULL REFERENCES warriors,
    wins      INTEGER NOT NULL,
    ties      INTEGER NOT NULL,
    losses    INTEGER NOT NULL,
    PRIMARY KEY (challenge, later, earlier)
) STRICT, WITHOUT ROWID;

-- Each challenge and each withdrawal, in order.
CREATE TABLE events (
    revision   INTEGER PRIMARY KEY,
    at         TEXT NOT NULL,
    warrior    INTEGER NOT NULL REFERENCES warriors,
    withdrawn  INTEGER NOT NULL,
    challenges INTEGER NOT NULL, -- how many there had been
    ranking    TEXT              -- JSON: the numbers of those then on the hill, best first; NULL if nothing changed
) STRICT;
CREATE INDEX rankings ON events (challenges) WHERE ranking IS NOT NULL;

CREATE TABLE authors (
    account  TEXT PRIMARY KEY, -- as `folded`, with a number if format 2 had two authors of that name
    name     TEXT NOT NULL,
    folded   TEXT NOT NULL,    -- what all spellings of the name have in common
    looks    TEXT NOT NULL,    -- what names that can be taken for each other have in common
    key_hash TEXT,             -- SHA-256
    banned   INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX authors_by_name ON authors (folded);
CREATE INDEX authors_by_looks ON authors (looks);
CREATE INDEX authors_by_key ON authors (key_hash);

-- Challenges that the server has accepted. One gets its outcome in the transaction that records its results.
CREATE TABLE submissions (
    id          INTEGER PRIMARY KEY,
    name        TEXT NOT NULL,
    account     TEXT NOT NULL REFERENCES authors,
    fingerprint TEXT NOT NULL,
    turn        INTEGER NOT NULL, -- lower turns are fought first, and an author has one challenge in each
    outcome     TEXT, -- JSON, as the API gives it; NULL while it waits
    source      TEXT  -- NULL once it has an outcome
) STRICT;
CREATE INDEX waiting ON submissions (turn, id) WHERE outcome IS NULL;
CREATE INDEX turns ON submissions (account, turn);

-- The answers to recent challenges, for senders who repeat a request. A sender's token is never stored.
CREATE TABLE receipts (
    token_hash   TEXT PRIMARY KEY,
    request_hash TEXT NOT NULL,
    account      TEXT NOT NULL REFERENCES authors,
    submission   INTEGER NOT NULL REFERENCES submissions,
    sealed_key   TEXT,            -- a new author's key, encrypted with the token
    expires      INTEGER NOT NULL -- in seconds from 1970
) STRICT, WITHOUT ROWID;
CREATE INDEX expiries ON receipts (expires);
