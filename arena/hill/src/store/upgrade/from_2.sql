-- What format 3 adds to format 2. schema.sql says what each part means.
PRAGMA user_version = 3;
-- Until the commit, since accounts are renamed one table at a time.
PRAGMA defer_foreign_keys = ON;

ALTER TABLE hill ADD COLUMN secret TEXT NOT NULL DEFAULT '';
ALTER TABLE hill ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hill ADD COLUMN quota INTEGER CHECK (quota >= 1);

ALTER TABLE warriors ADD COLUMN quota INTEGER;
ALTER TABLE warriors ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
CREATE INDEX warriors_by_author ON warriors (account);

ALTER TABLE authors ADD COLUMN folded TEXT NOT NULL DEFAULT '';
ALTER TABLE authors ADD COLUMN looks TEXT NOT NULL DEFAULT '';
CREATE INDEX authors_by_name ON authors (folded);
CREATE INDEX authors_by_looks ON authors (looks);
CREATE INDEX authors_by_key ON authors (key_hash);

ALTER TABLE submissions ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
UPDATE submissions SET turn = turns.turn
FROM (SELECT id, row_number() OVER (PARTITION BY account ORDER BY id) AS turn FROM submissions WHERE outcome IS NULL)
    AS turns
WHERE turns.id = submissions.id;
DROP INDEX waiting;
CREATE INDEX waiting ON submissions (turn, id) WHERE outcome IS NULL;
CREATE INDEX turns ON submissions (account, turn);

CREATE TABLE receipts (
    token_hash   TEXT PRIMARY KEY,
    request_hash TEXT NOT NULL,
    account      TEXT NOT NULL REFERENCES authors,
    submission   INTEGER NOT NULL REFERENCES submissions,
    sealed_key   TEXT,
    expires      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX expiries ON receipts (expires);
