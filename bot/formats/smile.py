"""Smile, the binary JSON inside a `.bgf`, decoded within a budget of time and memory."""

from collections.abc import Container

from bot.formats.causes import FileCause
from bot.formats.errors import FormatError

_MAGIC = b":)\n"
_BUDGET = 2_000_000  # in values
_KEEPING_COSTS = 10
_DEEPEST = 20
_MOST_SHARED = 1024
_CONSTANTS = {0x20: "", 0x21: None, 0x22: False, 0x23: True}
_FLOAT_BYTES = {0x28: 5, 0x29: 10}
_ARRAY, _END_ARRAY, _OBJECT, _END_OBJECT, _END_TEXT = range(0xF8, 0xFD)


def read_smile(data: bytearray, keys: Container[str]) -> object:
    """Decode the document, keeping only these keys. Floating-point numbers come back as None.

    Raises ValueError or IndexError if it is not Smile, or uses a part of it that is not read here.
    """
    if not data.startswith(_MAGIC):
        raise ValueError("not Smile")
    return _Decoder(data, keys).value(keep=True, depth=0)


class _Decoder:
    def __init__(self, data: bytearray, keys: Container[str]) -> None:
        self.data, self.keys = data, keys
        self.at = len(_MAGIC) + 1  # past the flags
        self.budget = _BUDGET
        self.shared_keys: list[str] = []

    def value(self, keep: bool, depth: int) -> object:
        self.budget -= _KEEPING_COSTS if keep else 1
        if self.budget < 0 or depth > _DEEPEST:
            raise FormatError(FileCause.TOO_MUCH_DATA)
        token = self._byte()
        if token == _OBJECT:
            fields = {}
            while (key := self._key()) is not None:
                wanted = keep and key in self.keys
                value = self.value(wanted, depth + 1)
                if wanted:
                    fields[key] = value
            return fields
        if token == _ARRAY:
            items = []
            while self.data[self.at] != _END_ARRAY:
                item = self.value(keep, depth + 1)
                if keep:
                    items.append(item)
            self.at += 1
            return items
        return self._scalar(token)

    def _scalar(self, token: int) -> object:
        if 0x40 <= token < 0x80:
            return self._text(token - 0x40 + 1)
        if 0x80 <= token < 0xC0:
            return self._text(token - 0x80 + 2)
        if 0xC0 <= token < 0xE0:
            return _signed(token - 0xC0)
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if token in _FLOAT_BYTES:
            self.at += _FLOAT_BYTES[token]
            return None
        if token in (0xE0, 0xE4):
            text = self._text(self.data.index(_END_TEXT, self.at) - self.at)
            self.at += 1
            return text
        if token in (0x24, 0x25):
            number = 0
            for _ in range(10):  # enough for 64 bits
                if (byte := self._byte()) & 0x80:
                    return _signed(number << 6 | byte & 0x3F)
                number = number << 7 | byte
        raise ValueError("unknown value")

    def _key(self) -> str | None:
        token = self._byte()
        if 0x40 <= token < 0x80:
            return self.shared_keys[token - 0x40]
        if token == _END_OBJECT:
            return None
        if 0x30 <= token < 0x34:
            return self.shared_keys[(token - 0x30) << 8 | self._byte()]
        if not 0x80 <= token < 0xF8:
            raise ValueError("unknown key")
        key = self._text(token - 0x80 + 1 if token < 0xC0 else token - 0xC0 + 2)
        if len(self.shared_keys) == _MOST_SHARED:
            self.shared_keys.clear()
        self.shared_keys.append(key)
        return key

    def _byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def _text(self, size: int) -> str:
        """Read a text of `size` bytes, keeping only its start, since no wanted field is long."""
        start, self.at = self.at, self.at + size
        return self.data[start : start + min(size, 256)].decode(errors="replace")


def _signed(zigzag: int) -> int:
    return (zigzag >> 1) ^ -(zigzag & 1)
