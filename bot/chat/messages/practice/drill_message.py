"""A drill, its verdict, and what is said when there is none to set."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import GREEN, button
from bot.chat.message import Message
from bot.chat.messages.coach.explanations import choice_name
from bot.chat.messages.coach.verdict_lines import verdict
from bot.chat.messages.practice.exercise_message import Answer, Exercise, ask, names_for
from bot.chat.messages.practice.puzzle_message import put_button
from bot.coach.drills import Drill, Drilled, NoDrill
from bot.coach.marking import Option
from bot.formats import xgid
from bot.language import Language
from bot.model import Player


class DrillAnswer(Answer, frozen=True, tag="DrillAnswer"):
    mistake_id: int = 0
    tries: int = 0  # before this one, so that each setting of a drill is answered once


class NextDrill(Address, frozen=True, tag="NextDrill"):
    pass


def drill_message(
    lang: Language, drill: Drill, reader: Player, so_far: DrillAnswer | None = None
) -> Message:
    source = "You have missed this one before" if drill.tries else "You went wrong here"
    words = f"### Drill\n{source}, in a match recorded on <t:{int(drill.played_at)}:D>.\n" + ask(
        lang, drill.mistake.situation, text.bold(reader.name)
    )
    to = so_far or DrillAnswer(mistake_id=drill.mistake_id, tries=drill.tries)
    return _exercise(lang, drill, reader).question(words, to)


def drilled_message(
    lang: Language, drill: Drill, drilled: Drilled, reader: Player, in_server: bool
) -> Message:
    mistake, (solution, answer, due_at) = drill.mistake, drilled
    made = solution.mark(mistake.made)
    if made.loss is None:
        made = Option(mistake.made, mistake.loss)
    again = f"comes back {text.when(due_at)}" if due_at else "will not come back"
    fine = ", which a deeper look finds good enough" if made.is_right else ""
    lines = [
        *verdict(lang, solution, answer, text.bold(reader.name), made),
        f"In the game you chose `{choice_name(lang, mistake.made)}`{fine}. This drill {again}.",
        text.small(f"`{xgid(mistake.situation)}`"),
    ]
    onward = [button("Next drill", NextDrill(), GREEN)]
    share = [put_button(lang, mistake.situation)] if in_server else []
    picture = _exercise(lang, drill, reader).marked(answer, solution.options[0])
    return Message("\n".join(lines), [onward + share], picture)


def no_drill_message(lang: Language, none: NoDrill, in_server: bool) -> Message:
    where = " in this server" if in_server else ""
    if none.hidden:
        lines = [
            "What you have left to drill is close to a position in a rated match of yours, so it"
            " must wait until that match has moved on."
        ]
    else:
        lines = [
            f"You have no mistakes to drill{where} just now. They come from your finished matches,"
            " those against the computer too, once I have analysed them, and from files that you"
            " send to `/analyse`."
        ]
    if none.due_at:
        lines.append(f"One that you missed comes back {text.when(none.due_at)}.")
    if in_server:
        lines.append("`/puzzle` has today's problem for everyone.")
    return Message("\n".join(lines))


def _exercise(lang: Language, drill: Drill, reader: Player) -> Exercise:
    mistake = drill.mistake
    return Exercise(
        mistake.situation, reader.preferences, names_for(lang, reader.name, mistake.seat)
    )
