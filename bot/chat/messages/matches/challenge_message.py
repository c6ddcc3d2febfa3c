"""A challenge's message, from open to answered."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREEN, RED, Row, button
from bot.chat.levels import level_title
from bot.chat.message import Message
from bot.language import Language
from bot.matches.clock import ready_window
from bot.model import Challenge, LiveMatch, Terms
from bot.rules.dice import secret_hash


class AcceptChallenge(Address, frozen=True, tag="AcceptChallenge"):
    challenge_id: int
    in_thread: bool = False


class CallOff(Address, frozen=True, tag="CallOff"):
    """Withdraws one's `own` challenge, or declines someone else's."""

    challenge_id: int
    own: bool


class MoveToThread(Address, frozen=True, tag="MoveToThread"):
    challenge_id: int


def challenge_message(lang: Language, challenge: Challenge, computer_hint: bool = False) -> Message:
    """Show a challenge and its terms, with buttons to answer it while it is open.

    With `computer_hint`, a challenge to anyone adds that the computer can be played instead.
    """
    terms, opponent, is_open = challenge.terms, challenge.opponent, challenge.status == "open"
    called = opponent if is_open and not terms.level else None
    challenger = text.bold(text.name(lang, challenge.challenger))
    if called and challenge.answers_id:
        headline = lang.say(
            "{opponent}, {challenger} has accepted. Are you still there to play?",
            challenger=challenger,
            opponent=text.mention(lang, called),
        )
    elif opponent:
        whom = text.mention(lang, called) if called else text.bold(_opponent_name(lang, challenge))
        headline = lang.say(
            "{challenger} challenges {opponent} to backgammon.",
            challenger=challenger,
            opponent=whom,
        )
    else:
        headline = lang.say("{challenger} challenges anyone to backgammon.", challenger=challenger)
    lines = [f"🎲 {headline}", describe(lang, terms), _status(lang, challenge)]
    if is_open and (window := ready_window(terms.time)):
        both = lang.say(
            "It begins when both players tap within {duration} of each other.",
            duration=lang.duration(window),
        )
        lines.append(text.small(both))
    if is_open and not terms.level:
        lines.append(text.small(_cost_of_running_out(lang, terms)))
    if is_open and computer_hint and not opponent:
        hint = lang.say("Nobody around? `/challenge` with a `level` plays the computer.")
        lines.append(text.small(hint))
    pings = [called.user_id] if called and called.user_id else []
    rows = [_answers(lang, challenge)] if is_open else []
    return Message("\n".join([*lines, seal(lang, challenge.secret)]), rows, pings=pings)


def declined_message(lang: Language, challenge: Challenge) -> Message:
    challenger = challenge.challenger
    words = lang.say(
        "{challenger}, {opponent} declines your challenge.",
        challenger=text.mention(lang, challenger),
        opponent=text.bold(_opponent_name(lang, challenge)),
    )
    return Message(words, pings=[challenger.user_id] if challenger.user_id else [])


def withdrawn_message(lang: Language, challenge: Challenge) -> Message:
    name = text.bold(text.name(lang, challenge.challenger))
    return Message(lang.say("{name} withdraws their challenge.", name=name))


def result_message(lang: Language, live: LiveMatch) -> Message:
    """Give a finished match's result, to replace the challenge that its thread started from."""
    lines = [_result(lang, live), describe(lang, live.terms), seal(lang, live.secret)]
    return Message("\n".join(lines))


def thread_title(lang: Language, challenge: Challenge) -> str:
    return lang.say(
        "{first} vs {second}",
        first=text.one_line(text.name(lang, challenge.challenger)),
        second=text.one_line(_opponent_name(lang, challenge)),
    )


def describe(lang: Language, terms: Terms) -> str:
    """List a match's terms on one line."""
    labels = [_length_and_cube(lang, terms)]
    if terms.rules.variant == "nackgammon":
        labels.append(lang.say("Nackgammon"))
    if terms.level:
        title = level_title(lang, terms.level)
        # Translators: {title} is the name of the computer's level, such as "Beginner".
        labels.append(lang.say("level {number}: {title}", number=terms.level, title=title))
    else:
        # Translators: whether a match counts for the leaderboard.
        labels.append(lang.say("rated") if terms.rated else lang.say("unrated"))
        # Translators: the time allowed for each turn, as in "3 days a turn".
        labels.append(lang.say("{duration} a turn", duration=lang.duration(terms.time.turn)))
    if terms.time.reserve:
        # Translators: follows "3 minutes a turn". A reserve is a player's time for the whole match.
        labels.append(
            lang.say("then a reserve of {duration}", duration=lang.duration(terms.time.reserve))
        )
    if terms.thread:
        # Translators: where a match is played.
        labels.append(lang.say("in its own thread"))
    return " · ".join(labels)


