"""The pages of `/help` and `/rules`.

Each paragraph is translated by itself, so that editing one leaves the rest of its page up to date.
"""

from functools import partial

from bot.chat.address import Address
from bot.chat.controls import pager
from bot.chat.message import Attachment, Message, attach
from bot.language import Language
from bot.render import render_guide


class HelpPage(Address, frozen=True, tag="HelpPage"):
    subject: str  # "help" or "rules"
    page: int  # from 0


def help_page(lang: Language, subject: str, page: int) -> Message:
    """Show one page, with buttons to its neighbours. A first page also has the guide picture."""
    pages = {
        "help": (_first_steps, _playing_commands, _other_commands),
        "rules": (_the_race, _the_fight, _the_stakes),
    }[subject]
    turn = pager(lang, partial(HelpPage, subject), page, page + 1 < len(pages))
    return Message("\n".join(pages[page](lang)), [turn], None if page else guide_picture(lang))


def guide_picture(lang: Language) -> Attachment:
    """Draw the starting position, with arrows that show which way to move."""
    described = lang.say(
        "The starting position. The challenger has the light checkers, and the player who accepts"
        " the dark. On your turn you are at the bottom, and travel from point 24 down to 1: along"
        " the top from right to left, then along the bottom into your home board, points 1 to 6,"
        " and off."
    )
    return attach("guide.png", partial(render_guide, lang), described)


def _first_steps(lang: Language) -> list[str]:
    return [
        "## " + lang.say("Backgammon, in this channel"),
        "1. "
        + lang.say(
            "`/challenge` a friend, or leave the name out to ask anyone. Alone? Give it a `level`"
            " to play the computer."
        ),
        "2. "
        + lang.say(
            "On your turn I ping you, and post the board with your checkers at the bottom. The"
            " challenger has the ⚪ light ones, and the other player the ⚫ dark."
        ),
        "3. "
        + lang.say(
            "**Pick a whole play** from the menu, or tap buttons such as `13→8` to move one"
            " checker at a time, then **Confirm**. I offer only legal moves."
        ),
        "4. " + lang.say("Bring all 15 checkers home, and bear them off first to win."),
        "",
        lang.say(
            "You always travel from point 24 down to 1. So does your opponent, from their side, so"
            " their plays are written in their own numbers: their 24 is your 1. The arrows show"
            " what they did."
        ),
        "",
        lang.say(
            "Never played? `/learn` teaches you by playing, in about five minutes. **Next** lists"
            " the other commands."
        ),
    ]


def _playing_commands(lang: Language) -> list[str]:
    return [
        # Translators: the title of a page that lists commands.
        "## " + lang.say("Playing"),
        # Translators: a heading over the commands that begin a match.
        lang.say("**Starting**"),
        lang.say("`/challenge` one game or a match · `/accept` · `/decline`"),
        lang.say("`/rules` has the rules in three pages"),
        lang.say("**Typing instead of tapping**"),
        "`/move 13/8 6/5` · `/roll` · `/double` · `/take` · `/drop`",
        lang.say("`/board` shows the board again"),
        # Translators: a heading over the commands that end a match.
        lang.say("**Stopping**"),
        lang.say("`/resign` gives up a game or the match"),
        lang.say("`/cancel` offers to stop with no result"),
        lang.say("`/claim` wins when your opponent is out of time"),
        lang.say("**Your matches**"),
        lang.say("`/games` lists those under way"),
        lang.say("`/resume` brings back one that you cannot reach"),
        lang.say("`/history` has reports, replays and downloads"),
        # Translators: a heading over the commands for one's own settings and data.
        lang.say("**You**"),
        lang.say("`/settings` for themes, pings and automatic play"),
        lang.say("`/forget-me` erases your name, ratings and settings"),
    ]


def _other_commands(lang: Language) -> list[str]:
    return [
        "## " + lang.say("Getting better, and running a club"),
        lang.say("**Learning**"),
        lang.say("`/hint` gives the best play and why, outside rated matches"),
        lang.say("`/drill` sets you one of your own past mistakes"),
        lang.say("`/puzzle` is the server's problem of the day"),
        lang.say("`/position` draws any position ID"),
        lang.say("`/analyse` reports on a match file from elsewhere"),
        lang.say("**The club**"),
        lang.say("`/leaderboard` by rating, wins, points or skill · `/stats`"),
        lang.say("`/tournament create` runs a knockout, round robin or Swiss by itself"),
        lang.say("**Moderators**"),
        lang.say("`/abort` stops a match"),
        lang.say("`/correct` voids a result, or keeps a player off the leaderboard"),
    ]


def _the_race(lang: Language) -> list[str]:
    return [
        "## " + lang.say("Rules 1/3: the race"),
        lang.say(
            "You each have 15 checkers. Yours travel from point 24 down to 1, and your opponent's"
            " go the other way. Each of you numbers the points from your own side, so your"
            " opponent's plays are written in their numbers: their 24 is your 1. Bring them all"
            " into your **home board**, points 1 to 6, then take them off. The first to take off"
            " all 15 wins."
        ),
        "",
        lang.say("**Starting.** You each throw one die, and the higher plays both numbers."),
        lang.say(
            "**Moving.** Each die moves one checker that many points. With 5-3, move one checker 5"
            " and another 3, or the same checker 5 and then 3."
        ),
        lang.say("**Doubles** play four times: 4-4 is four moves of 4."),
        lang.say(
            "**You must play** as many dice as you can. If you can play either but not both, play"
            " the larger."
        ),
    ]


def _the_fight(lang: Language) -> list[str]:
    return [
        "## " + lang.say("Rules 2/3: the fight"),
        lang.say(
            "**Blocking.** You cannot land on a point with two or more opposing checkers, not even"
            " on the way."
        ),
        lang.say(
            "**Hitting.** A lone checker is a *blot*. Land on one and it goes to the **bar**, in"
            " the middle, to start again."
        ),
        lang.say(
            "**Entering.** With a checker on the bar you must enter it before moving anything"
            " else: a 1 enters on your 24 point, a 6 on your 19. If those points are blocked, you"
            " lose the turn."
        ),
        lang.say(
            "**Bearing off.** Once all your checkers are home, a die takes one off the point with"
            " that number, or moves one as usual. A die above your highest checker takes that one."
            " If you are hit meanwhile, that checker must come home before you go on."
        ),
    ]


def _the_stakes(lang: Language) -> list[str]:
    return [
        "## " + lang.say("Rules 3/3: the stakes"),
        lang.say(
            "A game is worth 1 point. It is a **gammon**, worth 2, if the loser has taken nothing"
            " off, and a **backgammon**, worth 3, if they also have a checker on the bar or in the"
            " winner's home board."
        ),
        "",
        lang.say(
            "**The cube.** Before rolling you may *double* the stake. Your opponent either"
            " **drops**, losing the stake as it stood, or **takes** and plays on. Whoever takes"
            " owns the cube, and only they may double next. In the middle it shows 64, and is worth"
            " 1."
        ),
        "",
        lang.say(
            "**Matches** are played to a number of points. When someone first comes within one"
            " point of winning, the next game has no cube: the **Crawford game**."
        ),
        "",
        lang.say("Points are for fun, and can never be redeemed for anything."),
    ]
