-- `deadline` and `matches.due` are readings of `clock`. Every other time is a Unix time.

ALTER TABLE clock ADD saved_at REAL;
ALTER TABLE clock ADD restored INTEGER NOT NULL DEFAULT 0;  -- from a backup; nobody is told yet
-- The newest interaction's ID holds the last time that the bot is known to have run.
UPDATE clock SET saved_at =
    (SELECT (max(json_extract(tally, '$.seed')) >> 22) / 1000.0 + 1420070400 FROM matches);

-- A result says how its game ended, which the last action of a finished game shows.
CREATE TEMP VIEW endings AS
SELECT match_id, step, CASE json_extract(action, '$.action')
    WHEN 'drop' THEN 'dropped'
    WHEN 'accept' THEN 'resigned'
    WHEN 'forfeit' THEN
        CASE json_extract(action, '$.cause') WHEN 'time' THEN 'out_of_time' ELSE 'conceded' END
    ELSE 'borne_off' END AS ending
FROM log;
UPDATE matches SET snapshot = json_set(snapshot, '$.result.ending',
    (SELECT ending FROM endings WHERE match_id = id AND endings.step = matches.step))
WHERE json_type(snapshot, '$.result') = 'object';

-- What each match has shown, and still owes.
CREATE TABLE outboxes (
    match_id     INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    events       TEXT NOT NULL,
    shown_step   INTEGER NOT NULL,
    message_id   INTEGER,
    acted        TEXT NOT NULL,
    repost       TEXT,
    channel_lost INTEGER NOT NULL,
    attempts     INTEGER NOT NULL,
    post_at      REAL
);
CREATE INDEX outboxes_by_time ON outboxes (post_at) WHERE post_at IS NOT NULL;
INSERT INTO outboxes
SELECT
    id,
    (SELECT json_group_array(json(
        CASE WHEN json_type(value, '$.match.result') = 'object'
        THEN json_set(value, '$.match.result.ending', (
            SELECT ending FROM endings
            WHERE match_id = matches.id AND endings.step = json_extract(value, '$.step')))
        ELSE value END))
     FROM json_each(story) WHERE open OR shown_step < matches.step),
    shown_step,
    message_id,
    '[0,0]',
    CASE WHEN open AND json_extract(timer, '$.repost') THEN 'resumed' END,
    json_extract(timer, '$.stranded'),
    0,
    CASE WHEN shown_step < step OR (open AND json_extract(timer, '$.repost')) THEN 0 END
FROM matches;
DROP VIEW endings;

-- Messages of open matches that have controls or a picture, and those that wait for their edit.
CREATE TABLE posted (
    message_id   INTEGER PRIMARY KEY,
    match_id     INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    channel_id   INTEGER NOT NULL,
    events       TEXT NOT NULL,
    first_step   INTEGER,           -- NULL if its picture stays for good
    controls     INTEGER NOT NULL,
    drop_picture INTEGER NOT NULL DEFAULT 0,
    edit_at      REAL
);
CREATE INDEX posted_by_match ON posted (match_id, edit_at);
CREATE INDEX posted_by_time ON posted (edit_at) WHERE edit_at IS NOT NULL;
INSERT OR IGNORE INTO posted (message_id, match_id, channel_id, events, controls)
SELECT matches.message_id, id, channel_id, events, 1 FROM matches JOIN outboxes ON match_id = id
WHERE open AND matches.message_id AND matches.shown_step = step;

ALTER TABLE matches ADD time_left REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD stopped_at REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD deadline REAL;
ALTER TABLE matches ADD extra_time REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD stage INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD set_aside INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD awaits_computer INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET
    time_left = coalesce(json_extract(timer, '$.left'), json_extract(terms, '$.pace')),
    stopped_at = strftime('%s', 'now'),
    deadline = json_extract(timer, '$.deadline'),
    stage = json_extract(timer, '$.stage'),
    -- The jobs look at each of these once, and put the true values.
    awaits_computer = json_extract(terms, '$.level') IS NOT NULL,
    due = 0
WHERE open;
UPDATE matches SET due = NULL WHERE NOT open;
ALTER TABLE matches DROP story;
ALTER TABLE matches DROP shown_step;
ALTER TABLE matches DROP message_id;
ALTER TABLE matches DROP timer;
DROP INDEX one_match_a_channel;
CREATE UNIQUE INDEX one_match_a_channel ON matches (channel_id) WHERE open AND NOT set_aside;
CREATE INDEX open_matches_by_server ON matches (guild_id) WHERE open;
CREATE INDEX matches_awaiting_computer ON matches (id) WHERE awaits_computer;

-- Challenges expire by the calendar, however little the bot runs.
DROP INDEX challenges_by_age;
ALTER TABLE challenges RENAME made TO due;
UPDATE challenges SET due = strftime('%s', 'now') - (SELECT seconds FROM clock) + due;
UPDATE challenges SET
    snapshot = json_set(json_remove(snapshot, '$.made'), '$.id', id, '$.made_at', due),
    due = due + 86400;
-- Open ones are edited at once, to give them this format's buttons.
UPDATE challenges SET snapshot = json_set(snapshot, '$.post_at', 0), due = 0 WHERE status = 'open';
CREATE INDEX challenges_by_time ON challenges (due);

-- Format 1 left the ratings of erased players in their seats.
UPDATE seats SET rating = NULL, change = NULL WHERE user_id IS NULL;
