"""Tours of the bot in the pseudo-language. This folder's `club` fails on any word that escapes."""

import json
import re

import pytest

from bot.chat.error_replies import explain
from bot.chat.messages.coach.reason_sentences import first_reason, second_reason
from bot.club.corrections import CorrectionRefusal
from bot.coach.reasons import Fact, Reason
from bot.coach.refused import CoachRefusal
from bot.formats import FormatError, xgid
from bot.matches.refused import MatchRefusal, RefusedError
from bot.model import DAY, HOUR, MINUTE
from bot.rules import RuleError, Situation
from bot.tournaments.refused import TournamentRefusal
from tests.cogs.test_learning import TAPS
from tests.formats import test_errors as format_errors
from tests.language.pseudo import escaped, pseudo, readable
from tests.practice import blunder
from tests.rules import test_errors as rule_errors
from tests.rules.causes import facts_given
from tests.simulated import controls, labels, pick

with_engine = pytest.mark.club(engine=True)

LAST_ROLL = {1: 1, 3: 1}, {6: 3}
MATCH_FILE = """ 3 point match

 Game 1
 Ξένη : 0                       Ξένος : 0
  1) 31: 6/2                     61: 13/7 8/7
  2) 42: 8/4 6/5                 31: 8/5 6/5
  3)  Doubles => 2               Takes
  4) 43: 13/10 13/9              52:
""".encode()


def said(answer):
    """The words of a message or an interaction's answer, back in English."""
    return readable(getattr(answer, "response", answer).content)


async def tap(player, message, english):
    """Click the button whose label starts with these words."""
    fitting = [each for each in labels(message) if readable(each).startswith(english)]
    assert fitting, said(message)
    return await player.click(message, label=fitting[0])


async def explore(player, answer, most=8, seen=None):
    """Use each control on an answer once, and each on the private pages that those lead to."""
    message, seen = getattr(answer, "response", answer), set() if seen is None else seen
    while len(seen) < most:
        unused = (each for each in controls(message) if _kind(each) not in seen)
        if not (control := next(filter(_usable, unused), None)):
            return
        seen.add(_kind(control))
        if options := control.get("options"):
            chosen = [options[0]["value"]]
            result = await player.select(message, chosen, custom_id=control["custom_id"])
        else:
            result = await player.click(message, custom_id=control["custom_id"])
        if result.ephemeral and result.response.id != message.id:
            await explore(player, result, most, seen)


def _usable(control):
    return not control.get("disabled") and ("label" in control or "options" in control)


def _kind(control):
    return json.loads(control.get("custom_id", "[0]"))[0], re.sub(
        r"\d", "", control.get("label", "")
    )


def test_english_is_told_from_names_notation_and_commands(lang):
    allowed = [pseudo("Use `/move` now"), "Λευκή: bar/22 6/off", lang.duration(DAY + HOUR)]
    assert escaped(allowed) == {}
    assert set(escaped([pseudo("Roll") + " or `drop`", "off the bar", "2 h"])) == {
        *("or", "drop", "off", "the", "bar", "h")
    }


def test_every_refusal_and_every_error_in_a_play_or_a_file(lang):
    kinds = MatchRefusal, CoachRefusal, CorrectionRefusal, TournamentRefusal
    errors = [RefusedError(cause) for kind in kinds for cause in kind]
    for kind, tests in (RuleError, rule_errors), (FormatError, format_errors):
        errors += [
            kind(cause, **place, **{name: tests.SAMPLES.get(name, 2) for name in names})
            for cause in tests.CAUSES
            for names in facts_given(cause)
            for place in format_errors.PLACES.get(type(cause), [{}])
        ]
    assert escaped(explain(lang, error) for error in errors) == {}


def test_every_reason_for_a_play(lang):
    for reason in (Reason(fact, 2, other) for fact in Fact for other in (0, 1)):
        assert escaped([first_reason(lang, reason, "8/5", "Λ"), second_reason(lang, reason)]) == {}


