"""What hints and reports mean. Tests read them through here, so rewording changes one file."""

import re

from tests.words import text

_PHRASES = {
    "guarded": r"rated match of yours",
    "no hints": r"no hints in a rated",
    "hint taken": r"took a hint",
    "untold": r"could not tell",
    "illegal play": r"an illegal play stood",
    "unrecorded": r"does not record in full",
    "cut short": r"stops before the match ends",
    "money game": r"judged this as a money game",
    "too few": r"too few for a PR",
    "earlier release": r"kept only the worst",
    "counted": r"so it counts in your `/stats`",
    "counts already": r"already counts",
    "still making": r"still making your last",
    "late": r"taking longer than Discord",
    "upload lost": r"had to stop analysing",
    "ask again": r"If this stands still",
    "no uploads": r"no earlier ones",
    "jacoby": r"Under the Jacoby rule",
}


def tells(source, meaning):
    return bool(re.search(_PHRASES[meaning], text(source)))


def advised(source):
    """The name in a hint, and the play or the cube action that it advises."""
    pattern = (
        r"best play of \S+ for (.+) is `(.+?)`|^(.+?) (?:should|is) (take|drop|double|roll|too)"
    )
    return tuple(filter(None, re.search(pattern, text(source)).groups()))


def chance_and_need(source):
    found = re.search(r"wins ([\d.]+)% of games from here, and needs \D*([\d.]+)%", text(source))
    return float(found[1]), float(found[2])


def mistake(source):
    """Whose mistake a page shows, what they chose, and what was best."""
    return re.search(r"by (.+) in game .*\n.*`(.+)`\nBest: `(.+)`", text(source)).groups()


def decisions(source):
    """Each player's number of decisions, in the order in which a report gives them."""
    found = re.findall(r"^(.+?): .*?(\d+) decisions?", text(source), re.MULTILINE)
    return {name: int(number) for name, number in found}


def result(source):
    """A report's opening sentence."""
    return text(source).splitlines()[1]


def prs(source):
    """Each PR that a message gives, in order."""
    return [float(pr) for pr in re.findall(r"(?:PR|before those,) (\d+\.\d)", text(source))]


def costly(source):
    """Each kind of position that is listed, with its share of the cost in percent."""
    found = re.findall(r"^- (.+): (\d+)% of the cost", text(source), re.MULTILINE)
    return [(kind, int(share)) for kind, share in found]
