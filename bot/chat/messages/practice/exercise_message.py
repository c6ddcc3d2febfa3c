"""An exercise is a position to answer with a turn's controls, in a lesson, drill or puzzle."""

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
from bot.language import Language
from bot.matches.refused import MatchRefusal, RefusedError
from bot.model import Preferences
from bot.render.names import Names
from bot.rules import Dice, Draft, Situation, write_steps
from bot.rules.actions import Move


class Answer(MoveAddress, frozen=True):
    """An answer to an exercise, which may still be unfinished.

    Each subclass adds fields, with defaults, that say which exercise is being answered.
    """

    cube: Literal["", "roll", "double", "take", "drop"] = ""

    def is_final(self, preferences: Preferences) -> bool:
        """Whether the player is handing this answer in, and not just building or previewing it."""
        return self.kind == "play" or (self.kind == "pick" and not preferences.confirm_menu)

    def choice(self, situation: Situation) -> Choice:
        """Read the play or cube action that a final answer gives. None is a roll."""
        seat = situation.to_act
        if not situation.dice:
            return CUBE_ACTIONS[self.cube](seat) if self.cube in CUBE_ACTIONS else None
        if not (play := Draft.of(situation.position, situation.dice, self.moves).play):
            raise RefusedError(MatchRefusal.PLAY_UNFINISHED)
        return Move(seat, play.steps)

    def afresh(self) -> Answer:
        """Return a blank answer to the same exercise."""
        return replace(self, cube="", kind="draft", first_die=0, part=0, letters="")


class Exercise(NamedTuple):
    """A position to answer, as one reader sees it."""

    lang: Language
    situation: Situation
    preferences: Preferences
    names: Names

    def question(self, words: str, so_far: Answer) -> Message:
        """Show `words` and the board with the moves made `so_far`, with controls to go on."""
        lang, situation, to = self.lang, self.situation, so_far.afresh()
        if not situation.dice:
            return Message(words, [_cube_row(lang, situation, to)], self.picture())
        draft = Draft.of(situation.position, situation.dice, so_far.moves)
        return Message(
            f"{words}\n{_progress(lang, draft, situation.dice)}",
            move_rows(lang, draft, situation.dice, to, so_far.first_die),
            self.picture(Move(situation.turn, draft.steps)),
        )

    def picture(self, made: Choice = None) -> Attachment:
        """Draw the board, with arrows if `made` is a play."""
        steps = made.steps if isinstance(made, Move) else ()
        return board_attachment.picture(
            self.lang, self.situation, self.preferences, names=self.names, draft=steps
        )

    def marked(self, answer: Option, best: Option) -> Attachment:
        """Draw a right answer by itself, or a wrong one above the best."""
        if answer.is_right:
            return self.picture(answer.choice)
        lang, situation, preferences, names = self
        # Translators: a label over a board, followed by the notation of the reader's own play.
        caption = lang.say_in("caption", "Yours")
        return comparison(lang, situation, answer.choice, best.choice, names, preferences, caption)


def names_for(lang: Language, name: str, seat: int) -> Names:
    """Name both sides of a position in which the reader, called `name`, has this seat."""
    # Translators: stands in for the other player's name on a practice board.
    opponent = lang.say("Opponent")
    return (opponent, name) if seat else (name, opponent)


def ask(lang: Language, situation: Situation, who: str) -> str:
    """Word the question that a position puts to the player to act, whose name is `who`."""
    if situation.dice:
        roll = text.roll(situation.dice)
        return lang.say("How should {player} play **{roll}**?", player=who, roll=roll)
    stake = 2 * situation.cube.value
    if situation.doubled:
        return lang.say(
            "{player} is doubled to {stake}. Is it a take or a drop?", player=who, stake=stake
        )
    return lang.say("Should {player} double to {stake}, or just roll?", player=who, stake=stake)


def _cube_row(lang: Language, situation: Situation, to: Answer) -> Row:
    to = replace(to, kind="play")
    if situation.doubled:
        return [
            # Translators: a button that accepts a double.
            button(lang.say("Take"), replace(to, cube="take"), GREEN),
            # Translators: a button that refuses a double, and so gives up the game.
            button(lang.say("Drop"), replace(to, cube="drop"), RED),
        ]
    return [
        # Translators: a button that rolls the dice.
        button(lang.say("Roll"), replace(to, cube="roll"), BLUE, "🎲"),
        # Translators: a button that offers the cube.
        button(lang.say("Double"), replace(to, cube="double")),
    ]


def _progress(lang: Language, draft: Draft, dice: Dice) -> str:
    """Say how far the play has got or, before its first move, how the buttons work."""
    if draft.play:
        return lang.say("Play `{play}`?", play=write_steps(draft.steps))
    if draft.steps:
        return lang.say(
            "So far `{play}`. Still to play: **{dice}**.",
            play=write_steps(draft.steps),
            dice=lang.series(map(str, draft.dice_left)),
        )
    return text.small(button_legend(lang, dice))
