"""The lessons of `/learn`: their positions, and which answers pass.

They need no engine, and store nothing. Their words are in `chat/messages/practice/lesson_words.py`.
"""

from enum import Enum, auto

from msgspec import Struct

from bot.coach.report import Choice
from bot.rules import Dice, Position, Ruleset, Situation, parse_play
from bot.rules.actions import Double, Move, Take


class Topic(Enum):
    """What a lesson teaches."""

    MOVING = auto()
    MAKING_A_POINT = auto()
    BLOCKS = auto()
    HITTING = auto()
    ENTERING = auto()
    DOUBLES = auto()
    BEARING_OFF = auto()
    THE_CUBE = auto()
    BEING_DOUBLED = auto()


class Lesson(Struct, frozen=True):
    """A position for someone who has never played. The learner is in seat 0.

    Each side's checkers are in that side's own point numbers, with 25 for the bar. Any that are
    not listed have been borne off.
    """

    topic: Topic
    mine: dict[int, int]
    theirs: dict[int, int]
    dice: Dice | None = None  # None in a lesson on the cube
    doubled: bool = False
    right_plays: tuple[str, ...] = ()  # if none is listed, any legal play passes
    right_action: Double | Take | None = None  # in a lesson on the cube

    @property
    def situation(self) -> Situation:
        position = Position.of(self.mine, self.theirs)
        if self.doubled:
            return Situation(position.flipped(), turn=1, doubled=True)
        # A cube that shows 64 confuses a newcomer, so it appears only when it is taught.
        return Situation(position, dice=self.dice, rules=Ruleset(cube=not self.dice))

    def is_passed_by(self, choice: Choice) -> bool:
        if not (isinstance(choice, Move) and self.dice):
            return choice == self.right_action
        position = self.situation.position
        results = [parse_play(play, position, self.dice).result for play in self.right_plays]
        return not results or position.after(choice.steps) in results


LESSONS = (
    Lesson(
        Topic.MOVING,
        mine={24: 2, 13: 5, 8: 3, 6: 5},
        theirs={24: 2, 13: 5, 8: 3, 6: 5},
        dice=(5, 2),
    ),
    Lesson(
        Topic.MAKING_A_POINT,
        mine={24: 2, 13: 5, 8: 3, 6: 5},
        theirs={24: 2, 13: 5, 8: 3, 6: 5},
        dice=(3, 1),
        right_plays=("8/5 6/5",),
    ),
    Lesson(
        Topic.BLOCKS,
        mine={24: 1, 13: 4, 8: 3, 6: 5, 5: 2},
        theirs={24: 2, 13: 4, 8: 2, 7: 2, 6: 3, 5: 2},
        dice=(6, 2),
        right_plays=("24/16",),
    ),
    Lesson(
        Topic.HITTING,
        mine={24: 2, 13: 5, 8: 3, 6: 5},
        theirs={24: 1, 16: 1, 13: 5, 8: 3, 6: 5},
        dice=(4, 2),
        right_plays=("13/9* 24/22", "13/9* 13/11", "13/9*/7", "13/9* 8/6", "13/9* 6/4"),
    ),
    Lesson(
        Topic.ENTERING,
        mine={25: 1, 24: 1, 13: 5, 8: 3, 6: 5},
        theirs={24: 2, 13: 4, 8: 2, 6: 5, 5: 2},
        dice=(6, 3),
    ),
    Lesson(
        Topic.DOUBLES,
        mine={10: 2, 8: 2, 6: 5, 5: 3, 4: 3},
        theirs={11: 1, 9: 2, 6: 4, 5: 3, 4: 3, 3: 2},
        dice=(4, 4),
        right_plays=("10/6(2) 8/4(2)",),
    ),
    Lesson(
        Topic.BEARING_OFF,
        mine={5: 1, 3: 1},
        theirs={2: 1, 1: 1},
        dice=(6, 3),
        right_plays=("5/off 3/off",),
    ),
    Lesson(
        Topic.THE_CUBE,
        mine={3: 1, 2: 1},
        theirs={1: 1},
        right_action=Double(0),
    ),
    Lesson(
        Topic.BEING_DOUBLED,
        mine={1: 1},
        theirs={5: 1, 2: 1},
        doubled=True,
        right_action=Take(0),
    ),
)
