"""The message for a turn: what happened, the board, who must act, and their controls."""

from contextlib import suppress

from bot.formats import FormatError, gnubg_id, xgid
from bot.rules import Draft, Match, Seat, Steps, Turn, write_steps
from bot.store.records import Preferences, Stage, Table
from bot.tables import Moment, pace
from bot.tables.showing import Scene, moves_checkers
from bot.ui import board, ending, text
from bot.ui.message import Attachment, Message
from bot.ui.narration import narrate, tell_turn
from bot.ui.turn_controls import Focus, turn_rows


def turn_message(table: Table, scene: Scene, moment: Moment, focus: Focus | None = None) -> Message:
    """Only a table's latest scene calls on anyone or carries controls."""
    match = scene[-1].match
    live = scene[-1].step == table.step
    told = retell(table, scene)
    moved = next((e.match.last_turn for e in scene if moves_checkers(e)), match.last_turn)
    if not live:
        return Message(told, attachment=_picture(table, match, moved))
    if match.over:
        return ending.final_message(table, scene, told, _picture(table, match, moved))

    now, focus = match.situation, focus or Focus()
    if now.dice and not focus.draft and not match.offer and not table.awaits_computer:
        focus = Focus(Draft.of(now.position, now.dice))
    called, call = _call(table, focus)
    player = table.players[called]
    pinged = player.user_id and player.preferences.pings and called != table.computer
    return Message(
        "\n".join([told, call, *_small_print(table, focus, moment)]),
        turn_rows(table, focus),
        _picture(table, match, moved, focus.draft.steps if focus.draft else ()),
        [player.user_id] if player.user_id and pinged else [],
    )


def retell(table: Table, scene: Scene) -> str:
    """What happened: all that is still true of a message once the turn has moved on."""
    return "\n".join(narrate(table, scene) + ending.game_lines(table, scene[-1]))


def private_board(
    table: Table, viewer: Seat, preferences: Preferences, turns: list[Turn]
) -> Message:
    now = table.match.situation
    waiting = f"Waiting for {text.bold(table.names[table.match.awaited])}."
    lines = [*(tell_turn(table, turn) for turn in turns), waiting, *position_ids(table)]
    drawn = board.picture(now, preferences, table.match.last_turn, names=table.names, viewer=viewer)
    return Message("\n".join(lines), attachment=drawn)


def position_ids(table: Table) -> list[str]:
    """Not in a rated match, where an ID would be one paste away from an engine's advice."""
    if table.terms.rated:
        return []
    ids = [xgid(table.match.situation)]
    with suppress(FormatError):  # its cube has a lower ceiling
        ids.append(gnubg_id(table.match.situation))
    return [text.small(f"`{position_id}`") for position_id in ids]


def _picture(table: Table, match: Match, moved: Turn | None, draft: Steps = ()) -> Attachment:
    viewer = match.result.winner if match.result else match.awaited
    if viewer == table.computer:
        viewer = 1 - viewer
    return board.picture(
        match.situation,
        table.players[viewer].preferences,
        moved,
        names=table.names,
        viewer=viewer,
        draft=draft,
        result=match.result,
    )


def _call(table: Table, focus: Focus) -> tuple[Seat, str]:
    """The seat that the message is for, and what it asks of them."""
    match, timer = table.match, table.timer
    seat, now = match.awaited, match.situation
    if table.awaits_computer:
        return seat, f"{text.bold(table.names[seat])} is thinking…"
    if timer.repost and timer.stage is Stage.LATE:
        late, waiting = text.bold(table.names[now.to_act]), table.players[1 - now.to_act]
        claim = f"{text.mention(waiting)}, you may claim the match, or wait for them."
        return 1 - now.to_act, f"⏰ {late} is out of time. {claim}"
    if timer.repost and timer.stage is Stage.REMINDED:
        return now.to_act, f"⏰ {text.mention(table.players[now.to_act])}, it is still your turn."
    return seat, f"{text.mention(table.players[seat])}, {_prompt(match, focus)}"


def _prompt(match: Match, focus: Focus) -> str:
    now = match.situation
    stake, doubled = text.count(now.cube.value, "point"), 2 * now.cube.value
    if match.offer:
        return "do you accept?"
    if focus.asking == "double":
        return f"double the stake to {doubled}? If they take, only they can double next."
    if focus.asking == "drop":
        return f"give up this game for {stake}?"
    if now.doubled:
        return f"take and play on for {doubled} points, or drop and lose {stake}?"
    if not focus.draft:
        return "roll, or double first." if now.may_double else "your roll."
    assert now.dice
    if not focus.draft.steps:
        return f"your move with **{text.roll(now.dice)}**."
    if focus.draft.play:
        return f"play `{write_steps(focus.draft.steps)}`?"
    left = ", ".join(map(str, focus.draft.dice_left))
    return f"so far `{write_steps(focus.draft.steps)}`. Still to play: **{left}**."


def _small_print(table: Table, focus: Focus, moment: Moment) -> list[str]:
    notes = []
    dice = table.match.situation.dice
    # Until the buttons are familiar: a player's first few turns of the match.
    if focus.draft and dice and max(table.match.turns) < 3 and not focus.draft.play:
        both = f"Blue buttons play the {max(dice)}, grey ones the {min(dice)}"
        notes.append(f"Each button plays one {dice[0]}" if dice[0] == dice[1] else both)
    if table.computer is None:
        left = pace.time_left(table, moment.now)
        match = table.match
        whose = (
            f"{text.plain(table.names[match.situation.to_act])}'s time" if match.offer else "Time"
        )
        notes.append(
            f"{whose} {'runs' if left > 0 else 'ran'} out {text.when(moment.unix_time + left)}"
        )
        if match.awaited != match.situation.to_act:
            notes.append("The offer does not stop it: they can withdraw it and play on")
    return list(map(text.small, notes))
