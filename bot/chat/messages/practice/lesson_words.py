"""What each lesson of `/learn` says. Its position is in `coach/lessons.py`."""

from typing import NamedTuple

from bot.coach.lessons import Topic
from bot.language import translatable


class LessonWords(NamedTuple):
    title: str
    explanation: str
    task: str
    done: str  # after a right answer
    again: str = ""  # after a wrong one; a lesson that takes any play needs none


LESSON_WORDS = {
    Topic.MOVING: LessonWords(
        # Translators: a lesson's title, about moving checkers.
        title=translatable("Moving"),
        explanation=translatable(
            "You are white, and rolled 5 and 2. Each die moves a checker that far: `13→8` plays"
            " the 5."
        ),
        task=translatable("**Tap a blue button, then a grey one, then Confirm.**"),
        done=translatable(
            "That is a whole turn. You may move two checkers, or the same one twice. Your *pips*,"
            " under the board, count how far you have left to go."
        ),
    ),
    Topic.MAKING_A_POINT: LessonWords(
        title=translatable("Making a point"),
        explanation=translatable(
            "Two checkers together *make a point*, where the opponent cannot land."
        ),
        task=translatable("**Put two checkers on point 5.**"),
        done=translatable(
            "Point 5 is yours. Players write that play as `8/5 6/5`, and so does the menu above"
            " the buttons, which makes a whole play in one pick."
        ),
        again=translatable(
            "Point 5 needs two checkers. One can come from 8 with the 3, and one from 6 with the 1."
        ),
    ),
    Topic.BLOCKS: LessonWords(
        # Translators: a lesson's title. Blocks are points that the opponent holds.
        title=translatable("Blocks"),
        explanation=translatable(
            "Your opponent has made points 17 to 20. You may jump them, but not land on them."
        ),
        task=translatable("**Get from point 24 past that wall.**"),
        done=translatable(
            "It is out. The 6 was blocked from point 24, but not from 22: you choose which die to"
            " play first. I only ever offer moves that are legal."
        ),
        again=translatable(
            "A 6 from point 24 would land on 18, which is blocked. Play `24→22` first, and then"
            " the 6."
        ),
    ),
    Topic.HITTING: LessonWords(
        title=translatable("Hitting"),
        explanation=translatable("A checker on its own is a *blot*."),
        task=translatable(
            "**Hit the dark blot on point 9 by landing on it**, and play the 2 as you like."
        ),
        done=translatable(
            "The checker that you hit is on *the bar*, in the middle, and must start its trip"
            " again. Your own blots can be hit in the same way."
        ),
        again=translatable(
            "The dark checker on point 9 is still there. It is 4 away from your checkers on point"
            " 13."
        ),
    ),
    Topic.ENTERING: LessonWords(
        # Translators: a lesson's title, about bringing a checker back from the bar.
        title=translatable("Entering"),
        explanation=translatable(
            "Now you have been hit, and must *enter* before you move anything else. A 1 enters on"
            " point 24, a 2 on 23, and so on. Your 6 is blocked."
        ),
        task=translatable("**Enter with the 3, then play the 6.**"),
        done=translatable(
            "You are back in. If both dice had been blocked, you would have lost the turn."
        ),
    ),
    Topic.DOUBLES: LessonWords(
        # Translators: a lesson's title. These are two equal dice, not offers of the cube.
        title=translatable("Doubles"),
        explanation=translatable(
            "When both dice are the same, you play that number four times. Points 1 to 6 are your"
            " *home board*."
        ),
        task=translatable("**Bring your last four checkers home.**"),
        done=translatable(
            "All 15 are home, so from your next turn you can take them off the board."
        ),
        again=translatable(
            "Some checkers are still outside. Move each of those on points 10 and 8 once."
        ),
    ),
    Topic.BEARING_OFF: LessonWords(
        title=translatable("Bearing off"),
        explanation=translatable(
            "Once all are home, you *bear off*: a 3 takes a checker off point 3. Too high a die"
            " takes the highest checker."
        ),
        task=translatable("**Take your last two checkers off.**"),
        done=translatable(
            "You win, as the first to bear off all 15. A win scores 1, or 2 if the loser has none"
            " off yet, which is called a *gammon*."
        ),
        again=translatable(
            "One checker is left. Take the one on point 5 off with the 6, and the other with the 3."
        ),
    ),
    Topic.THE_CUBE: LessonWords(
        title=translatable("The cube"),
        explanation=translatable(
            "Before you roll, you may *double* the stake from 1 to 2. Do it when you are well"
            " ahead. Here 25 of your 36 possible rolls take both checkers off, and win."
        ),
        task=translatable("**Just roll, or double first?**"),
        done=translatable(
            "Your opponent must now *take* and play for 2, or *drop* and lose 1 at once. The big"
            " die is the *cube*, which shows the stake. Until someone doubles it shows 64, and"
            " counts as 1."
        ),
        again=translatable(
            "You win about 7 games in 10 from here, and this is your last chance to raise the"
            " stake."
        ),
    ),
    Topic.BEING_DOUBLED: LessonWords(
        title=translatable("Being doubled"),
        explanation=translatable(
            "Your opponent doubles. They win with 19 of their 36 rolls, and otherwise you do."
            " Taking is right if you win at least 1 game in 4."
        ),
        task=translatable("**Take and play for 2, or drop and lose 1?**"),
        done=translatable(
            "You win 17 games in 36, so taking costs much less than dropping. The cube is now"
            " yours: only you may double next."
        ),
        again=translatable(
            "Dropping always loses. You would win 17 games in 36, which is far more than 1 in 4."
        ),
    ),
}
