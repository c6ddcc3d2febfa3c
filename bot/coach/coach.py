"""The coach's parts, for cogs and jobs to share."""

from bot.coach.advice import Advice
from bot.coach.guard import Guard, guard_for
from bot.coach.match_reports import MatchReports
from bot.coach.uploads import Uploads
from bot.engine import Engine
from bot.matches import Request, Service


class Coach:
    """Holds the parts that keep a queue, of which the bot must have only one each."""

    def __init__(self, service: Service, engine: Engine) -> None:
        self._service = service
        self.advice = Advice(service, engine)
        self.reports = MatchReports(service, engine)
        self.uploads = Uploads(service, engine)

    async def guard(self, request: Request) -> Guard:
        return await self._service.read(guard_for, request, self._service.now().unix)
