"""The message for a turn: who must act, what happened, the board, and the controls."""

from contextlib import suppress

from bot.chat import text
from bot.chat.message import Attachment, Message
from bot.chat.messages import board_attachment
from bot.chat.messages.matches.final_message import final_message
from bot.chat.messages.matches.narration import narrate, tell_turn
from bot.chat.messages.matches.turn_controls import Focus, button_legend, turn_rows
from bot.formats import FormatError, gnubg_id, xgid
from bot.language import Language
from bot.matches.time_control import time_left
from bot.model import Event, LiveMatch, MatchUpdate, Moment, Preferences, Repost
from bot.rules import Draft, Match, Seat, Steps, Turn, write_steps
from bot.rules.actions import Offer, Refuse

_WHY_AGAIN: dict[Repost | None, str] = {
    "outage": "I was out of reach for a while. None of that time counts against anyone.",
    "restored": "My records were restored from a backup, so the match goes on from here.",
    "locked_out": "This turn's time starts again, since the player to act may have been shut out.",
}


def turn_message(
    lang: Language,
    update: MatchUpdate,
    events: list[Event],
    now: Moment,
    focus: Focus | None = None,
) -> Message:
    """Only the message with a match's latest event calls on anyone or has controls."""
    live, match, repost = update.live, events[-1].match, update.outbox.repost
    plays = (event.match.last_turn for event in reversed(events) if event.moves_checkers)
    moved = next(plays, match.last_turn)
    if events[-1].step != live.step:
        return Message(
            "\n".join(narrate(lang, live, events)), attachment=_picture(lang, live, match, moved)
        )
    if match.over:
        return final_message(lang, live, events, _picture(lang, live, match, moved))

    situation, focus, left = match.situation, focus or Focus(), time_left(live, now)
    if situation.dice and not focus.draft and not match.offer and not live.awaits_computer:
        focus = Focus(Draft.of(situation.position, situation.dice))
    called, call = _call(lang, live, repost, focus)
    told = [seat for seat in _also_told(live, events, repost) if seat != called]
    lines = [
        call,  # first, since it is what a phone's notification shows
        *([_WHY_AGAIN[repost]] if repost in _WHY_AGAIN else []),
        *narrate(lang, live, events),
        *(f"{text.mention(lang, live.players[seat])}, the match goes on." for seat in told),
        *_small_print(lang, live, focus, now.unix, left),
    ]
    players = [live.players[seat] for seat in (called, *told) if seat != live.computer]
    return Message(
        "\n".join(lines),
        turn_rows(lang, live, focus, late=left <= 0 and live.computer is None),
        _picture(lang, live, match, moved, focus.draft.steps if focus.draft else ()),
        [player.user_id for player in players if player.user_id and player.preferences.pings],
    )


def past_turn(lang: Language, live: LiveMatch, events: list[Event]) -> Message:
    """All that is still true of a message once play has moved on."""
    return Message(" ".join(narrate(lang, live, events)))


def private_board(
    lang: Language, live: LiveMatch, viewer: Seat, preferences: Preferences, turns: list[Turn]
) -> Message:
    match = live.match
    waiting = f"Waiting for {text.bold(text.names(lang, live)[match.awaited])}."
    lines = [*(tell_turn(lang, live, turn) for turn in turns), waiting, *position_ids(live)]
    drawn = board_attachment.picture(
        lang,
        match.situation,
        preferences,
        match.last_turn,
        names=text.names(lang, live),
        viewer=viewer,
    )
    return Message("\n".join(lines), attachment=drawn)


def position_ids(live: LiveMatch) -> list[str]:
    """Not in a rated match, where an ID would be one paste away from an engine's advice."""
    if live.terms.rated:
        return []
    ids = [xgid(live.match.situation)]
    with suppress(FormatError):  # its cube has a lower ceiling
        ids.append(gnubg_id(live.match.situation))
    return [text.small(f"`{position_id}`") for position_id in ids]


def _picture(
    lang: Language, live: LiveMatch, match: Match, moved: Turn | None, draft: Steps = ()
) -> Attachment:
    viewer = match.result.winner if match.result else match.awaited
    if viewer == live.computer:
        viewer = 1 - viewer
    return board_attachment.picture(
        lang,
        match.situation,
        live.players[viewer].preferences,
        moved,
        names=text.names(lang, live),
        viewer=viewer,
        draft=draft,
        result=match.result,
        cancelled=match.over and not match.result,
    )


