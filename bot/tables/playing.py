"""What players, moderators and the computer do at a table."""

from msgspec.structs import replace

from bot.rules.actions import Abort, Action, Forfeit, Offer
from bot.store import Db, erasure, matches
from bot.store.records import Table
from bot.tables import finding, showing
from bot.tables.challenging import check_allowed, check_free
from bot.tables.errors import RefusedError
from bot.tables.finding import Request
from bot.tables.intents import Intent
from bot.tables.sitting import Moment, Sitting


def act(db: Db, moment: Moment, request: Request, intent: Intent) -> Table:
    table, seat = finding.seated(db, request)
    table.tally.seed = request.interaction_id
    sitting = Sitting(db, table, moment)
    action = intent(sitting, seat)
    if request.step and not isinstance(action, Offer | Forfeit):  # those have a private menu
        showing.note_seen(table)
    sitting.play(action)
    return sitting.save()


def act_for_computer(db: Db, moment: Moment, seen: Table, action: Action | None) -> Table | None:
    """Make the computer's action, None being a roll, unless the table has changed since `seen`."""
    table = matches.by_id(db, seen.id)
    if not table or table.step != seen.step:
        return table
    sitting = Sitting(db, table, moment)
    sitting.play(action or sitting.roll(table.match.situation.turn))
    return sitting.save()


def abort(db: Db, moment: Moment, request: Request) -> Table:
    table = finding.open_table(db, request)
    if table.seat_of(request.user_id) is not None:
        raise RefusedError("You cannot abort your own match. Offer to `/cancel` it, or `/resign`.")
    sitting = Sitting(db, table, moment)
    sitting.play(Abort("moderator"))
    return sitting.save()


def move_here(db: Db, moment: Moment, request: Request) -> Table:
    """Bring a match whose channel is lost to the one that the request came from."""
    table = finding.any_table(db, request)
    if table.match.over or not table.timer.stranded:
        raise RefusedError("That match no longer needs to be moved.")
    check_allowed(db, request.venue)
    check_free(db, request.venue)
    # It began before another audience, so from now on it is listed only to its players.
    table.venue, table.message_id = replace(request.venue, private=True), None
    return Sitting(db, table, moment).save()


def forget(db: Db, moment: Moment, user_id: int) -> None:
    """Erase a player, forfeiting their open matches."""
    for table in matches.open_for(db, user_id):
        sitting = Sitting(db, table, moment)
        sitting.play(Forfeit(table.side_of(user_id), "left"))
        sitting.save()
    erasure.erase_player(db, user_id)
