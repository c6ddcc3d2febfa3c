"""A second opinion on every reason, by brute force and with none of the bot's own counting.

A board here is two lists of checkers, both by the mover's numbers: the mover's go from 25 (the bar)
to 0 (off), and the opponent's from 0 (their bar) to 25 (off).
"""

from functools import lru_cache
from itertools import product


def board_of(position):
    mine = [point for point, count in enumerate(position.mine) for _ in range(count)]
    return mine, [25 - point for point, count in enumerate(position.theirs) for _ in range(count)]


def played(board, steps):
    """The board after the mover's steps, and the points on which they hit."""
    mine, theirs, hits = list(board[0]), list(board[1]), []
    for start, end, _ in steps:
        mine.remove(start)
        mine.append(end)
        if end and end in theirs:
            theirs[theirs.index(end)] = 0
            hits.append(end)
    return (mine, theirs), hits


@lru_cache(10_000)
def _replies(mine, theirs, dice):
    """Every way for the opponent to use these dice in order, as (pips used, whether it hit)."""
    found = {(0, False)}
    if not dice:
        return found
    for start in {0} if 0 in theirs else set(theirs) - {25}:
        end = start + dice[0]
        if end >= 25 and (min(theirs) < 19 or (end > 25 and start > min(theirs))):
            continue
        if end < 25 and mine.count(end) > 1:
            continue
        hit = end < 25 and end in mine
        moved = list(theirs)
        moved[moved.index(start)] = min(end, 25)
        left = tuple(25 if hit and point == end else point for point in mine)
        rest = _replies(left, tuple(sorted(moved)), dice[1:])
        found |= {(dice[0] + pips, hit or hit_later) for pips, hit_later in rest}
    return found


def shots(board):
    total = 0
    for a, b in product(range(1, 7), repeat=2):
        orders = [(a,) * 4] if a == b else [(a, b), (b, a)]
        replies = set().union(*(_replies(*map(tuple, board), order) for order in orders))
        total += max(replies)[1]  # the rules demand the most pips, and a hit sorts last
    return total


def among(board, low, high):
    return sum(low <= point <= high for point in board[0])


def on(board, point):
    return among(board, point, point)


def contact(board):
    return any(theirs < mine for mine in board[0] for theirs in board[1])


def prime(board):
    return max(
        length
        for start in range(min(board[1]) + 1, 26)
        for length in range(26 - start)
        if all(on(board, point) > 1 for point in range(start, start + length))
    )


# Each count, and whether the best play must have more of it.
COUNTS = {
    "shots": (shots, False),
    "blots": (lambda b: sum(on(b, p) == 1 for p in range(min(b[1]) + 1, 25)), False),
    "prime": (prime, True),
    "escapes": (lambda b: among(b, 14, 25), False),
    "runs": (lambda b: among(b, 19, 25), False),
    "stays_back": (lambda b: among(b, 19, 25), True),
    "advances": (lambda b: max(b[0]), False),
    "waits": (lambda b: max(b[0]), True),
    "buries_fewer": (lambda b: among(b, 1, 2), False),
    "builders": (lambda b: sum(on(b, p) == 1 or on(b, p) > 2 for p in range(4, 12)), True),
    "unstacks": (lambda b: max(on(b, p) for p in range(1, 25)), False),
    "brings_home": (lambda b: among(b, 7, 25), False),
    "wastes_less": (lambda b: sum(p - 6 for p in b[0] if p > 6), False),
}
FIGURES = {"wins": "win", "wins_gammons": "win_gammon", "saves_gammons": "lose_gammon"}


def holds(reason, position, best_steps, other_steps, chances=()):
    """Whether the reason is true of the best play and untrue of the other."""
    fact, x, y = reason
    before = board_of(position)
    (best, hits), (other, other_hits) = played(before, best_steps), played(before, other_steps)
    if fact in COUNTS:
        count, more = COUNTS[fact]
        left_home = fact not in ("escapes", "runs") or among(best, 19, 25) < among(before, 19, 25)
        return (x, y) == (count(best), count(other)) and (x > y if more else x < y) and left_home
    if fact in FIGURES:
        exact = [100 * getattr(one, FIGURES[fact]) for one in chances]
        near = abs(x - exact[0]) <= 0.501 and abs(y - exact[1]) <= 0.501
        return near and (x < y if fact == "saves_gammons" else x > y)
    was, now, otherwise = (on(board, x) for board in (before, best, other))
    last = max(before[0])
    return {
        "hits": hits == [x] and not other_hits,
        "hits_more": x == len(hits) > len(other_hits) == y,
        "hits_elsewhere": x in set(hits) - set(other_hits) and y in set(other_hits) - set(hits),
        "avoids_loose_hit": x <= 6 and x in other_hits and x not in hits and otherwise == 1,
        "makes_point": x < 19 and was < 2 <= now and otherwise < 2,
        "makes_anchor": x >= 19 and was < 2 <= now and otherwise < 2,
        "keeps_point": x < 19 and min(was, now) >= 2 > otherwise,
        "keeps_anchor": x >= 19 and min(was, now) >= 2 > otherwise,
        "clears_point": x == last and was >= 2 and now == 0 < otherwise,
        "starts_point": (was, now, otherwise) == (0, 1, 0),
        "fills_gap": x <= 6 and was == otherwise == 0 < now,
        "splits": (was, now) == (0, 1)
        and [on(b, last) for b in (before, best, other)] == [2, 1, 2],
        "bears_off": (x, y) == tuple(on(b, 0) - on(before, 0) for b in (best, other)) and x > y,
        "keeps_contact": contact(best) and not contact(other),
        "breaks_contact": contact(other) and not contact(best),
    }[fact]
