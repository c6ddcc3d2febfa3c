"""The names of the computer's levels."""

from bot.language import Language, translatable

_TITLES = {
    # Translators: a level of the computer, the weakest of five.
    1: translatable("Beginner"),
    # Translators: a level of the computer, the second of five.
    2: translatable("Casual"),
    # Translators: a level of the computer, the third of five.
    3: translatable("Advanced"),
    # Translators: a level of the computer, the fourth of five.
    4: translatable("Expert"),
    # Translators: a level of the computer, the strongest of five.
    5: translatable("World class"),
}

# The choices of `/challenge`. Discord translates a choice as one string, number and all.
LEVEL_CHOICES = {
    1: translatable("1: Beginner"),
    2: translatable("2: Casual"),
    3: translatable("3: Advanced"),
    4: translatable("4: Expert"),
    5: translatable("5: World class"),
}


def level_title(lang: Language, level: int) -> str:
    return lang.say(_TITLES[level])
