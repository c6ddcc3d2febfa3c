"""The private menus of ways to stop."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import RED, Control, button
from bot.chat.message import Message
from bot.chat.messages.matches.turn_controls import Claim
from bot.language import Language
from bot.model import LiveMatch, MatchStep
from bot.rules import RuleError, Seat, Win
from bot.rules.actions import Offer


class MakeOffer(Address, frozen=True, tag="MakeOffer"):
    at: MatchStep
    win: Win | None  # None offers to cancel


class Concede(Address, frozen=True, tag="Concede"):
    at: MatchStep


class ShowBoard(Address, frozen=True, tag="ShowBoard"):
    at: MatchStep


def resign_menu(lang: Language, live: LiveMatch, seat: Seat) -> Message:
    now = live.match.situation
    cost = text.count(now.worst_loss(seat) * now.cube.value, "point")
    offers: list[Control] = []
    if now.doubled and seat == now.to_act:
        how = "To give up just this game, drop the double."
    elif why_not := _why_not(live, Offer(seat, Win.SINGLE)):
        how = f"You cannot offer to resign just now. {why_not}"
    else:
        how = "**Offer to resign** this game for the points shown. Your opponent may refuse."
        offers = [_resignation(live, seat, win) for win in possible_offers(live, seat)]
    return Message(
        f"{how}\n**Concede** needs no answer, and costs you"
        f" {'the whole match' if now.length else cost}.",
        [offers, [button("Concede", Concede(live.at), RED)]],
    )


def more_menu(lang: Language, live: LiveMatch, seat: Seat, may_claim: bool) -> Message:
    """All that slash commands would do, for a player who has none."""
    resigning, others = (
        resign_menu(lang, live, seat),
        [button("Show the board", ShowBoard(live.at))],
    )
    if live.awaits_computer or not _why_not(live, Offer(seat, None)):
        others.append(button("Offer to cancel", MakeOffer(live.at, None)))
    if may_claim:
        others.append(button("Claim the match", Claim(live.at), RED, "⏰"))
    words = resigning.text
    if live.computer is None:
        words += (
            "\nI cannot send reminders here. If your opponent's time runs out, claim from here."
        )
    return Message(words, [*resigning.rows, others])


def _why_not(live: LiveMatch, offer: Offer) -> str | None:
    try:
        live.match.after(offer)
    except RuleError as error:
        return str(error)
    return None


def possible_offers(live: LiveMatch, seat: Seat) -> list[Win]:
    """The resignations that could be offered now, up to the first that loses the match."""
    allowed = [win for win in Win if not _why_not(live, Offer(seat, win))]
    return [win for win in allowed if win == 1 or not _loses_match(live, seat, win - 1)]


def _resignation(live: LiveMatch, seat: Seat, win: Win) -> Control:
    points = win * live.match.situation.cube.value
    cost = "loses the match" if _loses_match(live, seat, win) else text.count(points, "point")
    return button(f"{win.name.capitalize()} ({cost})", MakeOffer(live.at, win))


def _loses_match(live: LiveMatch, seat: Seat, times: int) -> bool:
    now = live.match.situation
    return 0 < now.length <= now.score[1 - seat] + times * now.cube.value
