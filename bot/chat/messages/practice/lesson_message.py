"""/learn: its first page, each lesson with its answer, and the way on to a first game."""

from msgspec.structs import replace

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREEN, button
from bot.chat.message import Attachment, Message
from bot.chat.messages import board_attachment
from bot.chat.messages.help_pages import help_page
from bot.chat.messages.practice.exercise_message import Answer, Exercise, names_for
from bot.coach.lessons import LESSONS
from bot.coach.report import Choice
from bot.language import Language
from bot.model import Player
from bot.rules.actions import Double, Take

_INTRODUCTION = f"""\
## Learn by playing
Backgammon is a race along 24 triangles, called *points*. Your 15 checkers follow the arrows from \
24 down to 1, and your opponent's go the other way. The first to take all 15 off wins.
These {len(LESSONS)} lessons take five minutes."""
_THE_END = "## You know enough to play\n"
_WITH_THE_COMPUTER = """\
Your first game is against the computer at its gentlest, and is unrated. Under the board, **Hint** \
shows the best play, and **Tutor** stops you before a bad mistake.
Afterwards, `/drill` goes over what you missed, and `/challenge` asks a friend."""
_WITH_A_FRIEND = "`/challenge` a friend to your first game, or leave the name out to ask anyone."


class LessonAnswer(Answer, frozen=True, tag="LessonAnswer"):
    """With nothing answered, it opens the lesson. The one after the last is the closing page."""

    lesson: int = 0


class FirstGame(Address, frozen=True, tag="FirstGame"):
    pass


def introduction(lang: Language) -> Message:
    start = button("Start", LessonAnswer(), GREEN)
    return Message(_INTRODUCTION, [[start]], help_page(lang, "rules", 0).attachment)


def lesson_message(lang: Language, to: LessonAnswer, reader: Player) -> Message:
    lesson = LESSONS[to.lesson]
    exercise = Exercise(lang, lesson.situation, reader.preferences, names_for(lang, reader.name, 0))
    if not to.is_final(reader.preferences):
        return exercise.question(f"{_heading(to)}\n{lesson.task}", to)
    choice = to.choice(lesson.situation)
    if lesson.is_passed_by(choice):
        words, onward = f"✅ {lesson.done}", button("Next", _next(to), GREEN)
    else:
        words, onward = f"Not quite. {lesson.again}", button("Try again", to.afresh(), BLUE)
    return Message(f"{_heading(to)}\n{words}", [[onward]], _picture_after(lang, exercise, choice))


def hidden_lesson(lang: Language, to: LessonAnswer) -> Message:
    words = "This position is close to one in a rated match of yours, so I must leave it out."
    return Message(f"{_heading(to)}\n{words}", [[button("Next", _next(to), GREEN)]])


def closing_page(lang: Language, has_computer: bool) -> Message:
    rest = text.small("`/rules` has the few rules that these positions left out.")
    if not has_computer:
        return Message(f"{_THE_END}{_WITH_A_FRIEND}\n{rest}")
    play = button("Play the computer", FirstGame(), GREEN, "🎲")
    return Message(f"{_THE_END}{_WITH_THE_COMPUTER}\n{rest}", [[play]])


def _heading(to: LessonAnswer) -> str:
    return f"### {to.lesson + 1} of {len(LESSONS)}: {LESSONS[to.lesson].title}"


def _next(to: LessonAnswer) -> LessonAnswer:
    return LessonAnswer(lesson=to.lesson + 1)


def _picture_after(lang: Language, exercise: Exercise, choice: Choice) -> Attachment:
    now = exercise.situation
    if not isinstance(choice, Double | Take):
        return exercise.picture(choice)
    turned = now.after_take() if now.doubled else replace(now, doubled=True)
    return board_attachment.picture(
        lang, turned, exercise.preferences, names=exercise.names, viewer=0
    )
