"""The message for a turn: who must act, what happened, the board, and the controls."""

from contextlib import suppress

from bot.chat import text
from bot.chat.message import Attachment, Message
from bot.chat.messages import board_attachment
from bot.chat.messages.matches.final_message import final_message
from bot.chat.messages.matches.narration import narrate, tell_turn
from bot.chat.messages.matches.rating_lines import short_win_warning
from bot.chat.messages.matches.turn_controls import Focus, button_legend, turn_rows
from bot.formats import FormatError, gnubg_id, xgid
from bot.language import Language, translatable
from bot.matches.clock import reserves, time_left
from bot.model import Event, LiveMatch, MatchUpdate, Moment, Preferences, Repost
from bot.rules import Draft, Match, Seat, Steps, Turn, write_steps
from bot.rules.actions import Offer, Refuse

_WHY_AGAIN: dict[Repost | None, str] = {
    "outage": translatable(
        "I was out of reach for a while. None of that time counts against anyone."
    ),
    "restored": translatable(
        "My records were restored from a backup, so the match goes on from here."
    ),
    "extended": translatable("The round was extended, so both reserves have grown."),
    "locked_out": translatable(
        "This turn's time starts again, since the player to act may have been shut out."
    ),
}


def turn_message(
    lang: Language,
    update: MatchUpdate,
    events: list[Event],
    now: Moment,
    focus: Focus | None = None,
) -> Message:
    """Tell these events and show the board after them.

    Only the message with a match's latest event calls on anyone or has controls.
    """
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
        *(short_win_warning(lang, live, win) for win in update.short_wins),
        *([lang.say(_WHY_AGAIN[repost])] if repost in _WHY_AGAIN else []),
        *narrate(lang, live, events),
        *(
            lang.say("{player}, the match goes on.", player=text.mention(lang, live.players[seat]))
            for seat in told
        ),
        *_small_print(lang, live, focus, now, left),
    ]
    players = [live.players[seat] for seat in (called, *told) if seat != live.computer]
    return Message(
        "\n".join(lines),
        turn_rows(lang, live, focus, late=left <= 0 and live.computer is None),
        _picture(lang, live, match, moved, focus.draft.steps if focus.draft else ()),
        [player.user_id for player in players if player.user_id and player.preferences.pings],
    )


def past_turn(lang: Language, live: LiveMatch, events: list[Event]) -> Message:
    """Word what an old turn's message is cut down to: its events, with no board or controls."""
    return Message(" ".join(narrate(lang, live, events)))


def computer_stuck(lang: Language) -> Message:
    return Message(
        lang.say(
            "The computer cannot play just now, and will keep trying. `/cancel` ends this game with"
            " no result."
        )
    )


def thread_gone(lang: Language, live: LiveMatch) -> Message:
    first, second = map(text.bold, text.names(lang, live))
    return Message(
        lang.say(
            "The thread of {first} and {second} is gone, but their match is safe. Either can"
            " `/resume` it.",
            first=first,
            second=second,
        )
    )


def private_board(
    lang: Language, live: LiveMatch, viewer: Seat, preferences: Preferences, turns: list[Turn]
) -> Message:
    """Show the board and the last few turns, with no controls, to someone who is not to act."""
    match = live.match
    waiting = lang.say("Waiting for {name}.", name=text.bold(text.names(lang, live)[match.awaited]))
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
    """Give the position's IDs, as lines of small print.

    A rated match shows none, since an ID is one paste away from an engine's advice.
    """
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
    """Return the seat that the message is for, and the first line, which calls on that player."""
    seat, to_act = live.match.awaited, live.match.situation.to_act
    if live.awaits_computer:
        return seat, lang.say("{name} is thinking…", name=text.bold(text.names(lang, live)[seat]))
    if repost == "late":
        return 1 - to_act, "⏰ " + lang.say(
            "{player}, {name} is out of time. You may claim the match, or wait.",
            player=text.mention(lang, live.players[1 - to_act]),
            name=text.bold(text.names(lang, live)[to_act]),
        )
    if repost == "reminder":
        player = text.mention(lang, live.players[to_act])
        reminder = lang.say("{player}, it is still your turn.", player=player)
        return to_act, f"⏰ {reminder} {_cost_of_running_out(lang, live)}"
    return seat, _prompt(lang, live, focus, text.mention(lang, live.players[seat]))


def _cost_of_running_out(lang: Language, live: LiveMatch) -> str:
    now = live.match.situation
    if live.computer is not None:
        if live.match.each_has_had_two_turns:
            return lang.say("A week after your day is up, I close this game as your loss.")
        return lang.say("A week after your day is up, I close this game with no result.")
    if not live.terms.time.needs_claim:
        return lang.say("If your time runs out, you lose the match at once.")
    if now.length:
        return lang.say("If your time runs out, it can cost you the match.")
    return lang.plural(
        "If your time runs out, it can cost you {count} point.",
        "If your time runs out, it can cost you {count} points.",
        now.worst_loss(now.to_act) * now.cube.value,
    )


