"""A tournament's announcements."""

from functools import partial

from bot.chat import text
from bot.chat.message import Message, attach
from bot.chat.tournaments import phrases
from bot.language import Language, translatable
from bot.model import Player
from bot.model.post import Notice, Topic
from bot.model.tournament import Format, Key, Outcome, Status, Tournament
from bot.render.champion import Champion, describe_champion, render_champion
from bot.tournaments import pairing, ranking
from bot.tournaments.appointments import MOST_NO_SHOWS
from bot.tournaments.ranking import Criterion

_ONE_BYE = {
    Format.KNOCKOUT: translatable("{name} has a bye, and goes straight to the next round."),
    Format.ROUND_ROBIN: translatable("{name} has a bye, as everyone does once."),
    Format.SWISS: translatable("{name} has a bye, which is worth a point."),
}


def notice_message(lang: Language, tournament: Tournament, notice: Notice) -> Message | None:
    """Word a notice, unless it has ceased to be true before it could be posted."""
    about = notice.about or tournament.organiser
    facts = {
        "tournament": phrases.title(tournament),
        "name": text.bold(text.name(lang, about)),
        "player": text.mention(lang, about),
        "by": text.bold(text.name(lang, notice.by)) if notice.by else "",
    }
    match notice.topic:
        case Topic.ROUND:
            return _round(lang, tournament, notice.key[0])
        case Topic.WALKOVER:
            return _walkover(lang, tournament, notice.key)
        case Topic.WITHDREW:
            return Message(lang.say("{name} has withdrawn from {tournament}.", **facts))
        case Topic.REMOVED:
            words = lang.say("{player}, {by} has removed you from {tournament}.", **facts)
            return Message(words, pings=_ids([about]))
        case Topic.DROPPED:
            words = lang.plural(
                "{player}, you are out of {tournament}, having missed {count} match.",
                "{player}, you are out of {tournament}, having missed {count} matches.",
                MOST_NO_SHOWS,
                **facts,
            )
            return Message(words, pings=_ids([about]))
        case Topic.AWARDED:
            words = lang.say("{by} has made a ruling in {tournament}.", **facts)
            return Message(f"{words} {phrases.result(lang, tournament, notice.key)}")
        case Topic.TAKEN_BACK:
            return _taken_back(lang, tournament, notice, facts)
        case Topic.EXTENDED:
            return Message(_extended(lang, tournament, lang.duration(notice.seconds[0]), facts))
        case Topic.RESTORED:
            return _restored(lang, tournament, facts)
        case Topic.STUCK:
            words = lang.say(
                "{player}, Discord will not let me open the threads of {tournament}, or post in"
                " them. I need **Create Public Threads** and **Send Messages in Threads** here, and"
                " room under the server's limit on threads. I will keep trying for a week, and"
                " those matches' time does not run meanwhile.",
                **facts,
            )
            return Message(words, pings=_ids([about]))
        case Topic.CALLED_OFF:
            return Message(_called_off(lang, tournament, facts))
        case Topic.FINISHED:
            return _finished(lang, tournament)
        case Topic.DECIDED:
            return _decided(lang, tournament, notice, facts["by"])
        case Topic.PLAY_ON:
            return Message(
                lang.say(
                    "{players}, {tournament} is called off. Your match goes on, on the same clock.",
                    players=_mentions(lang, _players(tournament, notice)),
                    **facts,
                )
            )


def _players(tournament: Tournament, notice: Notice) -> list[Player]:
    return [tournament.players[seed] for seed in tournament.crosstable.pairing(notice.key).seeds]


def _mentions(lang: Language, players: list[Player]) -> str:
    return lang.all_of(text.mention(lang, player) for player in players)


def _ids(players: list[Player]) -> list[int]:
    return [player.user_id for player in players if player.user_id]


