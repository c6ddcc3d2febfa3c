CREATE TABLE tournaments (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    open       INTEGER NOT NULL,
    due        REAL,  -- a reading of `clock`
    snapshot   TEXT NOT NULL
);
CREATE INDEX tournaments_by_server ON tournaments (guild_id, open);
CREATE INDEX tournaments_by_channel ON tournaments (channel_id);
CREATE INDEX tournaments_by_time ON tournaments (due) WHERE due IS NOT NULL;

-- Everyone whom a snapshot has named, so that they can be erased from it.
CREATE TABLE tournament_people (
    user_id       INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    PRIMARY KEY (user_id, tournament_id)
) WITHOUT ROWID;
CREATE INDEX people_by_tournament ON tournament_people (tournament_id);

-- The matches whose results a tournament has yet to take.
CREATE TABLE tournament_matches (
    match_id      INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE
);
CREATE INDEX matches_by_tournament ON tournament_matches (tournament_id);
