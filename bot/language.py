"""A language: its gettext catalog, and Babel's rules for its plurals, lists and durations.

Each sentence is written in English where it is used, whole, with named `{placeholders}`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.units import format_unit

# How Babel's extractor finds the sentences: each name, with the arguments that hold its text.
KEYWORDS = {"say": None, "say_in": ((1, "c"), 2), "plural": (1, 2), "translatable": None}

_UNITS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}


@dataclass(frozen=True)
class Language:
    code: str  # Babel's, such as "pt_BR"
    catalog: Path | None = None  # a .po file; English needs none

    def say(self, message: str, /, **values: object) -> str:
        """Translate a message, and fill in its placeholders."""
        return _translations(self.catalog).gettext(message).format(**values)

    def say_in(self, context: str, message: str, /, **values: object) -> str:
        """Like `say`, for English that has two meanings, which `context` tells apart."""
        return _translations(self.catalog).pgettext(context, message).format(**values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Like `say`, in the form that suits `count`, which also fills `{count}`."""
        return _translations(self.catalog).ngettext(one, many, count).format(count=count, **values)

    def all_of(self, items: Iterable[str]) -> str:
        """List the items as "Ann, Bo and Cy"."""
        return format_list(list(items), locale=self.locale)

    def one_of(self, items: Iterable[str]) -> str:
        """List the items as "Ann, Bo or Cy"."""
        return format_list(list(items), "or", self.locale)

    def series(self, items: Iterable[str]) -> str:
        """List the items with no word between them, as "Ann, Bo, Cy"."""
        # Babel's own patterns for this, and for a duration's parts, fail in many languages.
        first, *others = [*items] or [""]
        for other in others:
            # Translators: joins the items of a list that has no "and".
            first = self.say("{earlier}, {next}", earlier=first, next=other)
        return first

    def duration(self, seconds: float) -> str:
        """Write a length of time in its largest unit and the next, as "2 days 3 hours"."""
        left, amounts = round(seconds), list[tuple[int, str]]()
        for unit, size in _UNITS.items():
            amount, left = divmod(left, size)
            if amount or amounts:
                amounts.append((amount, unit))
        shown = [each for each in amounts[:2] if each[0]] or [(0, "second")]
        parts = [format_unit(n, f"duration-{unit}", locale=self.locale) for n, unit in shown]
        if len(parts) == 1:
            return parts[0]
        # Translators: the two parts of a length of time, as in "2 days 3 hours".
        return self.say("{larger} {smaller}", larger=parts[0], smaller=parts[1])

    @property
    def locale(self) -> Locale:
        """Babel's data on this language, for its other formats, such as dates."""
        return _locale(self.code)


ENGLISH = Language("en_GB")


def translatable(message: str) -> str:
    """Mark English in a table or a decorator, for extraction. `say` translates it later."""
    return message


@cache
def _locale(code: str) -> Locale:
    return Locale.parse(code)


@cache
def _translations(catalog: Path | None) -> NullTranslations:
    """Compile a catalog in memory, so that installing the bot needs no build step."""
    if catalog is None:
        return NullTranslations()
    # Imported here because it is slow to import, and worker processes seldom need it.
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    mofile.write_mo(compiled, pofile.read_po(BytesIO(catalog.read_bytes())))
    return GNUTranslations(BytesIO(compiled.getvalue()))
