-- An exclusion, and a removal from a tournament, outlast an erasure. So they know their player by
-- `fingerprint`, which is the function in bot/model/player.py.
ALTER TABLE exclusions RENAME TO old_exclusions;
CREATE TABLE exclusions (
    guild_id    INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    user_id     INTEGER,  -- for rankings; NULL from an erasure until the player's next result
    PRIMARY KEY (guild_id, fingerprint)
) WITHOUT ROWID;
INSERT INTO exclusions SELECT guild_id, fingerprint(guild_id, user_id), user_id FROM old_exclusions;
DROP TABLE old_exclusions;

UPDATE tournaments SET snapshot = json_set(snapshot, '$.barred', json((
    SELECT json_group_array(fingerprint(tournaments.id, value))
    FROM json_each(snapshot, '$.barred') WHERE open)));

-- An abort that is still to be announced has its moderator's name without their ID, so no erasure
-- could find it. It will be announced without the name.
UPDATE outboxes SET events = json_remove(events, '$[#-1].moderation')
WHERE instr(events, '"moderation"');
