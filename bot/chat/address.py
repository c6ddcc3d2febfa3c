"""A control's address: all that its click needs, in its custom ID, so a restart loses nothing."""

from collections.abc import Mapping, Sequence

from msgspec import MsgspecError, Struct, convert, json


class Address(Struct, frozen=True, array_like=True):
    """What a control asks for when it is used.

    Each kind of control has a subclass, whose `tag` picks the method that answers it.
    Posted messages hold the tag and the fields in order, so neither may change. A new field goes
    last, with a default.

    What is chosen in a menu replaces the last field of its address: a tuple takes every choice.
    """

    @property
    def custom_id(self) -> str:
        return json.encode(self).decode()


class Unknown(Address, frozen=True, tag="Unknown"):
    """Stands for a custom ID that this release did not write."""


def read_address(
    kinds: Mapping[str, type[Address]], custom_id: str, chosen: Sequence[str] | None = None
) -> Address:
    """Read a custom ID, with what was `chosen` if it is a menu's. A bad one gives `Unknown`."""
    try:
        fields = json.decode(custom_id, type=list)
        if chosen is not None:
            fields[-1] = chosen if isinstance(fields[-1], list) else chosen[0]
        return convert(fields, kinds[fields[0]], strict=False)  # choices come as text
    except MsgspecError, LookupError:
        return Unknown()
