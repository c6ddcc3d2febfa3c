"""The private menus from which a player resigns, concedes, or offers to cancel."""

from bot.chat.address import Address
from bot.chat.controls import RED, Control, button
from bot.chat.message import Message
from bot.chat.messages.matches.turn_controls import claim_button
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
    """Offer the ways of giving up that are open to this player now, each with its cost."""
    now = live.match.situation
    offers: list[Control] = []
    if now.doubled and seat == now.to_act:
        how = lang.say("To give up just this game, drop the double.")
    elif error := _why_not(live, Offer(seat, Win.SINGLE)):
        how = lang.say("You cannot offer to resign just now.") + " " + error.explain(lang)
    else:
        how = lang.say(
            "**Offer to resign** this game for the points shown. Your opponent may refuse."
        )
        offers = [
            button(_offer_label(lang, live, seat, win), MakeOffer(live.at, win))
            for win in possible_offers(live, seat)
        ]
    if now.length:
        cost = lang.say("**Concede** needs no answer, and costs you the whole match.")
    else:
        cost = lang.plural(
            "**Concede** needs no answer, and costs you {count} point.",
            "**Concede** needs no answer, and costs you {count} points.",
            now.worst_loss(seat) * now.cube.value,
        )
    # Translators: a button that gives up at once. Unlike a resignation, it cannot be refused.
    concede = button(lang.say("Concede"), Concede(live.at), RED)
    return Message(f"{how}\n{cost}", [offers, [concede]])


def more_menu(lang: Language, live: LiveMatch, seat: Seat, may_claim: bool) -> Message:
    """Offer as buttons what the slash commands do, for a player who has not added the bot."""
    resigning = resign_menu(lang, live, seat)
    others = [button(lang.say("Show the board"), ShowBoard(live.at))]
    may_cancel = not live.tournament_channel_id and not _why_not(live, Offer(seat, None))
    if live.awaits_computer or may_cancel:
        others.append(button(lang.say("Offer to cancel"), MakeOffer(live.at, None)))
    if may_claim:
        others.append(claim_button(lang, live))
    lines = [resigning.text]
    if live.computer is None:
        lines.append(
            lang.say(
                "I cannot send reminders here. If your opponent's time runs out, claim from here."
            )
        )
    return Message("\n".join(lines), [*resigning.rows, others])


def possible_offers(live: LiveMatch, seat: Seat) -> list[Win]:
    """List the resignations that could be offered now, up to the first that loses the match."""
    allowed = [win for win in Win if not _why_not(live, Offer(seat, win))]
    return [win for win in allowed if win == 1 or not _loses_match(live, seat, win - 1)]


def _why_not(live: LiveMatch, offer: Offer) -> RuleError | None:
    try:
        live.match.after(offer)
    except RuleError as error:
        return error
    return None


def _offer_label(lang: Language, live: LiveMatch, seat: Seat, win: Win) -> str:
    points, loses_match = win * live.match.situation.cube.value, _loses_match(live, seat, win)
    match win:
        case Win.SINGLE if loses_match:
            return lang.say("Single (loses the match)")
        case Win.SINGLE:
            return lang.plural("Single ({count} point)", "Single ({count} points)", points)
        case Win.GAMMON if loses_match:
            return lang.say("Gammon (loses the match)")
        case Win.GAMMON:
            return lang.plural("Gammon ({count} point)", "Gammon ({count} points)", points)
        case Win.BACKGAMMON if loses_match:
            return lang.say("Backgammon (loses the match)")
        case Win.BACKGAMMON:
            return lang.plural("Backgammon ({count} point)", "Backgammon ({count} points)", points)


def _loses_match(live: LiveMatch, seat: Seat, times: int) -> bool:
    now = live.match.situation
    return 0 < now.length <= now.score[1 - seat] + times * now.cube.value
