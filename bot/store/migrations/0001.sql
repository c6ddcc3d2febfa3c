-- Server 0 stands for direct messages. Times named `due`, `deadline` and `made` are readings of
-- `clock`; those ending in `_at` are Unix times.

CREATE TABLE clock (seconds REAL NOT NULL);  -- how long the bot has been up, over all its runs
INSERT INTO clock VALUES (0);

CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    settings   TEXT NOT NULL DEFAULT '{}',
    removed_at REAL
);

CREATE TABLE preferences (user_id INTEGER PRIMARY KEY, settings TEXT NOT NULL);

CREATE TABLE challenges (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    challenger_id INTEGER NOT NULL,
    opponent_id   INTEGER,
    status        TEXT NOT NULL,
    made          REAL NOT NULL,
    snapshot      TEXT NOT NULL
);
CREATE INDEX challenges_by_channel ON challenges (channel_id);
CREATE INDEX challenges_by_challenger ON challenges (challenger_id);
CREATE INDEX challenges_by_age ON challenges (made);

CREATE TABLE matches (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    audience   INTEGER,           -- whoever sees this channel may see the match; NULL: its players
    terms      TEXT NOT NULL,
    venue      TEXT NOT NULL,
    secret     TEXT NOT NULL,     -- of the dice
    open       INTEGER NOT NULL,
    step       INTEGER NOT NULL,  -- the length of the log
    snapshot   TEXT NOT NULL,     -- the state that the log replays to
    tally      TEXT NOT NULL,
    story      TEXT NOT NULL,     -- the events in the live message, and those not yet shown
    shown_step INTEGER NOT NULL,
    message_id INTEGER,
    timer      TEXT NOT NULL,
    due        REAL               -- when the runner next has work here
);
CREATE UNIQUE INDEX one_match_a_channel ON matches (channel_id) WHERE open;
CREATE INDEX matches_by_server ON matches (guild_id);
CREATE INDEX matches_by_due ON matches (due) WHERE due IS NOT NULL;

-- The only link from a match to people, so that erasing one leaves the match whole.
CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER,
    name     TEXT NOT NULL,
    finished INTEGER,  -- counts up through this player's matches in the server; NULL while open
    ended_at REAL,
    won      INTEGER,  -- NULL with no result
    level    INTEGER,  -- of the computer, if it played
    gammons  INTEGER,  -- games won by a gammon or backgammon
    rating   REAL,     -- afterwards; NULL if unrated
    change   REAL,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (user_id, guild_id, finished, won, level, rating, gammons);

CREATE TABLE log (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    step     INTEGER NOT NULL,
    action   TEXT NOT NULL,
    seed     INTEGER NOT NULL,  -- the latest player interaction's ID
    PRIMARY KEY (match_id, step)
) WITHOUT ROWID;

CREATE TABLE standings (
    guild_id   INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    name       TEXT NOT NULL,
    rating     REAL NOT NULL,
    experience INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    points     INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX standings_by_rating ON standings (guild_id, rating, user_id);
CREATE INDEX standings_by_wins ON standings (guild_id, wins, rating, user_id);
CREATE INDEX standings_by_points ON standings (guild_id, points, rating, user_id);

-- The engine's view of each decision, kept until the match's report replaces them.
CREATE TABLE verdicts (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    step     INTEGER NOT NULL,
    verdict  TEXT NOT NULL,
    PRIMARY KEY (match_id, step)
) WITHOUT ROWID;

CREATE TABLE reports (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    report   TEXT NOT NULL
);

-- Reports on files that players uploaded.
CREATE TABLE uploads (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id    INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    uploaded_at REAL NOT NULL,
    report      TEXT NOT NULL
);
CREATE INDEX uploads_by_age ON uploads (uploaded_at);
