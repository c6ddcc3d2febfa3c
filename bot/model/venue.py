"""Where a match is played."""

from msgspec import Struct

DIRECT = 0  # stands for the server in direct messages, groups, and servers without the bot


class Venue(Struct, frozen=True, omit_defaults=True):
    guild_id: int
    channel_id: int
    parent_id: int | None = None  # of a thread
    private: bool = False  # its matches are listed only to their players
    replies_only: bool = False  # the bot is not there, and can only answer clicks and commands
    link_guild_id: int | None = None  # the true server where `guild_id` is DIRECT, for links

    @property
    def audience(self) -> int | None:
        """The ID of the channel whose readers may see matches played here, or None if private."""
        return None if self.private else self.parent_id or self.channel_id
