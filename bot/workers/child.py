"""The program that every worker runs: it calls each function that it is sent, and answers.

A message in either direction is a pickle with its size in front. An answer is a pair: what the
function returned, and what it raised.
"""

import copyreg
import os
import pickle
import sys
from contextlib import suppress
from io import BytesIO
from typing import Any

SIZE_BYTES = 4


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Copy an error with its attributes, whatever arguments its constructor takes."""
        if isinstance(value, Exception) and type(value).__module__ != "builtins":
            return copyreg.__newobj__, (type(value), *value.args), vars(value)  # type: ignore[attr-defined]
        return NotImplemented


def packed(value: object) -> bytes:
    """Make a message of a value."""
    message = BytesIO()
    _Pickler(message).dump(value)
    return message.tell().to_bytes(SIZE_BYTES) + message.getvalue()


def _answer(request: bytes) -> tuple[object, Exception | None]:
    try:
        return pickle.loads(request)(), None
    except Exception as error:
        import traceback  # slow to import, and seldom needed

        error.add_note(f"In the worker: {traceback.format_exc()}")  # pickle drops a traceback
        return None, error


def _main() -> None:
    """Answer until the input closes, as it does however the bot ends."""
    # The answers get the pipe to themselves. What a library prints goes to standard error.
    pipe = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    requests = sys.stdin.buffer
    with suppress(BrokenPipeError), os.fdopen(pipe, "wb") as answers:
        while size := int.from_bytes(requests.read(SIZE_BYTES)):
            answers.write(packed(_answer(requests.read(size))))
            answers.flush()


if __name__ == "__main__":
    _main()
