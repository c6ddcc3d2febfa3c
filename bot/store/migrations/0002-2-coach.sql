-- Every finished match is analysed, so those of format 1 will be too: it kept few of their errors.
ALTER TABLE matches ADD analysed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX matches_to_analyse ON matches (json_extract(terms, '$.rated'), id)
WHERE NOT open AND NOT analysed;

-- Verdicts on errors now come with the chances that explain them, so these are judged again.
DELETE FROM verdicts
WHERE json_extract(verdict, '$.play_loss') >= 0.02 OR json_extract(verdict, '$.cube_loss') >= 0.02;

-- Decisions made with a hint or the tutor, kept until the match's report is made.
CREATE TABLE helped (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    step     INTEGER NOT NULL,  -- the length of the log when the help was given
    cube     INTEGER NOT NULL,  -- whether it was with the cube, or with a roll
    PRIMARY KEY (match_id, step)
) WITHOUT ROWID;

CREATE TEMP TABLE old_reports AS
SELECT match_id AS id, match_id, guild_id, NULL AS user_id, NULL AS names, report,
    (SELECT max(ended_at) FROM seats WHERE seats.match_id = reports.match_id) AS played_at
FROM reports JOIN matches ON matches.id = match_id
UNION ALL  -- uploads and matches were both numbered from 1
SELECT -id, NULL, guild_id, user_id, json_extract(report, '$.names'),
    json_extract(report, '$.report'), uploaded_at
FROM uploads;
DROP TABLE reports;
DROP TABLE uploads;

-- A match that has been analysed: one played here, or a file that a player uploaded.
CREATE TABLE reports (
    id        INTEGER PRIMARY KEY,  -- the match's, or that of the interaction that sent the file
    match_id  INTEGER UNIQUE REFERENCES matches ON DELETE CASCADE,
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER,        -- who uploaded it
    names     TEXT,           -- in an upload; a match played here has its seats
    played_at REAL NOT NULL,  -- or was uploaded
    digest    TEXT,           -- of its plays, so that one match never counts twice
    summary   TEXT            -- NULL while an upload is being analysed
);
CREATE INDEX reports_by_server ON reports (guild_id, played_at);
CREATE INDEX uploads_by_player ON reports (user_id, played_at) WHERE user_id IS NOT NULL;

-- Every error of both seats. Only `performances` ties one to a person.
CREATE TABLE mistakes (
    id        INTEGER PRIMARY KEY,  -- random, so that no restore can bring one back into use
    report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    kind      TEXT,                 -- of position; NULL from format 1
    loss      REAL NOT NULL,
    mistake   TEXT NOT NULL
);
CREATE INDEX mistakes_by_report ON mistakes (report_id, seat, loss, kind);

-- How one person played in a match: decisions made without help, and the equity that they lost.
CREATE TABLE performances (
    report_id       INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    seat            INTEGER NOT NULL,
    match_id        INTEGER,
    guild_id        INTEGER NOT NULL,
    user_id         INTEGER NOT NULL,
    played_at       REAL NOT NULL,
    rated           INTEGER NOT NULL,
    plays           INTEGER NOT NULL,
    play_loss       REAL NOT NULL,
    cubes           INTEGER NOT NULL,
    cube_loss       REAL NOT NULL,
    skill_decisions INTEGER NOT NULL,  -- of both kinds, in games long enough to say something
    skill_loss      REAL NOT NULL,
    PRIMARY KEY (report_id, seat)
) WITHOUT ROWID;
CREATE INDEX performances_by_player ON performances (user_id, guild_id, played_at);

-- Format 1 stored grades and choices as English. They become figures and actions.
INSERT INTO reports (id, match_id, guild_id, user_id, names, played_at, summary)
SELECT id, match_id, guild_id, user_id, names, coalesce(played_at, 0),
    json_set(json_remove(report, '$.mistakes'), '$.players', json((
        SELECT json_group_array(json_set(
            json_remove(value, '$.pr', '$.grade', '$.decisions'),
            '$.overall', json_array(
                json_extract(value, '$.decisions'),
                json_extract(value, '$.decisions') * coalesce(json_extract(value, '$.pr'), 0) / 500.0)))
        FROM json_each(report, '$.players'))))
FROM old_reports;

WITH old AS (
    SELECT old_reports.id, value, json_extract(value, '$.seat') AS seat,
        json_extract(value, '$.made') AS made, json_extract(value, '$.best') AS best,
        json_array_length(value, '$.made_steps') AS is_play
    FROM old_reports, json_each(report, '$.mistakes'))
INSERT INTO mistakes (report_id, seat, loss, mistake)
SELECT id, seat, json_extract(value, '$.loss'), json_set(
    json_remove(value, '$.seat', '$.made_steps', '$.best_steps'),
    '$.made', json(CASE
        WHEN is_play THEN json_object(
            'action', 'move', 'seat', seat, 'steps', json_extract(value, '$.made_steps'))
        WHEN made != 'No double' THEN json_object('action', lower(made), 'seat', seat) END),
    '$.best', json(CASE
        WHEN is_play THEN json_object(
            'action', 'move', 'seat', seat, 'steps', json_extract(value, '$.best_steps'))
        WHEN best != 'No double' THEN json_object('action', lower(best), 'seat', seat) END))
FROM old;
DROP TABLE old_reports;
