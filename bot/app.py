"""The parts that every cog and job works with."""

from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from discord.ext import commands

from bot.chat.delivery.boards import Boards
from bot.chat.delivery.channels import Channels
from bot.chat.delivery.sender import Sender
from bot.coach.coach import Coach
from bot.engine import Engine
from bot.language import Language
from bot.matches import Service


@dataclass
class App:
    client: commands.AutoShardedBot
    service: Service
    engine: Engine
    coach: Coach
    channels: Channels
    sender: Sender
    boards: Boards
    language: Language


def subclasses_in[T](package: ModuleType, base: type[T]) -> list[type[T]]:
    """The subclasses of `base` in a package's modules, so a new cog or job needs only its file."""
    modules = [
        import_module(f"{package.__name__}.{m.name}") for m in iter_modules(package.__path__)
    ]
    return [
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and base in member.__bases__
        if member.__module__ == module.__name__
    ]
