-- What a rated result counted for, so that voiding it can take back exactly that.
ALTER TABLE seats ADD points INTEGER;  -- the stake, or less of it for a winner
ALTER TABLE seats ADD shortfall TEXT;  -- why it was less
ALTER TABLE seats ADD used REAL;       -- of the allowance for wins that are given up; NULL renews it
ALTER TABLE seats ADD voided INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET points = (
    SELECT coalesce(
        nullif(json_extract(terms, '$.length'), 0),
        min(64, json_extract(snapshot, '$.result.win') * json_extract(snapshot, '$.result.cube')))
    FROM matches WHERE id = match_id)
WHERE rating IS NOT NULL;
DROP INDEX seats_by_player;
CREATE INDEX seats_by_player
ON seats (user_id, guild_id, finished, won, level, gammons, change, points, voided, ended_at);

-- A row for all time, and one for each month in which the player had a rated result.
ALTER TABLE standings RENAME TO old_standings;
CREATE TABLE standings (
    guild_id   INTEGER NOT NULL,
    month      INTEGER NOT NULL,  -- such as 202701, in UTC; 0 for all time
    user_id    INTEGER NOT NULL,
    name       TEXT NOT NULL,
    rating     REAL NOT NULL,     -- in a month, the rating gained
    experience INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    points     INTEGER NOT NULL,
    played_at  REAL NOT NULL,     -- the latest result
    pr         REAL,              -- NULL on too few decisions
    decisions  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, month, user_id)
) WITHOUT ROWID;
INSERT INTO standings
SELECT guild_id, 0, user_id, name, rating, experience, wins, losses, points, coalesce((
    SELECT max(ended_at) FROM seats
    WHERE (user_id, guild_id) = (old.user_id, old.guild_id) AND change IS NOT NULL), 0), NULL, 0
FROM old_standings AS old;
INSERT INTO standings
SELECT
    seats.guild_id, strftime('%Y%m', ended_at, 'unixepoch') AS month, user_id, old.name,
    sum(change), sum(max(1, coalesce(json_extract(terms, '$.length'), 0))),
    sum(won), sum(NOT won), sum(won * seats.points), max(ended_at), NULL, 0
FROM seats JOIN old_standings AS old USING (user_id, guild_id) JOIN matches ON id = match_id
WHERE change IS NOT NULL GROUP BY seats.guild_id, month, user_id;
DROP TABLE old_standings;
CREATE INDEX standings_by_player ON standings (user_id, guild_id);
-- Each order is read from its index alone.
CREATE INDEX standings_by_rating
ON standings (guild_id, month, round(rating), rating, user_id, played_at);
CREATE INDEX standings_by_wins ON standings (guild_id, month, wins, rating, user_id, played_at);
CREATE INDEX standings_by_points ON standings (guild_id, month, points, rating, user_id, played_at);
CREATE INDEX standings_by_skill ON standings (guild_id, month, -pr, rating, user_id, played_at, pr);

-- Players whom a moderator keeps off the leaderboard.
CREATE TABLE exclusions (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- Tournaments won. A month's titles are read from its standings.
CREATE TABLE titles (
    tournament_id INTEGER PRIMARY KEY,
    guild_id      INTEGER NOT NULL,
    user_id       INTEGER NOT NULL,
    name          TEXT NOT NULL,  -- of the tournament
    won_at        REAL NOT NULL
);
CREATE INDEX titles_by_player ON titles (user_id, guild_id, won_at);
