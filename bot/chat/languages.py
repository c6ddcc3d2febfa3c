"""Which language an interaction is answered in."""

from typing import Protocol, cast

from discord import Interaction

from bot.language import Language


class _Bot(Protocol):
    language: Language


def language_of(interaction: Interaction) -> Language:
    """The language to answer in. One bot speaks one language."""
    return cast(_Bot, interaction.client).language
