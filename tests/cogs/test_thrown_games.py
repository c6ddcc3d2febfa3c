from tests import words
from tests.club_words import board, says
from tests.simulated import labels, options, pick


async def concede(club, loser):
    menu = (await loser.slash(club.channel, "resign")).response
    await loser.click(menu, label=next(each for each in labels(menu) if "Concede" in each))


async def throw(club, loser, way="conceded"):
    """Two turns each, with the cube turned to 4, and then `loser` gives up to White."""
    white, here = club.white, club.channel

    async def move(player):
        if not (await club.live()).match.situation.dice:
            await player.slash(here, "roll")
        await pick(player, club.last(), next(iter(options(club.last()))))

    await club.start((3, 1), (4, 2), (2, 1), (2, 1), (2, 1), players=(white, loser), time=300)
    await move(white)
    await move(loser)
    for doubler, taker in ((white, loser), (loser, white)):
        await doubler.slash(here, "double")
        await taker.slash(here, "take")
        await move(doubler)
    if way == "dropped":
        await white.slash(here, "double")
        await loser.slash(here, "drop")
    elif way == "resigned":
        await loser.slash(here, "resign", offer="backgammon")
        assert "accepting would give White no win" in words.text(club.last())
        await white.slash(here, "accept")
    elif way == "time":
        await move(white)
        await club.env.advance_time(301)
        assert "a claim would give White no win" in words.text(club.last())
        await white.slash(here, "claim")
    else:
        await concede(club, loser)
    assert not await club.live()
    return club.last()


async def test_six_thrown_games_buy_little_and_cost_the_thrower_in_full(club):
    ways = ("conceded", "dropped", "resigned", "time", "dropped", "conceded")
    first, *_, last = [await throw(club, club.black, way) for way in ways]
    assert says(first, "too short")
    assert says(last, "repeated")
    assert says(last, "paid in full")
    winner, loser = await board(club)
    assert (winner.figure, winner.rest) == (1510, "1 won, 0 lost, 1 point")
    assert loser.figure < 1500 - 6 * 30
    assert (await board(club, period="this month"))[0].figure == 10
    assert "leaves out 5 wins" in words.text(await club.white.slash(club.channel, "stats"))


async def test_fresh_accounts_bring_no_fresh_allowance(club):
    for number in range(2):
        await throw(club, club.join(f"Stooge {number}"))
    assert (await board(club))[0].figure == 1510


async def test_only_a_real_game_between_the_two_renews_the_allowance(club):
    await throw(club, club.black)
    await club.win(club.white, club.watcher)
    assert says(await throw(club, club.black), "repeated")
    await club.win(club.black, club.white)
    assert not says(await throw(club, club.black), "repeated")


async def test_the_second_player_cannot_look_at_their_roll_and_leave_unrated(club):
    await club.start()
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.black.slash(club.channel, "roll")
    await concede(club, club.black)
    assert [(row.name, row.figure) for row in await board(club)] == [
        ("White", 1500),
        ("Black", 1470),
    ]


async def test_an_offer_says_what_it_is_worth_and_again_if_another_win_lowers_that(club):
    other = club.guild.create_text_channel("other")
    for channel, loser, offer in (
        (club.channel, club.black, "gammon"),
        (other, club.watcher, "single"),
    ):
        await club.start(channel=channel, players=(club.white, loser))
        await club.arrange(channel=channel, turns=(2, 2))
        await loser.slash(channel, "resign", offer=offer)
    assert "leaderboard" not in words.text(club.last(other))
    assert "would give White only 1 of its 2 points" in words.text(club.last())
    await club.white.click(club.last(), label="Accept")
    assert "counts as 1 of its 2 points" in words.text(club.last())

    assert "accepting would give White no win" in words.text(club.last(other))
    await club.white.click(club.last(other), label="Accept")
    assert (await club.played())[-1].players[0].points == 0


async def test_an_offer_loses_its_warning_once_it_would_count_in_full(club):
    other = club.guild.create_text_channel("other")
    await throw(club, club.black)
    await club.start(channel=other, players=(club.white, club.watcher))
    await club.arrange(channel=other, turns=(2, 2))
    await club.watcher.slash(other, "resign", offer="single")
    assert "no win" in words.text(club.last(other))
    await club.win(club.white, club.black)
    assert "no win" not in words.text(club.last(other))
