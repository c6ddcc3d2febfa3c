"""Acting on each match's clock when it reaches a reminder or runs out, and expiring challenges."""

from discord import RateLimited

from bot.app import App
from bot.chat import access
from bot.chat.failures import DISCORD_FAILURES
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.matches import challenging, clock, timeouts
from bot.matches.outages import OutageOver
from bot.model import Challenge, LiveMatch, MatchUpdate
from bot.store import challenge_rows, match_rows


class Deadlines(Job):
    def __init__(self, app: App) -> None:
        service = app.service
        matches = Scheduler(
            service, match_rows.soonest_due, self._act, "The clock of match", on_uptime=True
        )
        challenges = Scheduler(
            service, challenge_rows.soonest_due, self._expire, "Expiring challenge"
        )
        super().__init__(app, matches, challenges)
        service.listen(
            MatchUpdate, lambda update: matches.wake(clock.next_due(update.live, service.now()))
        )
        service.listen(OutageOver, lambda _: matches.wake())
        service.listen(Challenge, lambda challenge: challenges.wake(challenge.expires_at))

    async def _expire(self, challenge_id: int) -> None:
        await self.service.run_unsynced(challenging.expire, challenge_id)

    async def _act(self, match_id: int) -> None:
        if live := await self.service.read(match_rows.by_id, match_id):
            await self.service.run(timeouts.act_on_clock, live.at, await self._is_locked_out(live))

    async def _is_locked_out(self, live: LiveMatch) -> bool:
        """Ask Discord whether the player to act can get into the match's channel."""
        if live.match.over or live.computer is not None or live.clock.deadline is None:
            return False
        client, seat = self.app.client, live.match.situation.to_act
        is_final = not live.terms.time.needs_claim and clock.has_expired(live, self.service.now())
        try:
            if not is_final:
                channel = client.get_channel(live.venue.channel_id)
                return await access.is_locked_out(channel, live, seat)
            found = await access.find_channel(client, live.venue)
            return not found or await access.is_locked_out(found, live, seat, live.clock.limit)
        except DISCORD_FAILURES as error:
            if is_final and isinstance(error, RateLimited):  # taps still work, so ask again later
                raise
            return is_final  # nobody loses unless Discord says that they could have played
