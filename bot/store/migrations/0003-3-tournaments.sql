-- A tournament's message IDs and unsent notices move from its snapshot to `posts`.
CREATE TEMP VIEW old_tournaments AS
SELECT id, open, snapshot, guild_id, channel_id, json_extract(snapshot, '$.venue') AS venue,
    json_extract(snapshot, '$.posting.overview_id') AS overview_id,
    json_extract(snapshot, '$.posting.shown_revision')
        < json_extract(snapshot, '$.posting.revision') AS outdated
FROM tournaments;

-- Where the thread is still to be opened, the occasion is 'paired', since that invitation opens it.
CREATE TEMP VIEW old_appointments AS
SELECT t.id, t.venue, value, json_extract(value, '$.key') AS pairing,
    json_extract(value, '$.header_id') AS header_id,
    json_extract(value, '$.invitation_id') AS invitation_id,
    iif(json_extract(value, '$.venue') IS NULL, 'paired', json_extract(value, '$.invite')) AS invite,
    json_extract(value, '$.match_id') AS match_id,
    json_object('guild_id', guild_id, 'channel_id', json_extract(value, '$.header_id'),
        'parent_id', channel_id) AS thread
FROM old_tournaments AS t, json_each(snapshot, '$.appointments');

CREATE TEMP VIEW old_notices AS
SELECT t.id, value, json_extract(value, '$.topic') AS topic,
    json_extract(value, '$.key') AS pairing, json_extract(value, '$.edits') AS edits,
    coalesce(json_extract(value, '$.venue'), t.venue) AS venue
FROM old_tournaments AS t, json_each(snapshot, '$.posting.notices');

-- An open tournament's overview is edited at once, since it gives the old rule for a round's time.
INSERT INTO gathered
SELECT id, json_object('kind', 'overview'), 1, venue, overview_id, iif(open OR outdated, 0, NULL)
FROM old_tournaments WHERE overview_id OR outdated;

-- A match that has begun no longer has a deadline, so a notice of one is dropped. So is an edit of
-- an invitation that still has its button, which is gathered below.
INSERT INTO gathered
SELECT id,
    CASE topic
        WHEN 'old_overview' THEN json_object('kind', 'overview', 'replaced', json('true'))
        WHEN 'header' THEN json_object('kind', 'header', 'key', json(pairing))
        WHEN 'invitation'
            THEN json_object('kind', 'invitation', 'key', json(pairing), 'occasion', 'paired')
        ELSE json_set(json_remove(value, '$.venue', '$.number', '$.occasion'), '$.kind', 'notice')
    END,
    1, venue, edits, 0
FROM old_notices WHERE topic != 'deadline' AND NOT EXISTS (
    SELECT 1 FROM old_appointments WHERE invitation_id = edits AND match_id IS NULL);

INSERT INTO gathered
SELECT id, json_object('kind', 'header', 'key', json(pairing),
        'occasion', coalesce(invite, 'paired')),
    1, venue, header_id, iif(header_id, NULL, 0)
FROM old_appointments WHERE header_id OR match_id IS NULL;

-- An invitation with a button gives the old rule too. It is edited at once, unless a newer one is
-- about to replace it.
INSERT INTO gathered
SELECT id, json_object('kind', 'invitation', 'key', json(pairing), 'occasion', 'paired'),
    1, thread, invitation_id, iif(invite IS NULL, 0, NULL)
FROM old_appointments WHERE invitation_id AND match_id IS NULL;

INSERT INTO gathered
SELECT id, json_object('kind', 'invitation', 'key', json(pairing), 'occasion', invite),
    1, thread, NULL, 0
FROM old_appointments WHERE invite NOT NULL AND header_id AND match_id IS NULL;

-- -1e12 is `AT_ONCE`. With a later time, these would wait behind whatever happens next.
INSERT INTO posts
SELECT rowid, json_extract(facts, '$.kind'), subject_id, facts, priority,
    json_extract(venue, '$.guild_id'), json_extract(venue, '$.channel_id'), venue,
    message_id, iif(due = 0, -1e12, due), 0, 0
FROM gathered;

-- The round's time becomes the time to tap Ready, and every deadline for that stays as it was.
-- Matches still to begin are lost without a claim. One that has begun keeps the terms that it began
-- on, and nobody gets a reserve, so the upgrade cannot make anyone run out of time.
UPDATE tournaments SET
    due = iif(open, 0, NULL),
    snapshot = json_set(
        json_remove(snapshot, '$.posting', '$.needs_pairing', '$.round_time', '$.terms.pace'),
        '$.ready_time', json_extract(snapshot, '$.round_time'),
        '$.told_stuck', json(iif(json_extract(snapshot, '$.posting.told_stuck'), 'true', 'false')),
        '$.threads', json((
            SELECT json_group_array(header_id) FROM old_appointments
            WHERE header_id AND old_appointments.id = tournaments.id)),
        '$.terms.time', json_object(
            'turn', json_extract(snapshot, '$.terms.pace'), 'needs_claim', json('false')),
        '$.appointments', json((
            SELECT json_group_array(json_set(
                json_remove(
                    value, '$.header_id', '$.venue', '$.invitation_id', '$.invite', '$.posts'),
                '$.thread', json(iif(header_id, thread, NULL)),
                '$.opened_at', (SELECT seconds FROM clock)))
            FROM old_appointments WHERE old_appointments.id = tournaments.id)));

DROP VIEW old_notices;
DROP VIEW old_appointments;
DROP VIEW old_tournaments;
DROP TABLE gathered;
