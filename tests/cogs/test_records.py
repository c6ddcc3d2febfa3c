import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import discord
import pytest
from PIL import Image

from bot.formats import read_match
from bot.store import match_rows, standing_rows
from bot.store.standing_rows import Standing
from tests.simulated import options, refusal

DICE_PAGE = Path(__file__).parents[2] / "docs" / "dice.md"


async def test_the_leaderboard_pages_sorts_and_always_shows_the_callers_rank(club):
    await club.win(club.white, club.black)
    for n in range(22):
        standing = Standing(club.guild.id, n + 1, f"P{n}", 1600 + n, 1, 30 - n, 0, n % 5)
        await club.database.write(standing_rows.save, standing)
    shown = (await club.black.slash(club.channel, "leaderboard")).response
    assert "(1/3)" in shown.content
    assert "🥇 **P21**" in shown.content
    assert "`24` **Black** (you) · **1490** · 0W 1L" in shown.content
    await club.black.click(shown, label="Next")
    assert "`11` **P11**" in shown.content
    await club.black.click(shown, label="Wins")
    assert "🥇 **P0**" in shown.content
    copy = refusal(await club.white.click(shown, label="Points"))
    assert "🥇 **P19**" in copy
    assert "**White** (you)" in copy


async def test_stats(club):
    for winner, loser in ("wb", "wb", "xw", "wb"):
        players = {"w": club.white, "b": club.black, "x": club.watcher}
        await club.win(players[winner], players[loser])
    await club.start()
    await club.arrange(({1: 1}, {6: 15}), dice=(2, 1))
    await club.white.slash(club.channel, "move", play="1/off")
    await club.win(club.black, club.white, rated=False)
    shown = (await club.black.slash(club.channel, "stats", player=club.white)).response
    assert shown.content.splitlines()[2:] == [
        "Rated: 4 won, 1 lost · 5 points",
        "Gammons and backgammons: 1 won, 0 lost",
        "Streak: 2 wins · best 2 wins",
        "Unrated: 0 won, 1 lost",
        "Against Black: 4 won, 1 lost",
    ]
    assert Image.open(BytesIO(await shown.attachments[0].read())).format == "PNG"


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
    assert "Won vs **White**, 2-0 in a match to 2" in refusal(listed)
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
        "stats": "has not finished",
        "history": "no finished match",
        "games": "no match",
        "resume": "no such match",
    }.items():
        assert nothing in (await white.slash(channel, command)).response.content
    assert "has not finished" in (await club.white.user.slash("stats")).response.content
    assert await club.database.read(match_rows.open_for, club.white.id)
