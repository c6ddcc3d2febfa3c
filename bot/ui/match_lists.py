"""Lists of a player's matches: those under way, and those finished."""

from discord import SelectOption

from bot.store.records import DIRECT, Player, Table
from bot.store.results import PAGE_SIZE
from bot.tables import Moment, pace
from bot.ui import board, ending, text
from bot.ui.controls import address, menu, pager
from bot.ui.message import Message

_GAMES_A_PAGE = 6  # links are long, and a message holds 2,000 characters


def link(table: Table) -> str:
    venue = table.venue
    server = "@me" if venue.guild_id == DIRECT else venue.guild_id
    message = f"/{table.message_id}" if table.message_id else ""
    return f"https://discord.com/channels/{server}/{venue.channel_id}{message}"


def title(table: Table, user_id: int | None) -> str:
    """Plain text, for menus: "vs Bob, 2-1 in a match to 5"."""
    seat = table.side_of(user_id)
    return f"vs {text.one_line(table.names[1 - seat])}, {_score(table, seat)}"


def games_message(tables: list[Table], user_id: int, page: int, moment: Moment) -> Message:
    if not tables:
        return Message("You have no match under way here. Start one with `/challenge`.")

    def waiting(table: Table) -> bool:
        return table.seat_of(user_id) not in (table.match.awaited, table.match.situation.to_act)

    tables = sorted(tables, key=lambda table: (waiting(table), pace.time_left(table, moment.now)))
    page = min(page, (len(tables) - 1) // _GAMES_A_PAGE)
    lines = ["## Your matches"]
    for table in tables[page * _GAMES_A_PAGE :][:_GAMES_A_PAGE]:
        seat = table.side_of(user_id)
        turn = "⏳ Their turn" if waiting(table) else "🎲 **Your turn**"
        due = text.when(moment.unix_time + pace.time_left(table, moment.now))
        where = link(table) if table.computer is not None else f"due {due} {link(table)}"
        if table.timer.stranded:
            where = "I cannot post in its channel: use `/resume` where you want to go on."
        lines.append(
            f"{turn} vs {text.bold(table.names[1 - seat])}, {_score(table, seat)}\n{where}"
        )
    more = len(tables) > (page + 1) * _GAMES_A_PAGE
    return Message("\n".join(lines), [pager("games", page, more)])


def history_message(finished: list[tuple[Table, float]], user_id: int, page: int) -> Message:
    if not finished:
        return Message("There is no finished match to show here.")
    lines, options = ["## Finished matches"], []
    for number, (table, ended_at) in enumerate(finished[:PAGE_SIZE], page * PAGE_SIZE + 1):
        seat = table.side_of(user_id)
        result = {None: "No result", seat: "Won", 1 - seat: "Lost"}[table.match.winner]
        change = table.players[seat].change
        rated = "" if change is None else f" ({change:+.1f})"
        against = f"vs {text.bold(table.names[1 - seat])}, {_score(table, seat)}"
        lines.append(f"`{number}` {result}{rated} {against} <t:{int(ended_at)}:d>")
        options.append(
            SelectOption(label=f"{number}. {result} {title(table, user_id)}", value=str(table.id))
        )
    choose = menu("Open a match: report, replay, download", "record", options)
    more = len(finished) > PAGE_SIZE
    return Message("\n".join(lines), [[choose], pager(address("history", user_id), page, more)])


def record_message(table: Table, reader: Player) -> Message:
    match, seat = table.match, table.side_of(reader.user_id)
    first, second = (text.bold(table.names[each]) for each in (seat, 1 - seat))
    lines = [f"{first} vs {second}, {_score(table, seat)}", *ending.outcome_lines(table)]
    drawn = board.picture(
        match.situation,
        reader.preferences,
        match.last_turn,
        names=table.names,
        viewer=seat,
        result=match.result,
    )
    return Message("\n".join(lines), ending.record_rows(table), drawn)


def _score(table: Table, seat: int) -> str:
    now = table.match.situation
    if not now.length and not any(now.score):
        return text.length(now.length)
    return f"{now.score[seat]}-{now.score[1 - seat]} in {text.length(now.length)}"
