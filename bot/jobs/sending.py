"""Sending the posts that are due. A channel gets those of one priority in order, one at a time."""

from functools import partial

from bot.app import App
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.outages import OutageOver
from bot.matches.posts import PostDue
from bot.model.post import Priority

# Discord allows a bot 50 requests a second, and these leave room for turns, which never wait.
A_SECOND = {Priority.NEWS: 15, Priority.BACKGROUND: 15}


class Sending(Job):
    def __init__(self, app: App) -> None:
        sender = app.sender
        queues = {
            priority: Scheduler(
                app.service,
                partial(sender.soonest, priority),
                partial(sender.send_next, priority),
                "Posting in channel",
                most_a_second=A_SECOND.get(priority),
                busy_elsewhere=sender.sending[priority],
            )
            for priority in Priority
        }
        super().__init__(app, *queues.values())
        app.service.listen(PostDue, lambda post: queues[post.priority].wake(post.due))
        app.service.listen(OutageOver, lambda _: self.start())
