"""A tournament's pairings and results. Its players go by their seed: 0 is the highest rated."""

from enum import StrEnum

from msgspec import Struct

Seed = int
Key = tuple[int, int]  # of a pairing: its round and slot


class Format(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"


class Outcome(StrEnum):
    """How a pairing was decided."""

    PLAYED = "played"  # by its match, which may have been conceded or lost on time
    BYE = "bye"
    WALKOVER = "walkover"  # the opponent had left the tournament
    NO_SHOW = "no_show"  # the loser never tapped Ready; with no winner, neither player did
    DEADLINE = "deadline"  # against whoever kept the other waiting longer
    AWARDED = "awarded"


class Pairing(Struct, omit_defaults=True):
    """Two players who meet in a round, or one who has nobody to meet."""

    round: int  # from 1
    slot: int  # its place in the round, from 0
    players: tuple[Seed | None, Seed | None]
    outcome: Outcome | None = None
    winner: Seed | None = None
    score: tuple[int, int] | None = None  # of a match that was played
    begun: bool = False  # it was decided by its match, or during it

    @property
    def key(self) -> Key:
        return self.round, self.slot

    @property
    def seeds(self) -> list[Seed]:
        return [seed for seed in self.players if seed is not None]

    def opponent_of(self, seed: Seed) -> Seed | None:
        return self.players[self.players[0] == seed]


class Crosstable(Struct):
    """All that pairing and standings need to know."""

    format: Format
    size: int
    pairings: list[Pairing] = []
    gone: set[Seed] = set()  # withdrawn, removed or dropped for not coming
    widest_margin: int = 3  # that one match can add, or a thrown game with a high cube would decide

    def pairing(self, key: Key) -> Pairing:
        return next(pairing for pairing in reversed(self.pairings) if pairing.key == key)

    @property
    def remaining(self) -> list[Seed]:
        return [seed for seed in range(self.size) if seed not in self.gone]

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.outcome is None]

    @property
    def round(self) -> int:
        """The latest round that has a pairing, or 0."""
        return max((pairing.round for pairing in self.pairings), default=0)
