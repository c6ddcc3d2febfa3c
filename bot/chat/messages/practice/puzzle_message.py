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
from bot.render.names import colour_names
from bot.rules import Situation

_CHOICES_SHOWN = 4


class OpenPuzzle(Address, frozen=True, tag="OpenPuzzle"):
    puzzle_id: int


class PuzzleAnswer(Answer, frozen=True, tag="PuzzleAnswer"):
    puzzle_id: int = 0


class PutToChannel(Address, frozen=True, tag="PutToChannel"):
    xgid: str


def put_button(lang: Language, situation: Situation) -> Control:
    """Make the button that posts a position as a puzzle.

    It belongs only in a server, and only with a position that has a choice to make.
    """
    # Translators: a button that posts this position as a puzzle for everyone in the channel.
    return button(lang.say("Put to the channel"), PutToChannel(xgid(situation)), emoji="🧩")


def public_message(
    lang: Language, current: Results, previous: Results | None, now: float
) -> Message:
    """Show a puzzle to its channel. Until it closes, this tells only how many have solved it."""
    puzzle = current.puzzle
    picture = _exercise(lang, puzzle, Preferences()).picture()
    if now >= puzzle.closes_at:
        lines = [_question(lang, puzzle, now), *_results(lang, current)]
        show = button(lang.say("Show the answer"), OpenPuzzle(puzzle.id))
        return Message("\n".join(lines), [[show]], picture)
    lines, buttons = [], [button(lang.say("Solve it"), OpenPuzzle(puzzle.id), GREEN)]
    if previous:  # It comes first, so that today's question is next to its board.
        # Translators: a heading. "Last" means the one before today's.
        lines += ["### " + lang.say("The last puzzle"), *_results(lang, previous)]
        # Translators: a button that shows the puzzle before today's.
        buttons.append(button(lang.say("Show the last one"), OpenPuzzle(previous.puzzle.id)))
    solvers = lang.plural(
        "{count} player has solved it.", "{count} players have solved it.", current.solved
    )
    # Translators: {when} reads like "in 3 hours".
    terms = lang.say(
        "You answer privately, once. It closes {when}.", when=text.when(puzzle.closes_at)
    )
    lines += [
        _question(lang, puzzle, now),
        solvers if current.solved else lang.say("Nobody has solved it yet."),
        text.small(terms),
    ]
    return Message("\n".join(lines), [buttons], picture)


def private_message(
    lang: Language,
    attempt: Attempt,
    preferences: Preferences,
    now: float,
    so_far: PuzzleAnswer | None = None,
) -> Message:
    """Show one player the question or, once they have answered or it has closed, the answer."""
    puzzle, answer, streak = attempt
    solution, who, is_open = puzzle.solution, _who(lang, puzzle), now < puzzle.closes_at
    exercise, best = _exercise(lang, puzzle, preferences), solution.options[0]
    lines = [_question(lang, puzzle, now)]
    if not answer and is_open:
        # Translators: {player} is White or Black.
        lines.append(lang.say("You are {player}, and get one try.", player=who))
        return exercise.question("\n".join(lines), so_far or PuzzleAnswer(puzzle_id=puzzle.id))
    if answer:
        lines += verdict(lang, solution, answer, who)
    else:
        lines.append(lang.say("This puzzle has closed, with no answer from you."))
        lines += _answer(lang, puzzle)
    if streak and is_open:
        lines.append(
            "🔥 " + lang.say("Your streak of solved puzzles is now {streak}.", streak=streak)
        )
    if is_open:
        # Translators: {when} reads like "in 3 hours".
        lines.append(lang.say("Everyone sees the answer {when}.", when=text.when(puzzle.closes_at)))
    else:  # While it is open, its position ID would let a friend look the answer up.
        lines.append(text.small(f"`{xgid(solution.situation)}`"))
    return Message("\n".join(lines), attachment=exercise.marked(answer or best, best))


def _exercise(lang: Language, puzzle: Puzzle, preferences: Preferences) -> Exercise:
    return Exercise(lang, puzzle.solution.situation, preferences, colour_names(lang))


def _who(lang: Language, puzzle: Puzzle) -> str:
    """Name the side that is to act, by its colour."""
    return text.bold(colour_names(lang)[puzzle.solution.situation.to_act])


def _question(lang: Language, puzzle: Puzzle, now: float) -> str:
    if puzzle.put_by is not None:
        name = text.plain(puzzle.put_by or lang.say("Former player"))
        title = lang.say("A puzzle from {player}", player=name)
    elif now < puzzle.closes_at:
        title = lang.say("Today's puzzle")
    else:
        title = lang.say("An earlier day's puzzle")
    question = ask(lang, puzzle.solution.situation, _who(lang, puzzle))
    return f"### 🧩 {title}\n{question}"


def _answer(lang: Language, puzzle: Puzzle) -> list[str]:
    best = choice_name(lang, puzzle.solution.options[0].choice)
    return [
        lang.say("The answer was `{choice}`.", choice=best),
        reason(lang, puzzle.solution, _who(lang, puzzle), name_other=True),
    ]


def _results(lang: Language, results: Results) -> list[str]:
    """Give a closed puzzle's answer, what players chose, and the longest streaks."""
    lines = [*_answer(lang, results.puzzle), *_choices(lang, results)]
    if results.streaks:
        runs = lang.series(f"{text.bold(name)} {streak}" for name, streak in results.streaks)
        # Translators: {streaks} is a list of names, each followed by a number.
        lines.append("🔥 " + lang.say("Puzzles solved in a row: {streaks}", streaks=runs))
        if not results.puzzle.ends_streaks:
            lines.append(text.small(lang.say("Nobody lost a streak by missing that puzzle.")))
    return lines


def _choices(lang: Language, results: Results) -> list[str]:
    if not (split := results.split):
        return [lang.say("Nobody answered.")]
    lines = [
        lang.plural(
            "{solved} of {count} player solved it:",
            "{solved} of {count} players solved it:",
            sum(share.players for share in split),
            solved=results.solved,
        )
    ]
    for choice, is_right, players in split[:_CHOICES_SHOWN]:
        name = choice_name(lang, choice)
        # Translators: {count} is a number of players.
        chose = lang.plural(
            "{count} chose `{choice}`", "{count} chose `{choice}`", players, choice=name
        )
        lines.append(f"{'✅' if is_right else '❌'} {chose}")
    if rest := sum(share.players for share in split[_CHOICES_SHOWN:]):
        lines.append(
            # Translators: {count} is a number of players.
            lang.plural("{count} chose something else", "{count} chose something else", rest)
        )
    return lines