def _round(lang: Language, tournament: Tournament, number: int) -> Message | None:
    if tournament.status is Status.CALLED_OFF:
        return None
    crosstable = tournament.crosstable
    paired = [each for each in crosstable.pairings if each.round == number]
    byes = [each.seeds[0] for each in paired if each.outcome is Outcome.BYE]
    heading = phrases.heading(lang, tournament, (number, 0))
    if all(each.outcome in (Outcome.BYE, Outcome.WALKOVER) for each in paired):
        # Translators: in these, {heading} is the tournament's name and the round's.
        first = [lang.say("{heading}: there is no match to play.", heading=heading)]
    else:
        first = [lang.say("{heading}: play begins, with a thread for each match.", heading=heading)]
    if len(byes) > 1:
        first.append(
            lang.plural(
                "The top {count} seed has a bye, and goes straight to the next round.",
                "The top {count} seeds have a bye, and go straight to the next round.",
                len(byes),
            )
        )
    elif byes and byes[0] not in crosstable.gone:
        name = phrases.name(lang, tournament, byes[0])
        first.append(lang.say(_ONE_BYE[crosstable.format], name=name))
    walkovers = [
        phrases.result(lang, tournament, each.key)
        for each in paired
        if crosstable.format is Format.ROUND_ROBIN  # the others never pair a player who has gone
        and each.outcome is Outcome.WALKOVER
        and each.winner is not None
    ]
    return Message("\n".join([" ".join(first), *walkovers]))


def _walkover(lang: Language, tournament: Tournament, key: Key) -> Message | None:
    if (winner := tournament.crosstable.pairing(key).winner) is None:
        return None
    return Message(
        lang.say(
            "{heading}: {name} has no opponent left, and wins without playing.",
            heading=phrases.heading(lang, tournament, key),
            name=phrases.name(lang, tournament, winner),
        )
    )


def _taken_back(
    lang: Language, tournament: Tournament, notice: Notice, facts: dict[str, str]
) -> Message:
    first, second = (text.bold(text.name(lang, each)) for each in _players(tournament, notice))
    sentences = [
        lang.say(
            "{by} has taken back an award in {tournament}, so {first} plays {second} after all.",
            first=first,
            second=second,
            **facts,
        )
    ]
    if notice.about:
        sentences.append(lang.say("{name} is no longer the champion.", **facts))
    return Message(" ".join(sentences))


def _restored(lang: Language, tournament: Tournament, facts: dict[str, str]) -> Message:
    words = lang.say(
        "{player}, my records were restored from a backup, so {tournament} goes on as shown below."
        " Any later entry, result or champion no longer stands.",
        **facts,
    )
    return Message(words, pings=_ids([tournament.organiser]))


def _extended(lang: Language, tournament: Tournament, added: str, facts: dict[str, str]) -> str:
    if tournament.terms.time.reserve:
        return lang.say(
            "{by} has extended every open match of {tournament} by {duration}.",
            duration=added,
            **facts,
        )
    return lang.say(
        "{by} has extended the time to tap Ready in {tournament} by {duration}.",
        duration=added,
        **facts,
    )


def _called_off(lang: Language, tournament: Tournament, facts: dict[str, str]) -> str:
    match tournament.called_off_for:
        case "too_few":
            words = lang.plural(
                "{tournament} is called off: it needed {count} player to start.",
                "{tournament} is called off: it needed {count} players to start.",
                pairing.FEWEST_PLAYERS,
                **facts,
            )
        case "not_started":
            words = lang.say("{tournament} is called off, because nobody started it.", **facts)
        case "unreachable":
            words = lang.say(
                "{tournament} is called off, because I could not open its matches.", **facts
            )
        case _:
            words = lang.say("{by} has called off {tournament}.", **facts)
    going_on = lang.say("Any match that has begun is played out.")
    return f"{words} {going_on}" if tournament.crosstable.undecided else words


