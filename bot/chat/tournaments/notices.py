"""A tournament's announcements, and the edits that keep its earlier messages true."""

from functools import partial

from bot.chat import text
from bot.chat.message import Message, attach
from bot.chat.tournaments import invitation, phrases
from bot.chat.tournaments.pages import column
from bot.language import Language
from bot.model import Moment, Player
from bot.model.crosstable import Format, Key, Outcome
from bot.model.tournament import Notice, Topic, Tournament, unix_time
from bot.render.champion import Champion, describe_champion, render_champion
from bot.tournaments import pairing, ranking
from bot.tournaments.appointments import MOST_NO_SHOWS
from bot.tournaments.ranking import Criterion
from bot.tournaments.rounds import wins_in_play


def notice_message(
    lang: Language, tournament: Tournament, notice: Notice, now: Moment
) -> Message | None:
    """None if it has ceased to be true before it could be posted."""
    title, key = phrases.title(tournament), notice.key
    about, by = (text.bold(each.name) if each else "" for each in (notice.about, notice.by))
    match notice.topic:
        case Topic.ROUND:
            return _round(lang, tournament, key[0]) if tournament.is_open else None
        case Topic.WITHDREW:
            return Message(f"{about} has withdrawn from {title}.")
        case Topic.REMOVED if notice.about:
            return _to(lang, [notice.about], f"{by} has removed you from {title}.")
        case Topic.DROPPED if notice.about:
            words = f"you are out of {title}, having missed {MOST_NO_SHOWS} matches."
            return _to(lang, [notice.about], words)
        case Topic.AWARDED:
            return Message(
                f"{by} has made a ruling in {title}. {phrases.result(lang, tournament, key)}"
            )
        case Topic.EXTENDED:
            added = phrases.duration(lang, notice.seconds[0])
            return Message(f"{by} has extended every open match of {title} by {added}.")
        case Topic.STUCK:
            return _to(
                lang,
                [tournament.organiser],
                f"Discord will not let me open the threads of {title}, or post in them. I need"
                " **Create Public Threads** and **Send Messages in Threads** here, and room under"
                " the server's limit on threads. I will keep trying for a week, and those matches'"
                " time does not run meanwhile.",
            )
        case Topic.CALLED_OFF:
            return Message(_called_off(tournament, by))
        case Topic.FINISHED:
            return _finished(lang, tournament)
        case Topic.DEADLINE:
            return _deadline(lang, tournament, notice, now)
        case Topic.DECIDED:
            return _decided(lang, tournament, notice, by)
        case Topic.PLAY_ON:
            words = "Your match goes on as an ordinary one, with no deadline but each turn's."
            return _to_players(lang, tournament, key, f"{title} is called off. {words}", ping=False)
        case Topic.HEADER:
            return invitation.header_message(lang, tournament, key)
        case Topic.INVITATION:
            return invitation.earlier_invitation(lang, tournament, key, notice.edits or 0, now)
        case _:
            return Message(f"🏆 {title} is shown further down.")


def _to(lang: Language, players: list[Player], words: str, ping: bool = True) -> Message:
    pings = [player.user_id for player in players if player.user_id and ping]
    return Message(
        f"{' and '.join(map(partial(text.mention, lang), players))}, {words}", pings=pings
    )


def _to_players(
    lang: Language, tournament: Tournament, key: Key, words: str, ping: bool
) -> Message:
    seeds = tournament.crosstable.pairing(key).seeds
    return _to(lang, [tournament.players[seed] for seed in seeds], words, ping)


def _round(lang: Language, tournament: Tournament, number: int) -> Message:
    crosstable = tournament.crosstable
    paired = [each for each in crosstable.pairings if each.round == number]
    byes = [each.seeds[0] for each in paired if each.outcome is Outcome.BYE]
    words = f"{phrases.heading(lang, tournament, (number, 0))}: play begins, with a thread for each match."
    if len(byes) > 1:
        words += f" The top {len(byes)} seeds have a bye, and go straight to the next round."
    elif byes and byes[0] not in crosstable.gone:
        worth = {
            Format.KNOCKOUT: "and goes straight to the next round",
            Format.ROUND_ROBIN: "as everyone does once",
            Format.SWISS: "which is worth a point",
        }
        words += (
            f" {phrases.name(lang, tournament, byes[0])} has a bye, {worth[crosstable.format]}."
        )
    if crosstable.format is Format.ROUND_ROBIN:  # the others never pair a player who has gone
        walkovers = (each for each in paired if each.outcome is Outcome.WALKOVER)
        won = (
            phrases.result(lang, tournament, each.key)
            for each in walkovers
            if each.winner is not None
        )
        words = "\n".join([words, *won])
    return Message(words)


