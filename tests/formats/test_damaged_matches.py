"""Whatever is sent, the answer is a sound record or a FormatError, at a bounded cost."""

import cProfile
import pstats
import re
import tracemalloc
from contextlib import contextmanager, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats import (
    MAX_ENTRIES,
    MAX_FILE_BYTES,
    FormatError,
    read_file,
    read_match,
    read_position,
    record_log,
    write_mat,
    xgid,
)
from bot.rules import Position, Situation, find_play, legal_plays
from bot.rules.actions import Forfeit, Move
from tests.formats.binary_files import bgf_document, bgf_file, smile, xg_file, xg_records
from tests.samples import DATA, random_log

RECORD = record_log(("Ann", "Bo"), 3, [*random_log(3, 5)[:30], Forfeit(0, "left")])
MAT, XG, BGF = write_mat(RECORD), xg_records(RECORD), smile(bgf_document(RECORD), [])
SGF, ZIP = ((DATA / "odd-files" / name).read_bytes() for name in ("gnubg.sgf", "match.zip"))
SGF = re.sub(rb"GS.*", b"", SGF)  # so that the damage falls on what is read
HEAD = b"0 point match\nGame 1\nAnn : 0  Bo : 0\n"
WORDS = [
    *(
        b"",
        b"\n",
        b" ",
        b"*",
        b"/",
        b"0",
        b"25",
        b"(4)",
        b"(99999999)",
        b"9" * 5000,
        b"66:",
        b"???",
    ),
    *(
        b" Doubles => 2 ",
        b" Takes ",
        b" Drops ",
        b" Wins 3 ",
        b"\nGame 2\n",
        b": Illegal play (1;)",
    ),
]
XG_FIELDS = [8, 12, 16, 20, 24, 28, 32, *range(35, 61), 64, 68, 92, 95, 100, 104, 880, 2480]


@contextmanager
def memory_under(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 2**20
    finally:
        tracemalloc.stop()


def damaged(data, places, pieces):
    def edit(edits):
        edited = bytearray(data)
        for at, piece, overwrite in edits:
            edited[at : at + (len(piece) or 20) * overwrite] = piece
        return bytes(edited)

    return st.lists(st.tuples(places, pieces, st.booleans()), min_size=1, max_size=3).map(edit)


def anywhere(data):
    return st.sampled_from(range(len(data)))


BYTE = st.binary(min_size=1, max_size=1)
IN_A_FIELD = st.sampled_from([at + to for at in range(0, len(XG), 2560) for to in XG_FIELDS])
XGP = XG[: 4 * 2560]
XGP = XGP[: 2 * 2560 + 36] + XGP[2560 + 21 : 2560 + 47] + XGP[2 * 2560 + 62 :]  # the cube's board
IN_A_TURN = st.sampled_from([at + to for at in range(0, len(XGP), 2560) for to in XG_FIELDS])
FILES = {
    "mat": damaged(MAT, anywhere(MAT), st.sampled_from(WORDS) | BYTE),
    "xg": damaged(XG, IN_A_FIELD, BYTE).map(xg_file),
    "bgf": damaged(BGF, anywhere(BGF), BYTE).map(bgf_file),
    "sgf": damaged(SGF, anywhere(SGF), st.text("[];()WBDIAayz019:", max_size=2).map(str.encode)),
    "xgp": damaged(XGP, IN_A_TURN, BYTE).map(xg_file),
    "zip": damaged(ZIP, anywhere(ZIP), BYTE),
    "packed": st.sampled_from([xg_file(XG), bgf_file(BGF)]).flatmap(
        lambda file: damaged(file, anywhere(file), st.binary(max_size=4))
    ),
}


@pytest.mark.parametrize("kind", FILES)
@settings(max_examples=60)
@given(data=st.data())
def test_a_damaged_file_gives_a_sound_record_or_a_format_error(kind, data):
    file, games = data.draw(FILES[kind]), []
    with memory_under(8), suppress(FormatError):
        if isinstance(found := read_file(file), Situation):
            assert read_position(xgid(found)) == found
        else:
            games = found.games
    for entry in (entry for game in games for entry in game.entries):
        now, steps = entry.situation, getattr(entry.action, "steps", ())
        for position in (now.position, now.position.after(steps)):
            sides = (dict(enumerate(side)) for side in (position.mine, position.theirs))
            assert Position.of(*sides) == position
        assert not now.length or max(now.score) < now.length
        if isinstance(entry.action, Move) and not entry.flaw:
            assert find_play(now.position, now.dice, steps) or not legal_plays(
                now.position, now.dice
            )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: MAT.ljust(MAX_FILE_BYTES + 1), "limit is 2 MB"),
        (lambda: HEAD + b"1) 21: 21:\n" * MAX_ENTRIES, "over 5,000 moves"),
        (lambda: HEAD + b"Game 2\nAnn : 0  Bo : 0\n" * 500, "over 500 games"),
        (lambda: xg_file(bytes(48 * 2**20)), "unpacks to over 32 MB"),
        (lambda: bgf_file(bytes(48 * 2**20)), "unpacks to over 32 MB"),
        (lambda: bgf_file(b"\xf8" * 10**6), "far more than a match"),
        (lambda: bgf_file(b"\xf8" + b"\xfa\xfb" * 10**6), "far more than a match"),
        (lambda: bgf_file(b"\x24" + b"\x01" * 10**6), "laid out in a way"),
        (lambda: b"(;GM[6]" + b";" * 10**6 + b")", "far more than a match"),
        (lambda: xg_file(XG)[:-100], "cut short"),
    ],
)
def test_a_file_past_a_limit_is_refused_within_bounded_memory(make, cause):
    file = make()
    with memory_under(42), pytest.raises(FormatError, match=cause):
        read_match(file)


@pytest.mark.parametrize(
    "piece",
    [
        b"1) 21: 21:\n",
        b"1) 21: 13/10 \n",
        b"      Wins 1\n",
        b"1) 21: " + b"8/7 " * 3 + b"\n",
        b'; [Name 1 "x"]\n',
        b"Game 2\nAnn : 0  Bo : 0\n1) 31: 8/5 6/5\n",
    ],
)
def test_work_grows_in_step_with_the_file(piece):
    def calls(times):
        with cProfile.Profile() as profile:
            read_match(HEAD + piece * times)
        return pstats.Stats(profile).total_calls

    assert calls(400) < 4.2 * calls(100)
