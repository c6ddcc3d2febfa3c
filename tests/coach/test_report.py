import msgspec
import pytest

from bot.coach.report import Help, Mistake, Outcome, PlayerReport, Report, build_report
from bot.engine import Verdict
from bot.formats import Entry, GameRecord, MatchRecord, record_log
from bot.model.performance import Grade, Losses, Performance
from bot.rules import START, Ending, Situation, parse_play
from bot.rules.actions import Double, Drop, Forfeit, Move, Opening, Take
from tests.samples import random_log

MADE, BEST = (parse_play(text, START, (3, 1)).steps for text in ("24/20", "8/5 6/5"))


def move(seat, flaw=None):
    return Entry(Situation(turn=seat, dice=(3, 1)), Move(seat, MADE), flaw)


def report_of(*judged, length=3, helped=()):
    entries, verdicts = zip(*judged, strict=True)
    game = GameRecord(1, (0, 0), list(entries))
    return build_report(MatchRecord(("a", "b"), length, [game]), verdicts, helped)


def test_pr_is_500_times_the_mean_loss_of_the_decisions():
    report = report_of(
        (move(0), Verdict(0.5, 0.25, play_loss=0.0)),
        (move(1), Verdict(0.5, -0.5)),
        (move(0), Verdict(0.5, 0.5, play_loss=0.02, cube_loss=0.08, best=BEST)),
        (move(1), Verdict(0.5)),
        (move(0), Verdict(0.5, play_loss=0.004, best=BEST)),
    )
    split = Performance(Losses(3, 0.024), Losses(1, 0.08))
    assert report.players[0] == PlayerReport(Losses(4, 0.104), 0.75, 1, 1, split)
    assert [player.overall.pr for player in report.players] == [pytest.approx(13), None]
    assert msgspec.json.decode(msgspec.json.encode(report), type=Report) == report


@pytest.mark.parametrize(
    ("loss", "grade"),
    [(0, Grade.WORLD_CLASS), (0.01, Grade.EXPERT), (0.04, Grade.CASUAL), (2, Grade.BEGINNER)],
)
def test_a_grade_needs_twenty_decisions(loss, grade):
    assert (Losses(20, 20 * loss).grade, Losses(19, 19 * loss).grade) == (grade, None)


def test_a_decision_made_with_help_is_in_no_pr_but_its_mistake_is_kept():
    both = move(0), Verdict(0.5, play_loss=0.1, cube_loss=0.3, best=BEST)
    report = report_of(both, both, helped={Help(0, cube=True), Help(1, cube=False)})
    player = report.players[0]
    assert player.performance == Performance(Losses(1, 0.1), Losses(1, 0.3))
    assert (player.helped, len(report.mistakes)) == (2, 4)


def test_what_was_not_recorded_or_not_judged_gives_no_luck_and_no_chart():
    report = report_of(
        (move(0), Verdict(0.6, 0.1)), (move(0, "unrecorded"), Verdict(0.7, 0.2)), (move(0), None)
    )
    assert (report.chances, report.players[0].luck) == ([0.5, 0.6], 0.1)
    assert (report.unrecorded, report.withheld) == (1, 1)


def test_mistakes_say_who_where_and_what_was_best():
    doubled = Situation(turn=1, doubled=True)
    report = report_of(
        (move(1), Verdict(0.5, play_loss=0.1, cube_loss=0.3, best=BEST)),
        (move(0, "illegal"), Verdict(0.5)),
        (Entry(Situation(turn=1), Double(1)), Verdict(0.5, cube_loss=0.2)),
        (Entry(doubled, Drop(0)), Verdict(0.5, cube_loss=0.4)),
    )
    assert report.mistakes == [
        Mistake(1, 3, doubled, 0.4, Drop(0), Take(0)),
        Mistake(1, 1, Situation(turn=1), 0.3, None, Double(1)),
        Mistake(1, 2, Situation(turn=1), 0.2, Double(1), None),
        Mistake(1, 1, move(1).situation, 0.1, Move(1, MADE), Move(1, BEST)),
    ]
    assert report.illegal == [(1, 2)]


def test_every_mistake_is_kept_worst_first():
    report = report_of(
        *[(move(0), Verdict(0.5, play_loss=n / 10, best=BEST)) for n in range(1, 10)],
        (move(1), Verdict(0.5, play_loss=0.03, best=BEST)),
        (Entry(Situation(turn=1, doubled=True), Take(0)), Verdict(0.5, cube_loss=0.05)),
    )
    assert [mistake.loss for mistake in report.mistakes] == [
        *(n / 10 for n in range(9, 0, -1)),
        0.05,
        0.03,
    ]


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


def test_a_file_that_stops_at_a_level_score_ends_its_chart_level():
    game = GameRecord(4, (4, 3), [move(0), move(1, "unrecorded")], winner=1, points=1)
    report = build_report(MatchRecord(("a", "b"), 5, [game]), [Verdict(0.72), Verdict(0.74)])
    assert (report.chances, report.outcome) == ([0.72, 0.5], Outcome(5, 1, (4, 4), None, None))


def test_a_match_conceded_before_any_play():
    record = record_log(("a", "b"), 5, [Opening(((3, 1),)), Forfeit(0, "conceded")])
    report = build_report(record, [])
    assert (report.chances, report.game_starts, report.mistakes) == ([0.5, 0], [0], [])
    assert report.outcome == Outcome(5, 1, (0, 5), 1, Ending.CONCEDED)


def test_every_entry_needs_its_verdict():
    with pytest.raises(ValueError, match="shorter"):
        build_report(MatchRecord(("a", "b"), 1, [GameRecord(1, (0, 0), [move(0)])]), [])
