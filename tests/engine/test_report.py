import msgspec
import pytest

from bot.engine import Mistake, PlayerReport, Report, Verdict, build_report
from bot.formats import Entry, GameRecord, MatchRecord, record_log
from bot.rules import START, Situation, parse_play
from bot.rules.actions import Double, Drop, Forfeit, Move, Opening, Take
from tests.samples import random_log

MADE, BEST = (parse_play(text, START, (3, 1)).steps for text in ("24/20", "8/5 6/5"))


def move(seat, flaw=None):
    return Entry(Situation(turn=seat, dice=(3, 1)), Move(seat, MADE), flaw)


def report_of(*judged, length=3):
    entries, verdicts = zip(*judged, strict=True)
    game = GameRecord(1, (0, 0), list(entries))
    return build_report(MatchRecord(("a", "b"), length, [game]), verdicts)


def test_pr_is_500_times_the_mean_loss_of_the_decisions():
    report = report_of(
        (move(0), Verdict(0.5, 0.25, play_loss=0.0)),
        (move(1), Verdict(0.5, -0.5)),
        (move(0), Verdict(0.5, 0.5, play_loss=0.02, cube_loss=0.08, best=BEST)),
        (move(1), Verdict(0.5)),
        (move(0), Verdict(0.5, play_loss=0.004, best=BEST)),
    )
    assert report.players == (
        PlayerReport(13.0, "Intermediate", 0.75, decisions=4, errors=1, blunders=1),
        PlayerReport(None, "Ungraded", -0.5, decisions=0, errors=0, blunders=0),
    )
    assert msgspec.json.decode(msgspec.json.encode(report), type=Report) == report


@pytest.mark.parametrize(
    ("loss", "grade"), [(0, "World class"), (0.01, "Expert"), (0.04, "Casual"), (2, "Beginner")]
)
def test_grades(loss, grade):
    assert report_of((move(0), Verdict(0.5, play_loss=loss, best=BEST))).players[0].grade == grade


def test_mistakes_say_who_where_and_what_was_best():
    doubled = Situation(turn=1, doubled=True)
    report = report_of(
        (move(1), Verdict(0.5, play_loss=0.1, cube_loss=0.3, best=BEST)),
        (move(0, "illegal"), Verdict(0.5)),
        (Entry(Situation(turn=1), Double(1)), Verdict(0.5, cube_loss=0.2)),
        (Entry(doubled, Drop(0)), Verdict(0.5, cube_loss=0.4)),
    )
    assert report.mistakes == [
        Mistake(0, 1, 3, doubled, 0.4, "Drop", "Take"),
        Mistake(1, 1, 1, Situation(turn=1), 0.3, "No double", "Double"),
        Mistake(1, 1, 2, Situation(turn=1), 0.2, "Double", "No double"),
        Mistake(1, 1, 1, move(1).situation, 0.1, "24/20", "8/5 6/5", MADE, BEST),
    ]
    assert report.illegal == [(1, 2)]


def test_many_bad_plays_hide_neither_a_cube_error_nor_the_other_player():
    report = report_of(
        *[(move(0), Verdict(0.5, play_loss=n / 10, best=BEST)) for n in range(1, 10)],
        (move(1), Verdict(0.5, play_loss=0.03, best=BEST)),
        (Entry(Situation(turn=1, doubled=True), Take(0)), Verdict(0.5, cube_loss=0.05)),
    )
    assert [mistake.loss for mistake in report.mistakes] == [0.9, 0.8, 0.7, 0.6, 0.5, 0.05, 0.03]


@pytest.mark.parametrize(("length", "seed"), [(0, 1), (1, 2), (7, 3), (7, 4)])
def test_the_chart_runs_from_even_to_the_result(length, seed):
    record = record_log(("a", "b"), length, random_log(length, seed))
    verdicts = [Verdict(game.number / 100) for game in record.games for _ in game.entries]
    report = build_report(record, verdicts)
    assert report.chances == [0.5, *(v.chance for v in verdicts), 1 - record.games[-1].winner]
    firsts = [report.chances[start + 1] for start in report.game_starts]
    assert firsts == [game.number / 100 for game in record.games]


def test_an_unfinished_match_has_no_result_on_its_chart():
    assert report_of((move(0), Verdict(0.6))).chances == [0.5, 0.6]


def test_a_match_conceded_before_any_play():
    record = record_log(("a", "b"), 5, [Opening(((3, 1),)), Forfeit(0, "conceded")])
    report = build_report(record, [])
    assert (report.chances, report.game_starts, report.mistakes) == ([0.5, 0], [0], [])


def test_every_entry_needs_its_verdict():
    with pytest.raises(ValueError, match="shorter"):
        build_report(MatchRecord(("a", "b"), 1, [GameRecord(1, (0, 0), [move(0)])]), [])
