import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import discord
import pytest
from PIL import Image

from bot.formats import read_match
from bot.store import match_rows
from tests.simulated import options, refusal

DICE_PAGE = Path(__file__).parents[2] / "docs" / "dice.md"


@pytest.mark.club(real_dice=True)
async def test_every_roll_checks_out_by_button_and_by_the_script_in_the_docs(club, tmp_path):
    await club.start()
    seal = re.search(r"[0-9a-f]{64}", club.channel.history()[0].content)[0]
    secret = (await club.live()).secret
    await club.play_out(seed=3)
    *during, end = club.channel.history()
    assert secret in end.content
    assert not any(secret in message.content for message in during)

    answer = await club.watcher.click(end, label="Verify dice")
    assert "✅" in refusal(answer)
    listing = (await answer.response.attachments[0].read()).decode()
    script = re.search(r"```python\n(.*?)```", DICE_PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert len(script.splitlines()) <= 10

    def check(text):
        (tmp_path / "dice.txt").write_text(text)
        return subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)

    assert seal in check(listing).stdout.decode()
    assert check(listing).returncode == 0
    assert check(listing[:-2] + str(int(listing[-2]) % 6 + 1)).returncode != 0


async def test_verify_catches_loaded_dice(club):
    await club.start((6, 6), (6, 6), (6, 6), (6, 6), (6, 6), (6, 5))
    await club.white.slash(club.channel, "cancel")
    await club.black.slash(club.channel, "accept")
    assert "❌" in refusal(await club.white.click(club.last(), label="Verify dice"))


async def test_history_gives_a_match_file_and_a_replay_of_each_game(club):
    await club.start(length=2)
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.black.slash(club.channel, "double")
    await club.white.slash(club.channel, "drop")
    await club.white.slash(club.channel, "resign", offer="single")
    await club.black.slash(club.channel, "accept")
    listed = await club.black.slash(club.channel, "history")
    assert "Won vs **White**\n-# 2-0 in a match to 2" in refusal(listed)
    opened = (
        await club.black.select(listed.response, [*options(listed.response).values()])
    ).response

    (file,) = (await club.black.click(opened, label="Download")).response.attachments
    record = read_match(await file.read())
    assert [(game.winner, game.points) for game in record.games] == [(1, 1), (1, 1)]
    games = (await club.black.click(opened, label="Replay")).response
    for value in options(games).values():
        (replay,) = (await club.black.select(games, [value])).response.attachments
        assert Image.open(BytesIO(await replay.read())).format == "GIF"


async def test_history_says_whose_it_is_marks_unrated_games_and_keeps_their_side(club):
    await club.win(club.white, club.black)
    await club.win(club.white, club.black, rated=False)
    listed = (await club.white.slash(club.channel, "history", player=club.black)).response
    heading, _, unrated, _, rated = listed.content.splitlines()
    assert "Black’s" in heading
    assert "0-1 in one game · unrated" in unrated
    assert "0-1 in one game · rating -10.0" in rated
    opened = await club.white.select(listed, list(options(listed).values())[:1])
    assert refusal(opened).startswith("**Black** vs **White** · 0-1")


async def test_history_pages(club):
    for _ in range(11):
        await club.win(club.white, club.black, rated=False)
    listed = (await club.white.slash(club.channel, "history")).response
    assert len(options(listed)) == 10
    await club.white.click(listed, label="Next")
    assert list(options(listed).values()) == [str((await club.played())[0].id)]


async def test_a_private_channels_games_are_listed_only_to_those_who_can_see_it(club):
    hidden = {club.watcher: discord.PermissionOverwrite(view_channel=False)}
    private = club.guild.create_text_channel("private", overwrites=hidden)
    await club.white.slash(private, "challenge")
    await club.black.slash(private, "accept")
    await club.white.slash(private, "cancel")
    await club.black.slash(private, "accept")
    insider = club.join("Insider")
    assert "no finished" in refusal(
        await club.watcher.slash(club.channel, "history", player=club.white)
    )
    assert "**Black**" in refusal(await insider.slash(club.channel, "history", player=club.white))


async def test_one_servers_games_are_never_visible_from_another(club):
    await club.win(club.white, club.black)
    await club.start()
    elsewhere = club.env.create_guild("Elsewhere")
    channel, white = elsewhere.create_text_channel("general"), elsewhere.add_member(club.white.user)
    await club.env.settle()
    for command, nothing in {
        "leaderboard": "Nobody has",
        "stats": "no wins or losses",
        "history": "no finished match",
        "games": "no match",
        "resume": "no such match",
    }.items():
        assert nothing in (await white.slash(channel, command)).response.content
    assert "no wins or losses" in (await club.white.user.slash("stats")).response.content
    assert await club.database.read(match_rows.open_for, club.white.id)