def _also_told(live: LiveMatch, events: list[Event], repost: Repost | None) -> set[Seat]:
    """Return the seats that need to hear of this message, though it may not be their turn."""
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


def _offer_prompt(lang: Language, live: LiveMatch, offer: Offer, player: str) -> str:
    now = live.match.situation
    facts = {"player": player, "name": text.bold(text.names(lang, live)[offer.seat])}
    if not offer.win:
        return lang.say(
            "{player}, {name} would like to stop with no result. Do you accept?", **facts
        )
    points = offer.win * now.cube.value
    if 0 < now.length <= now.score[1 - offer.seat] + points:
        return lang.plural(
            "{player}, {name} would resign for {count} point, which wins you the match."
            " Do you accept?",
            "{player}, {name} would resign for {count} points, which wins you the match."
            " Do you accept?",
            points,
            **facts,
        )
    return lang.plural(
        "{player}, {name} would resign for {count} point. Do you accept?",
        "{player}, {name} would resign for {count} points. Do you accept?",
        points,
        **facts,
    )


def _prompt(lang: Language, live: LiveMatch, focus: Focus, player: str) -> str:
    """Ask the player for their next decision. `player` is their mention."""
    match, now = live.match, live.match.situation
    stake = now.cube.value
    if match.offer:
        return _offer_prompt(lang, live, match.offer, player)
    if focus.asking == "double":
        return lang.say(
            "{player}, double the stake to {cube}? If they take, only they can double next.",
            player=player,
            cube=2 * stake,
        )
    if focus.asking == "drop":
        return lang.plural(
            "{player}, give up this game for {count} point?",
            "{player}, give up this game for {count} points?",
            stake,
            player=player,
        )
    if now.doubled:
        return lang.plural(
            "{player}, you are doubled: take and play on for {count} point,"
            " or drop and lose {stake}?",
            "{player}, you are doubled: take and play on for {count} points,"
            " or drop and lose {stake}?",
            2 * stake,
            player=player,
            stake=stake,
        )
    if not focus.draft:
        if now.may_double:
            return lang.say("{player}, roll, or double first.", player=player)
        return lang.say("{player}, your roll.", player=player)
    assert now.dice
    if not focus.draft.steps:
        roll = text.roll(now.dice)
        return lang.say("{player}, your move with **{roll}**.", player=player, roll=roll)
    play = write_steps(focus.draft.steps)
    if focus.draft.play:
        return lang.say("{player}, play `{play}`?", player=player, play=play)
    return lang.say(
        "{player}, so far `{play}`. Still to play: **{dice}**.",
        player=player,
        play=play,
        dice=lang.series(map(str, focus.draft.dice_left)),
    )


def _small_print(
    lang: Language, live: LiveMatch, focus: Focus, now: Moment, left: float
) -> list[str]:
    notes, match = [], live.match
    dice, to_act = match.situation.dice, match.situation.to_act
    # The buttons are explained only in the first few turns of a match.
    if max(match.turns) < 3 and not live.awaits_computer and not match.offer:
        if focus.draft and dice and not focus.draft.play:
            notes.append(button_legend(lang, dice))
        elif match.situation.may_double and not (focus.asking or live.has_tutor(to_act)):
            # Translators: "Keep rolling" is the label of a button.
            notes.append(
                lang.say("Keep rolling rolls for you all game, until you stop it to double")
            )
    if live.computer is None:
        notes.append(_deadline(lang, live, now.unix, left))
        if live.terms.time.reserve:
            notes.append(_reserves(lang, live, now))
        if match.awaited != to_act:
            notes.append(
                lang.say("The clock keeps running, and the offer can be withdrawn to play on")
            )
    return list(map(text.small, notes))


def _reserves(lang: Language, live: LiveMatch, now: Moment) -> str:
    names, left = text.names(lang, live), reserves(live, now)
    # Translators: {turn} is a turn's own time, and the others are each player's time in reserve.
    return lang.say(
        "After {turn}, your reserve runs. {first} has {first_time}, and {second} {second_time}",
        turn=lang.duration(live.terms.time.turn),
        first=text.plain(names[0]),
        second=text.plain(names[1]),
        first_time=lang.duration(left[0]),
        second_time=lang.duration(left[1]),
    )


def _deadline(lang: Language, live: LiveMatch, unix_time: float, left: float) -> str:
    """Say when the turn's time ends. During an offer it is unclear whose, so name the player."""
    when = text.when(unix_time + left)
    if live.match.offer:
        name = text.plain(text.names(lang, live)[live.match.situation.to_act])
        if left > 0:
            return lang.say("{name}'s time runs out {when}", name=name, when=when)
        return lang.say("{name}'s time ran out {when}", name=name, when=when)
    if left > 0:
        # Translators: {when} reads as "in 3 hours".
        return lang.say("Time runs out {when}", when=when)
    # Translators: {when} reads as "3 hours ago".
    return lang.say("Time ran out {when}", when=when)