async def test_a_match_with_the_cube_and_its_record(club):
    white, black, here = club.white, club.black, club.channel
    await white.slash(here, "roll")
    await white.slash(here, "challenge", opponent=white)
    await white.slash(here, "challenge", opponent=black, variant="nackgammon", cube=False)
    await tap(club.watcher, club.last(), "Accept")
    await black.slash(here, "decline")
    await white.slash(here, "challenge", rated=False)
    await white.slash(here, "decline")

    await club.start(length=3)
    for play in ("?", "13/1", "7/4 7/6", "8/5", "6/off", "5/8", "bar/22", "30/27", "13/12 13/10"):
        assert (await white.slash(here, "move", play=play)).ephemeral
    await white.autocomplete(here, "move", "play", "8")
    await black.slash(here, "roll")
    for label in ("8→5", "6→5", "Confirm"):
        await tap(white, club.last(), label)
    club.script.append((6, 5))
    await tap(black, club.last(), "Roll")
    await pick(black, club.last(), "24/13")
    await white.slash(here, "double")
    await tap(black, club.last(), "Take")
    for command in ("games", "hint", "double", "claim", "resume"):
        await white.slash(here, command)
    await white.slash(here, "cancel")
    await tap(black, club.last(), "Refuse")
    await tap(black, (await black.slash(here, "resign")).response, "Single")
    await tap(white, club.last(), "Accept")
    await tap(black, (await black.slash(here, "resign")).response, "Concede")
    assert "wins the match" in said(club.last())
    await explore(white, club.last())
    await explore(black, await black.slash(here, "history"), most=1)


async def test_forced_and_blocked_rolls_a_gammon_and_the_crawford_game(club):
    white, here = club.white, club.channel
    await club.start(length=3, rated=False)
    await club.arrange(({6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2, 13: 1}, {25: 1, 6: 14}), turn=1)
    await club.black.slash(here, "roll")
    await club.arrange(({1: 1}, {6: 15}))
    await white.slash(here, "roll")
    assert (await club.live()).match.situation.crawford
    await club.black.slash(here, "cancel")
    await tap(white, club.last(), "Accept")
    assert "no result" in said(club.last())


async def test_reminders_lateness_an_outage_and_an_abort(club):
    await club.start(time=5 * MINUTE)
    await club.arrange(turn=1)
    await club.env.advance_time(4 * MINUTE)
    assert "still your turn" in said(club.last())
    await club.restart(down_for=DAY)
    await club.env.advance_time(DAY + MINUTE)
    await club.black.slash(club.channel, "games", everyone=True)
    await tap(club.white, club.last(), "Claim")
    assert "ran out of time" in said(club.last())

    await club.start(thread=True)
    assert "no result" in said(await club.watcher.slash(club.channel.threads[0], "abort"))


async def test_the_leaderboard_its_moderators_and_erasure(club):
    white, moderator, here = club.white, club.watcher, club.channel
    await white.slash(here, "leaderboard")
    await club.win(white, club.black)
    await club.win(club.black, white)
    await explore(white, await white.slash(here, "leaderboard"), most=4)
    match, _ = await moderator.autocomplete(here, "correct void", "match", "", player=white)
    for verb in ("void", "void", "restore"):
        await moderator.slash(
            here, f"correct {verb}", player=white, match=match["value"], reason="?"
        )
    for sort, period in ("wins", "this month"), ("points", "all time"), ("rating", "last month"):
        await white.slash(here, "leaderboard", sort=sort, period=period)
    for verb in ("exclude", "include"):
        await moderator.slash(here, f"correct {verb}", player=white, reason="?")
        await white.slash(here, "stats")
    await explore(white, await white.slash(here, "forget-me"))
    history = await club.black.slash(here, "history")
    assert "Former player" in said(history)
    await explore(club.black, history, most=1)


