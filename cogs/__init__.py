"""Slash commands and button callbacks, a file for each subject: thin, with no rules and no SQL."""

from cogs.challenges import Challenges
from cogs.coach import Coaching
from cogs.endings import Endings
from cogs.games import Games
from cogs.history import History
from cogs.privacy import Privacy
from cogs.reports import Reports
from cogs.settings import Settings
from cogs.standings import Standings
from cogs.teaching import Teaching
from cogs.turns import Turns

COGS = (
    Challenges,
    Turns,
    Endings,
    Games,
    Standings,
    History,
    Coaching,
    Reports,
    Settings,
    Privacy,
    Teaching,
)