def _call(lang: Language, live: LiveMatch, repost: Repost | None, focus: Focus) -> tuple[Seat, str]:
    """The seat that the message is for, and what it asks of them."""
    match = live.match
    seat, to_act = match.awaited, match.situation.to_act
    if live.awaits_computer:
        return seat, f"{text.bold(text.names(lang, live)[seat])} is thinking…"
    if repost == "late":
        late, waiting = (
            text.bold(text.names(lang, live)[to_act]),
            text.mention(lang, live.players[1 - to_act]),
        )
        return 1 - to_act, f"⏰ {waiting}, {late} is out of time. You may claim the match, or wait."
    if repost == "reminder":
        player, cost = text.mention(lang, live.players[to_act]), _cost_of_running_out(live)
        return to_act, f"⏰ {player}, it is still your turn. {cost}"
    return seat, f"{text.mention(lang, live.players[seat])}, {_prompt(lang, live, focus)}"


def _cost_of_running_out(live: LiveMatch) -> str:
    now = live.match.situation
    if live.computer is not None:
        how = "as your loss" if live.match.each_has_had_two_turns else "with no result"
        return f"A week after your day is up, I close this game {how}."
    points = text.count(now.worst_loss(now.to_act) * now.cube.value, "point")
    return f"If your time runs out, it can cost you {'the match' if now.length else points}."


def _also_told(live: LiveMatch, events: list[Event], repost: Repost | None) -> set[Seat]:
    """Those who need to hear of this message, though it may not be their turn."""
    if repost == "restored":
        return set(live.people)
    if repost in ("outage", "locked_out"):
        return {live.match.situation.to_act} & set(live.people)
    refused = {
        event.match.offered[-1]
        for event in events
        if isinstance(event.action, Refuse) and event.action.seat != event.match.offered[-1]
    }
    lapsed = {event.lapsed for event in events if event.lapsed is not None}
    return (refused | lapsed) & set(live.people) if not repost else set()


def _offer_prompt(lang: Language, live: LiveMatch, offer: Offer) -> str:
    now, who = live.match.situation, text.bold(text.names(lang, live)[offer.seat])
    if not offer.win:
        return f"{who} would like to stop with no result. Do you accept?"
    points = offer.win * now.cube.value
    wins = ", which wins you the match" * (0 < now.length <= now.score[1 - offer.seat] + points)
    return f"{who} would resign for {text.count(points, 'point')}{wins}. Do you accept?"


def _prompt(lang: Language, live: LiveMatch, focus: Focus) -> str:
    match, now = live.match, live.match.situation
    stake, doubled = text.count(now.cube.value, "point"), 2 * now.cube.value
    if match.offer:
        return _offer_prompt(lang, live, match.offer)
    if focus.asking == "double":
        return f"double the stake to {doubled}? If they take, only they can double next."
    if focus.asking == "drop":
        return f"give up this game for {stake}?"
    if now.doubled:
        return f"you are doubled: take and play on for {doubled} points, or drop and lose {stake}?"
    if not focus.draft:
        return "roll, or double first." if now.may_double else "your roll."
    assert now.dice
    if not focus.draft.steps:
        return f"your move with **{text.roll(now.dice)}**."
    if focus.draft.play:
        return f"play `{write_steps(focus.draft.steps)}`?"
    left = ", ".join(map(str, focus.draft.dice_left))
    return f"so far `{write_steps(focus.draft.steps)}`. Still to play: **{left}**."


def _small_print(
    lang: Language, live: LiveMatch, focus: Focus, unix_time: float, left: float
) -> list[str]:
    notes, match = [], live.match
    dice, to_act = match.situation.dice, match.situation.to_act
    # Until the buttons are familiar: a player's first few turns of the match.
    if max(match.turns) < 3 and not live.awaits_computer and not match.offer:
        if focus.draft and dice and not focus.draft.play:
            notes.append(button_legend(lang, dice))
        elif match.situation.may_double and not (focus.asking or live.has_tutor(to_act)):
            notes.append("Keep rolling rolls for you all game, until you stop it to double")
    if live.computer is None:
        whose = f"{text.plain(text.names(lang, live)[to_act])}'s time" if match.offer else "Time"
        notes.append(f"{whose} {'runs' if left > 0 else 'ran'} out {text.when(unix_time + left)}")
        if match.awaited != to_act:
            notes.append("The clock keeps running, and the offer can be withdrawn to play on")
    return list(map(text.small, notes))
