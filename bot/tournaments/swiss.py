"""Swiss pairing, as a maximum-weight matching of the players who have not yet met."""

from collections import Counter
from itertools import combinations

import rustworkx

from bot.model.tournament import Crosstable, Outcome, Pairing
from bot.tournaments.ranking import points_of

# Each cost outweighs all of those below it together, so they act in this order.
_BYE_COST = 10**12  # for each player ranked below the one who gets the bye
_SCORE_COST = 10**7  # for the square of a difference in points
_NO_COST = 10**15  # weights are this less the cost, since the library looks for the heaviest


def pair(crosstable: Crosstable) -> list[Pairing]:
    """Pair the next round, or return nothing if every way to do so repeats a meeting or a bye.

    The bye, worth a point, goes to the lowest player who can have it. Points are then as equal as
    they can be, and among equals the upper half of the seeds meets the lower half.
    """
    points = points_of(crosstable)
    order = sorted(crosstable.remaining, key=lambda seed: -points[seed])
    level = Counter(points[seed] for seed in order)
    met = {frozenset(pairing.seeds) for pairing in crosstable.pairings}  # a bye is a set of one
    nobody = len(order)  # an extra node, for an odd number: its partner gets the bye

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nobody + nobody % 2))
    for (i, a), (j, b) in combinations(enumerate(order), 2):
        if frozenset((a, b)) not in met:
            gap = points[a] - points[b]
            ideal = 1 if gap else level[points[a]] // 2  # how far apart in the order
            graph.add_edge(i, j, _SCORE_COST * gap**2 + (j - i - ideal) ** 2)
    for i, seed in enumerate(order):
        if nobody % 2 and frozenset((seed,)) not in met:
            graph.add_edge(i, nobody, _BYE_COST * (nobody - 1 - i))

    matching = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: _NO_COST - cost
    )
    if 2 * len(matching) < len(graph):
        return []
    pairs = sorted((sorted(pair) for pair in matching), key=lambda pair: (nobody in pair, pair))
    number = crosstable.round + 1
    return [
        Pairing(number, slot, (order[i], None), Outcome.BYE, order[i])
        if j == nobody
        else Pairing(number, slot, (order[i], order[j]))
        for slot, (i, j) in enumerate(pairs)
    ]