def seal(lang: Language, secret: str) -> str:
    """Show the hash of a match's dice secret, which proves later that the secret never changed."""
    return text.small(
        lang.say(
            "Dice seal, for checking every roll afterwards: `{seal}`", seal=secret_hash(secret)
        )
    )


def busy_message(lang: Language, live: LiveMatch, in_thread: Address | None = None) -> Message:
    """Say who is playing in a channel, and what to do instead. `in_thread` adds a button."""
    first, second = map(text.bold, text.names(lang, live))
    sentences = [
        lang.say(
            "{first} and {second} are playing here, and a channel holds one match at a time.",
            first=first,
            second=second,
        ),
        lang.say("Wait for it to end, or play in a thread or another channel.")
        if in_thread
        else lang.say("Wait for it to end, or use another channel."),
    ]
    if live.computer is not None:
        sentences.append(
            lang.say("A game with the computer gives way to people once it is ten minutes idle.")
        )
    rows = [[button(lang.say("Play in a thread"), in_thread, BLUE, "🧵")]] if in_thread else []
    return Message(" ".join(sentences), rows)


def _opponent_name(lang: Language, challenge: Challenge) -> str:
    assert challenge.opponent
    return lang.say("Computer") if challenge.terms.level else text.name(lang, challenge.opponent)


def _status(lang: Language, challenge: Challenge) -> str:
    match challenge.status:
        case "open":
            # Translators: {when} reads as "in 3 hours".
            return lang.say("Expires {when}.", when=text.when(challenge.expires_at))
        case "held":
            return lang.say_in("challenge", "**Held.**")
        case "accepted":
            return lang.say_in("challenge", "**Accepted.**")
        case "declined":
            return lang.say_in("challenge", "**Declined.**")
        case "withdrawn":
            return lang.say_in("challenge", "**Withdrawn.**")
        case "expired":
            return lang.say_in("challenge", "**Expired.**")
        case "replaced":
            return lang.say_in("challenge", "**Continued below.**")


def _length_and_cube(lang: Language, terms: Terms) -> str:
    if terms.length and terms.rules.cube:
        return lang.say("**Match to {length}**", length=terms.length)
    if terms.length:
        return lang.say("**Match to {length}**, without the cube", length=terms.length)
    if terms.rules.cube:
        return lang.say("**One game**, with the cube")
    return lang.say("**One game**, without the cube")


def _cost_of_running_out(lang: Language, terms: Terms) -> str:
    if terms.length:
        return lang.say("Running out of time on a turn can cost you the match.")
    if terms.rules.cube:
        return lang.say(
            "Running out of time on a turn can cost you the most that could still be lost:"
            " up to 3 points × the cube."
        )
    return lang.say(
        "Running out of time on a turn can cost you the most that could still be lost:"
        " up to 3 points."
    )


def _result(lang: Language, live: LiveMatch) -> str:
    names, seat = [text.bold(name) for name in text.names(lang, live)], live.match.winner
    if seat is None:
        return "🎲 " + lang.say(
            "The match between {first} and {second} ended with no result.",
            first=names[0],
            second=names[1],
        )
    now = live.match.situation
    facts = {
        "winner": names[seat],
        "loser": names[1 - seat],
        "score": f"{now.score[seat]}-{now.score[1 - seat]}",
    }
    if now.length:
        return "🏆 " + lang.say(
            "{winner} beat {loser}, {score} in a match to {length}.", length=now.length, **facts
        )
    return "🏆 " + lang.say("{winner} beat {loser}, {score} in one game.", **facts)


def _answers(lang: Language, challenge: Challenge) -> Row:
    accept = AcceptChallenge(challenge.id)
    # Translators: a button that takes back one's own challenge or offer.
    withdraw = button(lang.say_in("take back", "Withdraw"), CallOff(challenge.id, own=True))
    if challenge.terms.level:
        # Translators: a button that starts a game.
        return [button(lang.say("Start"), accept, GREEN), withdraw]
    # Translators: a button that turns down a challenge.
    decline = [button(lang.say("Decline"), CallOff(challenge.id, own=False), RED)]
    # Translators: a button that accepts a challenge or an offer.
    accept_button = button(lang.say("Accept"), accept, GREEN)
    return [accept_button, *(decline if challenge.opponent else []), withdraw]
