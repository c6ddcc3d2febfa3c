import pytest

from bot.formats import read_match
from bot.rules import Ruleset
from bot.store import settings_rows
from tests import words
from tests.simulated import controls, labels, options, pick, refusal


@pytest.mark.parametrize("variant", ["standard", "nackgammon"])
async def test_without_the_cube_nobody_ever_rolls_and_the_record_says_so(club, variant):
    await club.database.write(settings_rows.change_player, club.black.id, auto_roll=False)
    await club.start(cube=False, variant=variant)
    rules = Ruleset(cube=False, variant=variant)
    assert (await club.live()).match.situation.position == rules.start
    assert "without the cube" in refusal(await club.white.slash(club.channel, "double"))
    while await club.live():
        player = await club.to_act()
        assert words.called(club.last())[1], "a roll was asked for"
        play, *_ = await player.autocomplete(club.channel, "move", "play", "")
        await player.slash(club.channel, "move", play=play["value"])
    (file,) = (await club.white.click(club.last(), label="Download")).response.attachments
    record = read_match(await file.read())
    assert record.rules == rules
    assert not any(entry.flaw for entry in record.games[0].entries)


async def test_keep_rolling_lasts_until_it_is_stopped_or_the_game_ends(club):
    async def play(player):
        await pick(player, club.last(), next(iter(options(club.last()))))

    await club.start((3, 1), *[(6, 5), (2, 1)] * 3, length=5)
    await play(club.white)
    await club.black.click(club.last(), label="Keep rolling")
    await play(club.black)
    assert "Roll" in labels(club.last()), "it is one player's choice"
    assert "not on" in refusal(await club.white.click(club.last(), label="Stop rolling for Black"))
    await club.white.click(club.last(), label="Keep rolling")
    await play(club.white)
    assert words.called(club.last()) == (club.black.id, "6-5")

    await club.white.click(club.last(), label="Stop rolling for me")  # on the other's turn
    await play(club.black)
    await club.white.slash(club.channel, "double")
    await club.black.slash(club.channel, "drop")
    assert not any("Stop" in label for label in labels(club.last()))


@pytest.mark.parametrize(("doubled", "label"), [(False, "Double"), (True, "Drop")])
async def test_a_second_tap_on_double_or_drop_lands_on_go_back(club, doubled, label):
    await club.start()
    await club.arrange(doubled=doubled)
    before = labels(club.last())
    await (await club.to_act()).click(club.last(), label=label)
    after = labels(club.last())
    assert after[: before.index(label) + 1] == [before[0], "Go back"]
    assert len("Go back") >= len(label)


async def test_a_roll_with_many_plays_has_several_menus_and_still_its_buttons(club):
    await club.start((3, 1))
    await club.arrange(dice=(2, 2))
    assert sum("options" in control for control in controls(club.last())) == 3
    assert len(options(club.last())) == 75
    await club.white.click(club.last(), label="24→22")
    await pick(club.white, club.last(), "24/22 6/4(3)")
    assert words.plays(club.last()) == ["24/22 6/4(3)"]
