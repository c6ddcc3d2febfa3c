"""The end of a game, and of a match."""

from bot.rules.actions import Abort, Forfeit, Opening
from bot.store.records import Event, Table
from bot.tables.showing import Scene
from bot.ui import text
from bot.ui.controls import BLUE, Row, address, button
from bot.ui.message import Attachment, Message
from bot.ui.narration import tell_result


def game_lines(table: Table, last: Event) -> list[str]:
    """The result and the score, if this event ended a game."""
    now, result = last.match.situation, last.match.result
    if not result:
        return []
    if not now.length:
        return [tell_result(table, result)]
    first, second = (f"{text.plain(table.names[seat])} **{now.score[seat]}**" for seat in (0, 1))
    score = f"Score: {first}, {second}, in a match to {now.length}."
    return [score] if isinstance(last.action, Forfeit) else [tell_result(table, result), score]


def final_message(table: Table, scene: Scene, told: str, board: Attachment) -> Message:
    # Nobody has to act, but whoever did not end the match should hear that it is over.
    last = scene[-1]
    ender = None if isinstance(last.action, Abort | Opening) or last.automatic else last.action.seat
    if isinstance(last.action, Forfeit) and last.action.cause == "time":
        ender = 1 - last.action.seat
    absent = [
        player
        for seat, player in enumerate(table.players)
        if player.user_id and player.preferences.pings and seat not in (ender, table.computer)
    ]
    what = "match" if table.terms.length else "game"
    over = [f"{' '.join(map(text.mention, absent))}, the {what} is over."] if absent else []
    return Message(
        "\n".join(
            [told, *outcome_lines(table), *over, text.small(f"Dice secret: `{table.secret}`")]
        ),
        [[button("Rematch", address("rematch", table.id), BLUE, "🔁")], *record_rows(table)],
        board,
        [player.user_id for player in absent if player.user_id],
    )


def outcome_lines(table: Table) -> list[str]:
    winner = table.match.winner
    if winner is None:
        return ["It ends with no result."]
    lines = [f"🏆 {text.bold(table.names[winner])} wins the match!"] if table.terms.length else []
    ratings = [
        f"{text.plain(player.name)} **{player.rating:.0f}** ({player.change:+.1f})"
        for player in table.players
        if player.rating is not None
    ]
    if ratings:
        lines.append(f"Ratings: {', '.join(ratings)}")
    elif table.terms.rated:
        lines.append("Unrated, since it ended before both players had moved twice.")
    return lines


def record_rows(table: Table) -> list[Row]:
    return [
        [
            button("Report", address("report", table.id), emoji="📈"),
            button("Replay", address("replay", table.id), emoji="🎞️"),
        ],
        [
            button("Download", address("download", table.id), emoji="💾"),
            button("Verify dice", address("verify", table.id), emoji="🎲"),
        ],
    ]
