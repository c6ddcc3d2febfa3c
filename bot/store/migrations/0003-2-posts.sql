-- Every message that is still to be sent, or may have to be edited. bot/model/post.py has the kinds.
CREATE TABLE posts (
    id         INTEGER PRIMARY KEY,
    kind       TEXT NOT NULL,
    subject_id INTEGER NOT NULL,  -- the match, challenge, puzzle or tournament
    facts      TEXT NOT NULL,
    priority   INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    venue      TEXT NOT NULL,
    message_id INTEGER,           -- NULL until it is sent
    due        REAL,              -- a Unix time; NULL while it is up to date
    version    INTEGER NOT NULL,
    failures   INTEGER NOT NULL
);
CREATE INDEX posts_by_subject ON posts (subject_id, kind);
CREATE INDEX posts_by_channel ON posts (channel_id);
CREATE INDEX posts_by_time ON posts (priority, due) WHERE due NOT NULL;

CREATE TRIGGER posts_go_with_their_match AFTER DELETE ON matches BEGIN
    DELETE FROM posts WHERE subject_id = old.id AND kind IN (
        'new_turn', 'old_turn', 'shrunk_turn', 'thread_result', 'thread_gone', 'computer_stuck');
END;

-- The rest of this migration gathers its posts here, in order, and ends by moving them over.
-- Here a `due` of 0 means at once.
CREATE TEMP TABLE gathered (subject_id, facts, priority, venue, message_id, due);

-- A turn's count of failures starts again, so its wait for the next attempt does too.
INSERT INTO gathered
SELECT id, json_object('kind', 'new_turn'), 0, venue, NULL, 0
FROM outboxes JOIN matches ON id = match_id WHERE post_at NOT NULL;
DROP INDEX outboxes_by_time;
ALTER TABLE outboxes DROP attempts;
ALTER TABLE outboxes DROP post_at;

INSERT INTO gathered
SELECT id,
    CASE
        WHEN events = '[]' THEN json_object('kind', 'thread_result')
        WHEN drop_picture THEN json_object('kind', 'shrunk_turn', 'events', json(events))
        ELSE json_object('kind', 'old_turn', 'events', json(events),
            'has_controls', json(iif(controls AND edit_at IS NULL, 'true', 'false')),
            'keeps_picture', json(iif(first_step IS NULL, 'true', 'false')))
    END,
    iif(events = '[]', 1, 2), json_set(venue, '$.channel_id', posted.channel_id),
    message_id, edit_at
FROM posted JOIN matches ON id = match_id ORDER BY message_id;
DROP TABLE posted;

INSERT INTO gathered
SELECT id, json_object('kind', 'challenge'), 1, json_extract(snapshot, '$.venue'),
    json_extract(snapshot, '$.message_id'), json_extract(snapshot, '$.post_at')
FROM challenges WHERE status = 'open' OR json_extract(snapshot, '$.message_id');
UPDATE challenges SET
    due = json_extract(snapshot, '$.made_at') + 86400,
    snapshot = json_remove(snapshot, '$.message_id', '$.post_at');

INSERT INTO gathered
SELECT id, json_object('kind', 'puzzle'), 2,
    json_object('guild_id', guild_id, 'channel_id', channel_id), message_id, edit_at
FROM puzzle_posts JOIN puzzles ON id = puzzle_id;
DROP TABLE puzzle_posts;
