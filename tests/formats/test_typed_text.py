"""What players can type or paste is read or refused at a bounded cost, however it is made."""

import os
import time
from contextlib import suppress
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.formats import FormatError, read_position
from bot.rules import PlayError, complete_play, parse_play
from tests.formats.test_damaged_matches import memory_under
from tests.samples import random_dice, random_position

PIECES = st.sampled_from(
    [
        *"0169/-*() x,:+A٣",
        "bar",
        "off",
        "to",
        "24/",
        "8/5 ",
        "(99)",
        "XGID=",
        "4HPwATDgc/ABMA",
        ":1",
        *("%3A", "—", "👎", "8,", "and", "a/", "Match ID:"),
    ]
)
# Runs of one pattern are what makes a parser backtrack. Discord passes on 6,000 characters.
RUNS = st.tuples(st.lists(PIECES, min_size=1, max_size=3), st.integers(1, 50) | st.just(6000))
TEXTS = st.lists(RUNS, min_size=1, max_size=4).map(
    lambda runs: "".join("".join(pieces) * times for pieces, times in runs)[:6000]
)


@settings(max_examples=5000 if os.getenv("LONG_TESTS") else 100)
@given(TEXTS | st.text(), st.integers(0, 999))
@example("8/5(" + "9" * 90 + ")", 0)
@example("XGID=-b----E-C---eE---c-e----B-:" + "9" * 99 + ":0:1:00:0:0:0:0:10", 0)
def test_no_text_blows_up_a_parser(text, seed):
    rng = Random(seed)
    position, dice, began = random_position(rng), random_dice(rng), time.thread_time()
    with memory_under(megabytes=50):
        complete_play(text, position, dice)
        with suppress(PlayError):
            parse_play(text, position, dice)
        with suppress(FormatError):
            read_position(text)
    assert time.thread_time() - began < 10  # of CPU: a thousand times what is usual
