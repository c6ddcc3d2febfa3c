"""A position to be answered with a turn's controls: what lessons, drills and puzzles share."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.chat import text
from bot.chat.controls import BLUE, GREEN, RED, Row, button
from bot.chat.message import Attachment, Message
from bot.chat.messages import board_attachment
from bot.chat.messages.coach.comparison_attachment import comparison
from bot.chat.messages.matches.turn_controls import CUBE_ACTIONS, button_legend
from bot.chat.messages.move_controls import MoveAddress, move_rows
from bot.coach.marking import Option
from bot.coach.report import Choice
from bot.language import ENGLISH, Language
from bot.model import Preferences
from bot.render.names import COLOURS, Names
from bot.rules import Draft, PlayError, Situation, write_steps
from bot.rules.actions import Move


class Answer(MoveAddress, frozen=True):
    """An answer, whole or so far. Subclasses add fields, with defaults, that say to what."""

    cube: Literal["", "roll", "double", "take", "drop"] = ""

    def is_final(self, preferences: Preferences) -> bool:
        return self.kind == "play" or (self.kind == "pick" and not preferences.confirm_menu)

    def choice(self, situation: Situation) -> Choice:
        seat = situation.to_act
        if not situation.dice:
            return CUBE_ACTIONS[self.cube](seat) if self.cube in CUBE_ACTIONS else None
        if not (play := Draft.of(situation.position, situation.dice, self.moves).play):
            raise PlayError("That play is not finished yet.")
        return Move(seat, play.steps)

    def afresh(self) -> "Answer":
        return replace(self, cube="", kind="draft", first_die=0, part=0, letters="")


class Exercise(NamedTuple):
    situation: Situation
    preferences: Preferences
    names: Names = COLOURS

    def question(self, words: str, so_far: Answer) -> Message:
        """`words` over the board as `so_far` leaves it, with the controls that go on from there."""
        situation, to = self.situation, so_far.afresh()
        if not situation.dice:
            return Message(words, [_cube_row(situation, to)], self.picture())
        draft = Draft.of(situation.position, situation.dice, so_far.moves)
        return Message(
            f"{words}\n{_progress(ENGLISH, draft, situation)}",
            move_rows(ENGLISH, draft, situation.dice, to, so_far.first_die),
            self.picture(Move(situation.turn, draft.steps)),
        )

    def picture(self, made: Choice = None) -> Attachment:
        """The board, with the play marked if `made` is one."""
        steps = made.steps if isinstance(made, Move) else ()
        return board_attachment.picture(
            ENGLISH, self.situation, self.preferences, names=self.names, draft=steps
        )

    def marked(self, answer: Option, best: Option) -> Attachment:
        """A right answer by itself, and a wrong one above the best."""
        if answer.is_right:
            return self.picture(answer.choice)
        return comparison(
            ENGLISH,
            self.situation,
            answer.choice,
            best.choice,
            self.names,
            self.preferences,
            "Yours",
        )


def names_for(lang: Language, name: str, seat: int) -> Names:
    """For a position in which the reader has this seat."""
    return ("Opponent", name) if seat else (name, "Opponent")


def ask(lang: Language, situation: Situation, who: str) -> str:
    """The question that a position puts to the player to act."""
    if situation.dice:
        return f"How should {who} play **{text.roll(situation.dice)}**?"
    stake = 2 * situation.cube.value
    if situation.doubled:
        return f"{who} is doubled to {stake}. Is it a take or a drop?"
    return f"Should {who} double to {stake}, or just roll?"


def _cube_row(situation: Situation, to: Answer) -> Row:
    to = replace(to, kind="play")
    if situation.doubled:
        take, drop = replace(to, cube="take"), replace(to, cube="drop")
        return [button("Take", take, GREEN), button("Drop", drop, RED)]
    roll, double = replace(to, cube="roll"), replace(to, cube="double")
    return [button("Roll", roll, BLUE, "🎲"), button("Double", double)]


def _progress(lang: Language, draft: Draft, situation: Situation) -> str:
    assert situation.dice
    if draft.play:
        return f"Play `{write_steps(draft.steps)}`?"
    if draft.steps:
        left = ", ".join(map(str, draft.dice_left))
        return f"So far `{write_steps(draft.steps)}`. Still to play: **{left}**."
    return text.small(button_legend(lang, situation.dice))
