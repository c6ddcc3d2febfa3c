"""Keeping track of what the players have been shown, and of what they are still owed."""

from msgspec.structs import replace

from bot.rules.actions import Abort, Forfeit, Move, Opening
from bot.store import Db, matches
from bot.store.records import Event, Table, Timer
from bot.tables import pace
from bot.tables.sitting import Moment, Sitting

Scene = list[Event]  # what one message tells


def scenes(events: list[Event]) -> list[Scene]:
    """A picture for each turn that moves a checker, and one for a game's end."""
    told: list[Scene] = [[]]
    for event in events:
        opens = isinstance(event.action, Opening) and told[-1]
        if opens or (moves_checkers(event) and any(map(moves_checkers, told[-1]))):
            told.append([])
        told[-1].append(event)
    return told


def moves_checkers(event: Event) -> bool:
    return isinstance(event.action, Move) and bool(event.action.steps)


def note_shown(
    db: Db, moment: Moment, seen: Table, scene: Scene, message_id: int
) -> tuple[Table | None, int | None]:
    """Record a message that arrived. Returns the table, and any message that is now outdated."""
    table = matches.by_id(db, seen.id)
    if not table:
        return None, message_id
    # Two messages may be on their way at once, and be noted in either order.
    noted, arrived = (table.shown_step, table.message_id or 0), (scene[-1].step, message_id)
    outdated = min(noted, arrived)[1] if table.message_id != message_id else None
    if arrived < noted:
        return table, outdated
    table.shown_step, table.message_id = scene[-1].step, message_id
    table.story = [event for event in table.story if event.step >= scene[0].step]
    table.venue = replace(table.venue, unopened=False)
    timer = table.timer
    timer.attempts, timer.stranded = 0, False
    timer.repost &= timer.stage != seen.timer.stage
    if timer.deadline is None and not table.owes_message and not table.awaits_computer:
        timer.deadline = moment.now + pace.time_left(table, moment.now)
    return Sitting(db, table, moment).save(), outdated


def note_seen(table: Table) -> None:
    """A click on the live board proves that it arrived, even if that has not been noted yet."""
    if table.unshown:
        table.story, table.shown_step = scenes(table.unshown)[-1], table.step
        table.message_id = None


def strand(db: Db, moment: Moment, channel_id: int) -> Table | None:
    """Stop the clock of a match whose channel is lost, until its board can be shown again."""
    if not (table := matches.in_channel(db, channel_id)):
        return None
    pace.stop_clock(table, moment.now)
    table.timer.repost = table.timer.stranded = True
    table.timer.attempts = max(table.timer.attempts, 1)
    return Sitting(db, table, moment).save()


def attend(db: Db, moment: Moment, match_id: int) -> Table | None:
    """Do what has fallen due at a table, and set the time of the next attempt in case it fails."""
    table = matches.by_id(db, match_id)
    if not table or table.due is None or table.due > moment.now:
        return None
    sitting = Sitting(db, table, moment)
    if table.match.over:
        if pace.abandoned(table, moment.now):  # its last message has nowhere to go
            table.shown_step, table.timer = table.step, Timer()
    elif pace.abandoned(table, moment.now):
        sitting.play(_abandoning(table))
    elif (stage := pace.stage(table, moment.now)) > table.timer.stage:
        table.timer.stage, table.timer.repost = stage, True
    table.timer.attempts += 1
    return sitting.save()


def _abandoning(table: Table) -> Abort | Forfeit:
    """The computer never leaves, so walking away from a game with it is no way out of a loss."""
    could_play = not table.owes_message and not table.awaits_computer
    if table.computer is not None and could_play and min(table.match.turns) >= 2:
        return Forfeit(1 - table.computer, "time")
    return Abort("abandoned")
