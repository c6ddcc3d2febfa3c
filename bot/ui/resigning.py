"""The private menu of ways to give up."""

from bot.rules import Seat, Win
from bot.store.records import Table
from bot.ui import text
from bot.ui.controls import RED, button
from bot.ui.message import Message
from bot.ui.turn_controls import at


def resign_menu(table: Table, seat: Seat) -> Message:
    now = table.match.situation
    worst, cube = now.worst_loss(seat), now.cube.value
    offers = []
    for win in [] if now.doubled else list(Win)[:worst]:
        final = 0 < now.length <= now.score[1 - seat] + win * cube
        label = f"{win.name.capitalize()} ({'loses the match' if final else win * cube})"
        offers.append(button(label, at(table, "resign", win.value)))
        if final:
            break
    cost = "the whole match" if now.length else text.count(worst * cube, "point")
    how = (
        "To give up just this game, drop the double."
        if now.doubled
        else "**Offer to resign** this game for the points shown. Your opponent may refuse."
    )
    return Message(
        f"{how}\n**Concede** needs no answer, and costs you {cost}.",
        [offers, [button("Concede", at(table, "concede"), RED)]],
    )
