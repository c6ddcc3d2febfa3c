"""A puzzle: its public message, each player's private one, and the results once it has closed."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import GREEN, Control, button
from bot.chat.message import Message
from bot.chat.messages.coach.explanations import choice_name
from bot.chat.messages.coach.verdict_lines import reason, verdict
from bot.chat.messages.practice.exercise_message import Answer, Exercise, ask
from bot.coach.puzzles import Attempt, Puzzle, Results
from bot.formats import xgid
from bot.language import Language
from bot.model import Preferences
from bot.render.names import COLOURS
from bot.rules import Situation

_CHOICES_SHOWN = 4


class OpenPuzzle(Address, frozen=True, tag="OpenPuzzle"):
    puzzle_id: int


class PuzzleAnswer(Answer, frozen=True, tag="PuzzleAnswer"):
    puzzle_id: int = 0


class PutToChannel(Address, frozen=True, tag="PutToChannel"):
    xgid: str


def put_button(lang: Language, situation: Situation) -> Control:
    """For a message in a server, about a position that has a choice to make."""
    return button("Put to the channel", PutToChannel(xgid(situation)), emoji="🧩")


def public_message(
    lang: Language, current: Results, previous: Results | None, now: float
) -> Message:
    """While the puzzle is open, this gives nothing away but how many have solved it."""
    puzzle = current.puzzle
    picture = Exercise(puzzle.solution.situation, Preferences()).picture()
    if now >= puzzle.closes_at:
        lines = [_question(lang, puzzle, now), *_results(lang, current)]
        return Message(
            "\n".join(lines), [[button("Show the answer", OpenPuzzle(puzzle.id))]], picture
        )
    lines, buttons = [], [button("Solve it", OpenPuzzle(puzzle.id), GREEN)]
    if previous:  # first, so that today's question is next to its board
        lines += ["### The last puzzle", *_results(lang, previous)]
        buttons.append(button("Show the last one", OpenPuzzle(previous.puzzle.id)))
    solvers = f"{text.count(current.solved, 'player has', 'players have')} solved it."
    lines += [
        _question(lang, puzzle, now),
        solvers if current.solved else "Nobody has solved it yet.",
        text.small(f"You answer privately, once. It closes {text.when(puzzle.closes_at)}."),
    ]
    return Message("\n".join(lines), [buttons], picture)


def private_message(
    lang: Language,
    attempt: Attempt,
    preferences: Preferences,
    now: float,
    so_far: PuzzleAnswer | None = None,
) -> Message:
    """The question or, once it is answered or closed, the answer."""
    puzzle, answer, streak = attempt
    solution = puzzle.solution
    exercise, best = Exercise(solution.situation, preferences), solution.options[0]
    if not answer and now < puzzle.closes_at:
        words = f"{_question(lang, puzzle, now)}\nYou are {_who(puzzle)}, and get one try."
        return exercise.question(words, so_far or PuzzleAnswer(puzzle_id=puzzle.id))
    lines = [_question(lang, puzzle, now)]
    if answer:
        lines += verdict(lang, solution, answer, _who(puzzle))
    else:
        lines += ["This puzzle has closed, with no answer from you.", *_answer(lang, puzzle)]
    if streak and now < puzzle.closes_at:
        lines.append(f"🔥 Your streak of solved puzzles is now {streak}.")
    if now < puzzle.closes_at:
        lines.append(f"Everyone sees the answer {text.when(puzzle.closes_at)}.")
    else:  # until then, its ID would let a friend look the answer up
        lines.append(text.small(f"`{xgid(solution.situation)}`"))
    return Message("\n".join(lines), attachment=exercise.marked(answer or best, best))


def _who(puzzle: Puzzle) -> str:
    return text.bold(COLOURS[puzzle.solution.situation.to_act])


def _question(lang: Language, puzzle: Puzzle, now: float) -> str:
    if puzzle.put_by:
        title = f"A puzzle from {text.plain(puzzle.put_by)}"
    else:
        title = "Today's puzzle" if now < puzzle.closes_at else "An earlier day's puzzle"
    source = "This comes from a match played here. " * puzzle.from_match
    return f"### 🧩 {title}\n{source}{ask(lang, puzzle.solution.situation, _who(puzzle))}"


def _answer(lang: Language, puzzle: Puzzle) -> list[str]:
    best = choice_name(lang, puzzle.solution.options[0].choice)
    return [
        f"The answer was `{best}`.",
        reason(lang, puzzle.solution, _who(puzzle), name_other=True),
    ]


def _results(lang: Language, results: Results) -> list[str]:
    lines, split = _answer(lang, results.puzzle), results.split
    if not split:
        return [*lines, "Nobody answered."]
    answered = sum(share.players for share in split)
    lines.append(f"{results.solved} of {text.count(answered, 'player')} solved it:")
    for choice, is_right, players in split[:_CHOICES_SHOWN]:
        lines.append(f"{'✅' if is_right else '❌'} {players} chose `{choice_name(lang, choice)}`")
    if rest := sum(share.players for share in split[_CHOICES_SHOWN:]):
        lines.append(f"{rest} chose something else")
    if results.streaks:
        runs = ", ".join(f"{text.bold(name)} {streak}" for name, streak in results.streaks)
        lines.append(f"🔥 Puzzles solved in a row: {runs}")
    return lines
