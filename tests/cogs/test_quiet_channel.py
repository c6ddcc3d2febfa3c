"""Old turns shrink to a line, but never before both players have had the chance to see them."""

from bot.store import settings_rows
from tests import words
from tests.simulated import controls


def boards(club):
    return [message for message in club.channel.history() if message.attachments]


async def test_a_match_leaves_only_each_games_last_picture_and_one_line_a_turn(club):
    await club.start(length=2, cube=False)
    await club.play_out(seed=4)
    (live,) = await club.played()
    ends = [message for message in club.channel.history() if words.game_won(message)]
    assert len(ends) == live.match.game
    assert all(message.attachments for message in ends)
    # The turns after a player's last choice were played for them, so those boards stay too.
    history, kept = club.channel.history(), [m for m in boards(club) if m not in ends[:-1]]
    assert kept == history[-len(kept) :]
    assert len(kept) < len(history) / 4
    assert [message for message in club.channel.history() if controls(message)] == [club.last()]
    assert not any("\n" in m.content for m in club.channel.history()[1:] if not m.attachments)


async def test_a_board_stays_until_the_player_who_was_away_has_acted(club):
    await club.start(cube=False)
    await club.arrange(({13: 5, 6: 10}, {25: 1, 5: 2, 1: 12}), dice=(2, 1))
    club.script.extend([(6, 5), (2, 1), (4, 3)])  # Black's only play, then a choice for each
    await club.white.slash(club.channel, "move", play="13/10")
    unseen = boards(club)[-2:]
    assert [words.turns(message)[0][0] for message in unseen] == ["White", "Black"]
    await club.white.slash(club.channel, "move", play="13/11 13/12")
    assert all(club.message(message).attachments for message in unseen)
    assert not any(controls(club.message(message)) for message in unseen)
    play, *_ = await club.black.autocomplete(club.channel, "move", "play", "")
    await club.black.slash(club.channel, "move", play=play["value"])
    assert not any(club.message(message).attachments for message in unseen)


async def test_a_repost_takes_the_place_of_the_picture_that_it_repeats(club):
    await club.start()
    for _ in range(3):
        await club.white.slash(club.channel, "board")
    assert boards(club) == [club.last()]


async def test_a_server_can_keep_every_board(club):
    await club.database.write(settings_rows.change_server, club.guild.id, keep_boards=True)
    await club.start()
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.black.slash(club.channel, "double")
    assert [bool(controls(message)) for message in boards(club)] == [False, False, True]


async def test_an_edit_that_fails_or_must_wait_is_made_later_even_after_a_restart(club):
    await club.start()
    first = club.last()
    club.env.inject_error("PATCH", "/channels/*", status=503, times=1)
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    assert controls(club.message(first))
    await club.restart(down_for=61)
    assert not controls(club.message(first))
    assert not club.message(first).attachments


async def test_edits_keep_to_their_rate_and_none_is_dropped(club):
    await club.restart(posts_a_second=2)
    await club.start()
    began = club.env.now()
    for _ in range(7):
        await club.white.slash(club.channel, "board")
    await club.env.advance_time(0)
    assert boards(club) == [club.last()]
    assert (club.env.now() - began).total_seconds() >= 3
