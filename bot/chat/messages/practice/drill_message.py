"""A drill, its verdict, and what is said when there is none to set."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import GREEN, button
from bot.chat.message import Message
from bot.chat.messages.coach.explanations import choice_name
from bot.chat.messages.coach.verdict_lines import verdict
from bot.chat.messages.practice.exercise_message import Answer, Exercise, ask, names_for
from bot.chat.messages.practice.puzzle_message import put_button
from bot.chat.refusals.coach import sentence
from bot.coach.drills import Drill, Drilled, NoDrill
from bot.coach.marking import Option
from bot.formats import xgid
from bot.language import Language
from bot.model import Player


class DrillAnswer(Answer, frozen=True, tag="DrillAnswer"):
    mistake_id: int = 0
    tries: int = 0  # earlier answers, which makes the control stale once it is used


class NextDrill(Address, frozen=True, tag="NextDrill"):
    pass


def drill_message(
    lang: Language, drill: Drill, reader: Player, so_far: DrillAnswer | None = None
) -> Message:
    """Ask a drill's question, with the moves that the reader has made `so_far`."""
    date = f"<t:{int(drill.played_at)}:D>"
    if drill.tries:
        source = lang.say(
            "You have missed this one before, in a match recorded on {date}.", date=date
        )
    else:
        source = lang.say("You went wrong here, in a match recorded on {date}.", date=date)
    # Translators: a heading. A drill sets a player one of their own past mistakes again.
    title = lang.say("Drill")
    question = ask(lang, drill.mistake.situation, text.bold(reader.name))
    to = so_far or DrillAnswer(mistake_id=drill.mistake_id, tries=drill.tries)
    return _exercise(lang, drill, reader).question(f"### {title}\n{source}\n{question}", to)


def drilled_message(
    lang: Language, drill: Drill, drilled: Drilled, reader: Player, in_server: bool
) -> Message:
    """Say whether an answer was right, what was chosen in the game, and if the drill returns."""
    mistake, (solution, answer, due_at) = drill.mistake, drilled
    made, name = solution.mark(mistake.made), choice_name(lang, mistake.made)
    if made.loss is None:
        made = Option(mistake.made, mistake.loss)
    if made.is_right:
        in_game = lang.say(
            "In the game you chose `{choice}`, which a deeper look finds good enough.", choice=name
        )
    else:
        in_game = lang.say("In the game you chose `{choice}`.", choice=name)
    if due_at:
        # Translators: {when} reads like "in 3 days".
        again = lang.say("This drill comes back {when}.", when=text.when(due_at))
    else:
        again = lang.say("This drill will not come back.")
    lines = [
        *verdict(lang, solution, answer, text.bold(reader.name), made),
        f"{in_game} {again}",
        text.small(f"`{xgid(mistake.situation)}`"),
    ]
    onward = [button(lang.say("Next drill"), NextDrill(), GREEN)]
    share = [put_button(lang, mistake.situation)] if in_server else []
    picture = _exercise(lang, drill, reader).marked(answer, solution.options[0])
    return Message("\n".join(lines), [onward + share], picture)


def no_drill_message(lang: Language, none: NoDrill, in_server: bool) -> Message:
    """Say why there is nothing to drill, and when there will be."""
    if none.hidden:
        waits = lang.say("Your next drill has to wait.")
        why = f"{waits} {sentence(lang, none.hidden)}"
    else:
        nothing = (
            lang.say("You have no mistakes to drill in this server just now.")
            if in_server
            else lang.say("You have no mistakes to drill just now.")
        )
        # Translators: "They" are the mistakes to drill.
        sources = lang.say(
            "They come from your finished matches, those against the computer too, once I have"
            " analysed them, and from files that you send to `/analyse`."
        )
        why = f"{nothing} {sources}"
    lines = [why]
    if none.due_at:
        # Translators: "One" is a drill. {when} reads like "in 3 days".
        due = lang.say("One that you missed comes back {when}.", when=text.when(none.due_at))
        lines.append(due)
    if in_server:
        lines.append(lang.say("`/puzzle` has today's problem for everyone."))
    return Message("\n".join(lines))


def _exercise(lang: Language, drill: Drill, reader: Player) -> Exercise:
    names = names_for(lang, reader.name, drill.mistake.seat)
    return Exercise(lang, drill.mistake.situation, reader.preferences, names)
