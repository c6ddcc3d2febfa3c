"""The lessons for someone who has never played. They need no engine, and store nothing."""

from importlib.resources import files

from msgspec import Struct, toml

from bot.coach.report import Choice
from bot.rules import Dice, Position, Ruleset, Situation, parse_play
from bot.rules.actions import Move


class Lesson(Struct, frozen=True):
    """assets/lessons.toml explains the fields. The learner is in seat 0."""

    title: str
    task: str
    done: str
    mine: dict[int, int]
    theirs: dict[int, int]
    dice: Dice | None = None
    doubled: bool = False
    right: tuple[str, ...] = ()
    again: str = ""

    @property
    def situation(self) -> Situation:
        position = Position.of(self.mine, self.theirs)
        if self.doubled:
            return Situation(position.flipped(), turn=1, doubled=True)
        # A cube that shows 64 is a puzzle to a newcomer, so it appears only when it is taught.
        return Situation(position, dice=self.dice, rules=Ruleset(cube=not self.dice))

    def is_passed_by(self, choice: Choice) -> bool:
        if not (isinstance(choice, Move) and self.dice):
            return type(choice).__name__.lower() in self.right
        position = self.situation.position
        results = [parse_play(play, position, self.dice).result for play in self.right]
        return not results or position.after(choice.steps) in results


_FILE = files("assets") / "lessons.toml"
LESSONS = toml.decode(_FILE.read_bytes(), type=dict[str, list[Lesson]])["lesson"]
