"""/learn: its first page, each lesson with its answer, and the way on to a first game."""

from msgspec.structs import replace

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREEN, Control, button
from bot.chat.message import Attachment, Message
from bot.chat.messages import board_attachment
from bot.chat.messages.help_pages import guide_picture
from bot.chat.messages.practice.exercise_message import Answer, Exercise, names_for
from bot.chat.messages.practice.lesson_words import LESSON_WORDS
from bot.chat.refusals.coach import sentence
from bot.coach.lessons import LESSONS
from bot.coach.refused import CoachRefusal
from bot.coach.report import Choice
from bot.language import Language
from bot.model import Player
from bot.rules.actions import Double, Take


class LessonAnswer(Answer, frozen=True, tag="LessonAnswer"):
    """An answer to a lesson. A blank one opens the lesson or, past the last, the closing page."""

    lesson: int = 0


class FirstGame(Address, frozen=True, tag="FirstGame"):
    pass


def introduction(lang: Language) -> Message:
    lines = [
        "## " + lang.say("Learn by playing"),
        lang.say(
            "Backgammon is a race along 24 triangles, called *points*. Your 15 checkers follow the"
            " arrows from 24 down to 1, and your opponent's go the other way. The first to take all"
            " 15 off wins."
        ),
        lang.plural(
            "This {count} lesson takes five minutes.",
            "These {count} lessons take five minutes.",
            len(LESSONS),
        ),
    ]
    start = button(lang.say("Start"), LessonAnswer(), GREEN)
    return Message("\n".join(lines), [[start]], guide_picture(lang))


def lesson_message(lang: Language, to: LessonAnswer, reader: Player) -> Message:
    """Set a lesson's task or, once the answer is final, say whether it passed."""
    lesson, heading = LESSONS[to.lesson], _heading(lang, to)
    words = LESSON_WORDS[lesson.topic]
    exercise = Exercise(lang, lesson.situation, reader.preferences, names_for(lang, reader.name, 0))
    if not to.is_final(reader.preferences):
        lines = [heading, lang.say(words.explanation), lang.say(words.task)]
        return exercise.question("\n".join(lines), to)
    choice = to.choice(lesson.situation)
    if lesson.is_passed_by(choice):
        result, onward = "✅ " + lang.say(words.done), _next_button(lang, to)
    else:
        # Translators: said of a wrong answer in a lesson.
        result = lang.say("Not quite.") + " " + lang.say(words.again)
        onward = button(lang.say("Try again"), to.afresh(), BLUE)
    return Message(f"{heading}\n{result}", [[onward]], _picture_after(exercise, choice))


def hidden_lesson(lang: Language, to: LessonAnswer, cause: CoachRefusal) -> Message:
    """Stand in for a lesson whose position the guard hides from the reader."""
    words = sentence(lang, cause)
    return Message(f"{_heading(lang, to)}\n{words}", [[_next_button(lang, to)]])


def closing_page(lang: Language, has_computer: bool) -> Message:
    """Lead on to a first game, which is against the computer if this bot has one."""
    title = "## " + lang.say("You know enough to play")
    rest = text.small(lang.say("`/rules` has the few rules that these positions left out."))
    if not has_computer:
        friend = lang.say(
            "`/challenge` a friend to your first game, or leave the name out to ask anyone."
        )
        return Message(f"{title}\n{friend}\n{rest}")
    lines = [
        title,
        lang.say(
            "Your first game is against the computer at its gentlest, and is unrated. Under the"
            " board, **Hint** shows the best play, and **Tutor** stops you before a bad mistake."
        ),
        lang.say("Afterwards, `/drill` goes over what you missed, and `/challenge` asks a friend."),
        rest,
    ]
    play = button(lang.say("Play the computer"), FirstGame(), GREEN, "🎲")
    return Message("\n".join(lines), [[play]])


def _heading(lang: Language, to: LessonAnswer) -> str:
    # Translators: which lesson this is, such as "2 of 9". Its title follows.
    place = lang.say("{number} of {total}", number=to.lesson + 1, total=len(LESSONS))
    title = lang.say(LESSON_WORDS[LESSONS[to.lesson].topic].title)
    return f"### {place}: {title}"


def _next_button(lang: Language, to: LessonAnswer) -> Control:
    return button(lang.say("Next"), LessonAnswer(lesson=to.lesson + 1), GREEN)


def _picture_after(exercise: Exercise, choice: Choice) -> Attachment:
    """Draw what an answer did: the arrows of a play, or the cube offered or taken."""
    now = exercise.situation
    if not isinstance(choice, Double | Take):
        return exercise.picture(choice)
    turned = now.after_take() if now.doubled else replace(now, doubled=True)
    return board_attachment.picture(
        exercise.lang, turned, exercise.preferences, names=exercise.names, viewer=0
    )
