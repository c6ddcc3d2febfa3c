"""A pseudo-language: the bot's English in Cyrillic letters, so that any Latin word has escaped."""

import re
from functools import cache
from pathlib import Path
from string import ascii_letters

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from bot.language import KEYWORDS, Language

ROOT = Path(__file__).parents[2]
FOLDERS = ROOT / "bot", ROOT / "cogs"

_CODE = "ru"  # Babel writes its lists, dates and durations in Cyrillic too
_LETTERS = "абцдефгхийклмнопщрстувшжыз"
_CYRILLIC = str.maketrans(ascii_letters, _LETTERS + _LETTERS.upper())
_LATIN = str.maketrans(_LETTERS + _LETTERS.upper(), ascii_letters)
_COMMAND = r"`/[a-z][^`]*`"
_KEPT = re.compile(rf"({{.*?}}|{_COMMAND})")
_SAME_IN_EVERY_LANGUAGE = re.compile(
    "|".join(
        [
            _COMMAND,
            r"<t:\d+:\w>",
            r"`pip install .*?`|BACKGAMMON_\w+",  # what a host types
            r"https://\S+",
            r"\bbar(?=[/→])|(?<=[/→])off\b",
            r"XGID=[-\w:]+",
            r"`([A-Za-z\d+/]{12,14}:?)+`",  # a GNU Backgammon ID, or half of one
            r"\b[0-9a-f]{16,}\b",  # the dice's secret, and its hash
        ]
    )
)


@cache
def extracted():
    """Every message that Babel finds, as (context, English). A plural's English is a pair."""
    return {
        (context, message)
        for folder in FOLDERS
        for *_, message, _, context in extract_from_dir(folder, keywords=KEYWORDS)
    }


def pseudo(english):
    """Translate a message, keeping its placeholders and commands."""
    if isinstance(english, tuple):
        return tuple(map(pseudo, english))
    parts = enumerate(_KEPT.split(english))
    return "".join(part if index % 2 else part.translate(_CYRILLIC) for index, part in parts)


def readable(text):
    """Turn the pseudo-language back into English."""
    return text.translate(_LATIN)


def pseudo_language(path):
    """Write the catalog to this file, and return its language."""
    catalog = Catalog()  # with the two plural forms of English
    for context, message in extracted():
        catalog.add(message, pseudo(message), context=context)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=None)
    return Language(_CODE, path)


def escaped(texts):
    """The English words in these texts, each with a text that it is in."""
    return {
        word: readable(text)
        for text in texts
        for word in re.findall("[A-Za-z]+", _SAME_IN_EVERY_LANGUAGE.sub("", text))
    }
