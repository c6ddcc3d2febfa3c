from bot.coach import puzzles, solving
from bot.coach.guard import is_exempt
from bot.coach.marking import Solution, has_choice
from bot.engine import Chances, Hint, RankedPlay, Verdict
from bot.rules import START, Situation, Step, find_play, legal_plays
from bot.rules.actions import Move

EVEN = Chances(0.5, 0, 0, 0, 0)
OPENING = Situation(dice=(3, 1))


def ranking(*equities):
    plays = legal_plays(START, OPENING.dice)
    ranked = (RankedPlay(p.steps, equity, EVEN) for p, equity in zip(plays, equities, strict=False))
    return Solution(OPENING, Hint(tuple(ranked)))


def test_a_play_is_marked_by_where_it_ends_and_is_right_short_of_an_error():
    by_23, by_21 = (Step(24, 23), Step(23, 20)), (Step(24, 21), Step(21, 20))
    assert Solution(OPENING, Hint((RankedPlay(by_21, 0, EVEN),))).mark(Move(0, by_23)).is_right
    assert [each.is_right for each in ranking(0.1, 0.081, 0.08).options] == [True, True, False]


async def test_the_engine_is_asked_only_when_an_unranked_play_could_be_right():
    asked = []

    class Engine:
        async def judge(self, entry, user):
            return Verdict(0.5, play_loss=0.01)

    async def acknowledge():
        asked.append(True)

    last = Move(0, legal_plays(START, OPENING.dice)[-1].steps)
    assert not (await solving.mark(Engine(), ranking(0, -0.05), last, 1, acknowledge)).is_right
    assert not asked
    assert (await solving.mark(Engine(), ranking(0, -0.005), last, 1, acknowledge)).is_right
    assert asked


def test_the_shipped_puzzles_all_differ_can_be_guarded_and_have_one_clear_legal_answer():
    every = [puzzles.shipped(number) for number in range(len(puzzles.SHIPPED))]
    assert len({solution.situation.position for solution in every}) == len(every) == 1000
    for solution in every:
        now = solution.situation
        assert not is_exempt(now)
        assert has_choice(now)
        assert solution.is_clear
        assert all(find_play(now.position, now.dice, play.steps) for play in solution.hint.plays)