def _finished(lang: Language, tournament: Tournament) -> Message:
    crosstable, title = tournament.crosstable, phrases.title(tournament)
    if tournament.champion is None:
        return Message(
            lang.say(
                "{tournament} has ended with no champion, because no player was left.",
                tournament=title,
            )
        )
    player, wins = tournament.players[tournament.champion], tournament.champions_wins
    mention = text.mention(lang, player)
    crowned = lang.say(
        "{player} is the champion of {tournament}!", player=mention, tournament=title
    )
    lines = [f"🏆 {crowned}"]
    if crosstable.format is not Format.KNOCKOUT and len(crosstable.remaining) > 1:
        lines.append(_runner_up(lang, tournament))
        if crosstable.round < pairing.rounds(crosstable):
            lines.append(
                lang.say("It ended early: another round would have repeated a match or a bye.")
            )
    record = [
        phrases.format_name(lang, crosstable.format),
        lang.plural("{count} player", "{count} players", crosstable.size),
    ]
    if wins:
        record.append(lang.plural("{count} match won", "{count} matches won", wins))
    else:
        lines.append(lang.say("There is no title in `/stats` for it, as that takes a win in play."))
    champion = Champion(text.name(lang, player), tournament.name, " · ".join(record))
    draw = partial(render_champion, lang, champion)
    picture = attach("champion.png", draw, describe_champion(lang, champion))
    return Message("\n".join(lines), (), picture, _ids([player]))


def _runner_up(lang: Language, tournament: Tournament) -> str:
    crosstable = tournament.crosstable
    first, second, *_ = ranking.places(crosstable)
    name = phrases.name(lang, tournament, second.seed)
    match ranking.what_separates(crosstable.format, first, second):
        case Criterion.POINTS:
            return lang.say("{name} is second.", name=name)
        case Criterion.HEAD_TO_HEAD:
            return lang.say(
                "{name} has the same points, and is second on a tie-break: wins against players"
                " with the same points.",
                name=name,
            )
        case Criterion.OPPONENTS:
            return lang.say(
                "{name} has the same points, and is second on a tie-break: their opponents' points,"
                " added up.",
                name=name,
            )
        case Criterion.MARGIN:
            return lang.say(
                "{name} has the same points, and is second on a tie-break: score difference, up to"
                " {most} in each match.",
                name=name,
                most=crosstable.widest_margin,
            )
        case Criterion.STILL_LEVEL:
            return lang.say(
                "{name} has the same points, and is second on a tie-break: head to head.", name=name
            )
        case Criterion.SEED:
            return lang.say(
                "{name} has the same points, and is second on a tie-break: rank by rating at the"
                " start.",
                name=name,
            )


def _decided(lang: Language, tournament: Tournament, notice: Notice, by: str) -> Message | None:
    """Tell a match's thread how it was decided, if not by play, and what follows for its winner."""
    paired, players = tournament.crosstable.pairing(notice.key), _players(tournament, notice)
    is_on = tournament.status is not Status.CALLED_OFF
    still_in = pairing.contenders(tournament.crosstable) if is_on else []
    follows = [phrases.what_follows(lang, tournament, s) for s in still_in if s == paired.winner]
    if paired.outcome is Outcome.PLAYED:  # the match's last message has given its result
        return Message(follows[0]) if follows else None
    whom = _mentions(lang, players)
    if by:
        words = lang.say("{players}, {by} has ruled on your match.", players=whom, by=by)
    else:
        words = lang.say("{players}, your match is decided.", players=whom)
    lines = [f"{words} {phrases.result(lang, tournament, notice.key)}"]
    if paired.outcome is Outcome.DEADLINE:
        first, second = (phrases.name(lang, tournament, seed) for seed in paired.seeds)
        lines.append(
            lang.say(
                "In all, {first} has kept the other waiting for {first_time}, and {second} for"
                " {second_time}.",
                first=first,
                second=second,
                first_time=lang.duration(notice.seconds[0]),
                second_time=lang.duration(notice.seconds[1]),
            )
        )
    # A match that had begun pings its players with its own last message.
    return Message("\n".join(lines + follows), pings=() if paired.begun else _ids(players))
