-- What format 4 adds to format 3. schema.sql says what each part means.
PRAGMA user_version = 4;

ALTER TABLE hill ADD COLUMN melee INTEGER NOT NULL DEFAULT 2 CHECK (melee >= 2);

CREATE TABLE rematches (
    challenge INTEGER NOT NULL REFERENCES warriors,
    later     INTEGER NOT NULL REFERENCES warriors,
    earlier   INTEGER NOT NULL REFERENCES warriors,
    wins      INTEGER NOT NULL,
    ties      INTEGER NOT NULL,
    losses    INTEGER NOT NULL,
    PRIMARY KEY (challenge, later, earlier)
) STRICT, WITHOUT ROWID;
