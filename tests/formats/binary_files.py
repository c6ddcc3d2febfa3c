"""Records written out as `.xg` and `.bgf` files, with just the fields that carry the match."""

import gzip
import struct
import zlib

from bot.rules import BAR, Ending
from bot.rules.actions import Double, Drop, Move, Take

BGF_HEADER = b'{"format":"BGF","version":"1.0","compress":true,"useSmile":true}\n'


def signed(position):
    mine, theirs = (0, *position.mine[1:]), (*position.theirs[:0:-1], 0)
    return [ours - others for ours, others in zip(mine, theirs, strict=True)]


def xg_record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for at, layout, *values in fields:
        struct.pack_into("<" + layout, record, at, *values)
    return record


def xg_records(match, variant=0, start=None):
    left, right = (name.encode("utf-16-le") for name in match.names)
    rules = (92, "2i2?", match.length or 99999, variant, True, match.rules.jacoby)
    version, cube_limit = (552, "i", 30), (612, "i", 10 * match.rules.cube)
    records = xg_record(0, rules, version, cube_limit, (880, "258s", left), (1138, "258s", right))
    for game in match.games:
        crawford = game.entries[0].situation.crawford
        records += xg_record(
            1, (12, "2i?26b", *game.score, crawford, *signed(start or match.rules.start))
        )
        for entry in game.entries:
            now, action = entry.situation, entry.action
            player = 1 - 2 * now.turn
            if isinstance(action, Move):
                board = signed(now.position.after(action.steps))
                first = [point - 1 for point in action.steps[0][:2]] if action.steps else [-1, -1]
                records += xg_record(2, (12, "3i", player, 0, -1))
                records += xg_record(
                    3, (35, "26b", *board), (64, "3i", player, *first), (100, "2i", *now.dice)
                )
            elif not isinstance(action, Double):
                records += xg_record(2, (12, "3i", player, 1, isinstance(action, Take)))
        ending = 101 if game.ending is Ending.RESIGNED else 1
        records += xg_record(4, (24, "3i", 1 - 2 * game.winner, game.points, ending))
    return bytes(records)


def xg_file(records):
    thumbnail = b"picture"
    header = b"RGMH" + struct.pack("<16xI", len(thumbnail))
    return header.ljust(8232, b"\0") + thumbnail + zlib.compress(records, 1) + b"index"


def bgf_document(match):
    final = list(match.games[-1].score)
    final[match.games[-1].winner] += match.games[-1].points
    games = [
        {
            "scoreGreen": game.score[0],
            "scoreRed": game.score[1],
            "isCrawford": game.entries[0].situation.crawford,
            "wasResignation": game.ending is Ending.RESIGNED,
            "wonPoints": game.points,
            "initial": {"points": signed(match.rules.start)[BAR - 1 : 0 : -1] + [0] * 4},
            "moves": [bgf_move(entry) for entry in game.entries],
        }
        for game in match.games
    ]
    return {
        "event": "An event whose name is too long for a short string, " * 2,
        "site": "A site with a name of middling length",
        "ratingGreen": 1534.5,
        "matchlen": match.length,
        "useJacoby": match.rules.jacoby,
        "useCube": match.rules.cube,
        "nameGreen": match.names[0],
        "nameRed": match.names[1],
        "finalGreen": final[0],
        "finalRed": final[1],
        "games": games,
    }


def bgf_move(entry):
    action, dice = entry.action, entry.situation.dice
    if not isinstance(action, Move):
        dice, legs = ({Double: 1, Take: 2, Drop: 3}[type(action)], 7), []
    elif action.steps:
        legs = [step[:2] for step in action.steps]
    else:
        dice, legs = (5, 7), [dice]
    starts, ends = zip(*legs, *[(-1, -1)] * (4 - len(legs)), strict=True)
    player = 2 * action.seat - 1
    return {"red": dice[0], "green": dice[1], "player": player, "from": starts, "to": ends}


def smile(value, keys):
    if isinstance(value, dict):
        fields = (smile_key(key, keys) + smile(item, keys) for key, item in value.items())
        return b"\xfa" + b"".join(fields) + b"\xfb"
    if isinstance(value, list | tuple):
        return b"\xf8" + b"".join(smile(item, keys) for item in value) + b"\xf9"
    if isinstance(value, bool):
        return bytes([0x22 + value])
    if isinstance(value, float):
        return b"\x29" + bytes(10)
    if isinstance(value, str):
        text = value.encode()
        if len(text) > 64:
            return b"\xe4" + text + b"\xfc"
        return bytes([len(text) + (0x3F if value.isascii() else 0x7E)]) + text
    zigzag = 2 * value if value >= 0 else -2 * value - 1
    if zigzag < 32:
        return bytes([0xC0 + zigzag])
    return bytes([0x24, zigzag >> 13, zigzag >> 6 & 0x7F, 0x80 | zigzag & 0x3F])


def smile_key(key, keys):
    if key in keys:
        return bytes([0x40 + keys.index(key)])
    keys.append(key)
    return bytes([0x7F + len(key)]) + key.encode()


def bgf_file(body):
    return BGF_HEADER + gzip.compress(b":)\n\x01" + body, 1, mtime=0)
