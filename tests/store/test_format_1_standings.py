"""The ratings and results in a database of release 0.1.0."""

from bot.store import history_rows, standing_rows
from tests.store.conftest import BLACK, SERVER, WHITE


async def test_ratings_and_results(service):
    board = await service.read(standing_rows.leaderboard, SERVER, WHITE, "rating", 0)
    rows = [(row.name, round(row.rating, 1), row.wins, row.points) for _, row in board.rows]
    assert rows == [("White", 1517.3, 1, 3), ("Black", 1482.7, 0, 0)]
    assert [each.won for each in await service.read(history_rows.outcomes, SERVER, BLACK)] == [
        False
    ]