async def test_help_lessons_and_settings(club):
    player, here = club.watcher, club.channel
    for command in ("help", "rules"):
        page = (await player.slash(here, command)).response
        for _ in range(2):
            await tap(player, page, "Next")
    page = (await player.slash(here, "learn")).response
    for label in ("Start", *TAPS[0], "Next", "24→21", "21→20", "Confirm", "Try again"):
        await tap(player, page, label)
    for taps in TAPS[1:]:
        for label in (*taps, "Next"):
            await tap(player, page, label)
    assert "You know enough" in said(page)
    await explore(player, await player.slash(here, "settings"), most=20)


@with_engine
async def test_the_computer_its_tutor_and_hints(club):
    player, here = club.white, club.channel
    club.script.extend([(3, 1), (6, 5)])
    await player.slash(here, "challenge", level=1)
    for label in ("Start", "Tutor", "Hint"):
        await tap(player, club.last(), label)
    stopped = await player.slash(here, "move", play="24/23 6/3")
    await tap(player, stopped.response, "Play it anyway")
    for situation in ({}, {"turn": 1, "doubled": True}):
        await club.arrange(({5: 1, 2: 1}, {1: 1}), **situation)
        assert "of games" in said(await player.slash(here, "hint"))
    await player.slash(here, "drop")
    await player.slash(here, "position", id="?")
    await explore(player, await player.slash(here, "position", id=xgid(Situation(dice=(6, 5)))))


@with_engine
async def test_reports_drills_and_the_puzzle(club):
    player, here = club.white, club.channel
    await player.slash(here, "drill")
    await blunder(club)
    await explore(player, await tap(player, club.last(), "Report"), most=3)
    await pick(player, drill := (await player.slash(here, "drill")).response, "13/9")
    assert "Not this time" in said(drill)
    await explore(player, await player.slash(here, "puzzle"), most=3)


@with_engine
async def test_uploads(club):
    player, here = club.white, club.channel
    await player.slash(here, "analyse")
    for bad in (
        b"?",
        MATCH_FILE.replace(b"31: 6/2", b"71: 6/2"),
        MATCH_FILE.replace(b"3 p", b"27 p"),
    ):
        assert not labels((await player.slash(here, "analyse", file=("1.mat", bad))).response)
    report = (await player.slash(here, "analyse", file=("1.mat", MATCH_FILE))).response
    await tap(player, report, "I was")
    await explore(player, report, most=4)
    await player.slash(here, "analyse")
    await explore(player, await player.slash(here, "stats"))


@pytest.mark.parametrize("format", ["knockout", "swiss", "round-robin"])
async def test_a_tournament(club, format):
    organiser, here = club.watcher, club.channel
    first, second, third, fourth = players = [club.join(name) for name in "ΓΔΛΣ"]

    async def command(verb, member=organiser, **options):
        return await member.slash(here, f"tournament {verb}", **options)

    await command("show")
    await command("create", name="Κύπελλο", format=format, round_time=DAY, length=1)
    overview = club.last()
    await tap(organiser, overview, "Start")
    for player in (*players, first):
        await tap(player, overview, "Join")
    await tap(first, overview, "Start")
    await tap(organiser, overview, "Start")
    await organiser.autocomplete(here, "tournament show", "name", "")

    thread = next(each for each in here.threads if first.name in each.name)
    invitation, rival = club.last(thread), third if third.name in thread.name else fourth
    for player in (second, first, rival):
        await tap(player, invitation, "Ready")
    await tap(first, (await command("show")).response, "My match")
    await command("extend", by=HOUR)
    await club.arrange(
        LAST_ROLL, thread, dice=(6, 5), turn=(await club.live(thread)).seat_of(first.id)
    )
    await first.slash(thread, "move", play="3/off 1/off")
    await command("award", member=first, winner=second)
    if format == "knockout":
        for verb in ("award", "take-back", "award"):
            await explore(organiser, await command(verb, winner=second))
        await tap(first, club.last(here.threads[-1]), "Ready")
        await club.env.advance_time(2 * DAY)
        assert "is the champion" in said(club.last())
        await first.slash(here, "stats")
    else:
        await explore(organiser, await command("remove", player=second))
        await explore(rival, await command("withdraw", member=rival))
        await explore(organiser, await command("call-off"))
        assert "called off" in said(club.last())