def _called_off(tournament: Tournament, by: str) -> str:
    title = phrases.title(tournament)
    words = {
        "decision": f"{by} has called off {title}.",
        "too_few": f"{title} is called off: it needed {pairing.FEWEST_PLAYERS} players to start.",
        "not_started": f"{title} is called off, because nobody started it.",
        "unreachable": f"{title} is called off, because I could not open its matches.",
    }[tournament.called_off_for or "decision"]
    going_on = " Any match that has begun goes on as an ordinary one."
    return words + (going_on if tournament.crosstable.undecided else "")


def _finished(lang: Language, tournament: Tournament) -> Message:
    crosstable, title = tournament.crosstable, phrases.title(tournament)
    if tournament.champion is None:
        return Message(f"{title} has ended with no champion, because no player was left.")
    player, wins = tournament.players[tournament.champion], wins_in_play(tournament)
    lines = [f"🏆 {text.mention(lang, player)} is the champion of {title}!"]
    if crosstable.format is not Format.KNOCKOUT and len(crosstable.remaining) > 1:
        first, second, *_ = ranking.places(crosstable)
        decider = ranking.what_separates(crosstable.format, first, second)
        runner_up = phrases.name(lang, tournament, second.seed)
        if decider is Criterion.POINTS:
            lines.append(f"{runner_up} is second.")
        else:
            rule = column(lang, crosstable, decider).meaning.lower()
            lines.append(f"{runner_up} has the same points, and is second on a tie-break: {rule}.")
        if crosstable.round < pairing.rounds(crosstable):
            lines.append("It ended early: another round would have repeated a match or a bye.")
    if not wins:
        lines.append("There is no title in `/stats` for it, as that takes a win in play.")
    record = [phrases.FORMATS[crosstable.format], text.count(crosstable.size, "player")]
    record += [f"{text.count(wins, 'match', 'matches')} won"] if wins else []
    champion = Champion(player.name, tournament.name, " · ".join(record))
    picture = attach(
        "champion.png", partial(render_champion, lang, champion), describe_champion(lang, champion)
    )
    return Message("\n".join(lines), (), picture, [player.user_id] if player.user_id else [])


def _deadline(
    lang: Language, tournament: Tournament, notice: Notice, now: Moment
) -> Message | None:
    appointment = tournament.appointment(notice.key)
    if not appointment or appointment.deadline is None:
        return None
    words = (
        f"{invitation.OCCASIONS[notice.occasion]} It is due"
        f" {text.when(unix_time(appointment.deadline, now))}. {invitation.DEADLINE_RULE}"
        f"\n{_delays(lang, tournament, notice)}"
    )
    return _to_players(lang, tournament, notice.key, words, ping=notice.occasion != "extended")


def _decided(lang: Language, tournament: Tournament, notice: Notice, by: str) -> Message:
    paired = tournament.crosstable.pairing(notice.key)
    words = f"{by} has ruled on your match." if by else "your match is decided."
    words += f" {phrases.result(lang, tournament, notice.key)}"
    if paired.outcome is Outcome.DEADLINE:
        words += f"\n{_delays(lang, tournament, notice)}"
    # A match that had begun pings them with its own last message.
    return _to_players(lang, tournament, notice.key, words, ping=not paired.begun)


def _delays(lang: Language, tournament: Tournament, notice: Notice) -> str:
    seeds = tournament.crosstable.pairing(notice.key).seeds
    first, second = (phrases.name(lang, tournament, seed) for seed in seeds)
    by_first, by_second = map(partial(phrases.duration, lang), notice.seconds)
    return (
        f"In all, {first} has kept the other waiting for {by_first}, and {second} for {by_second}."
    )
