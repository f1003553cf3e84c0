"""The child's end of the line to the parent."""

from __future__ import annotations

import json
import os
from typing import Any

from turtlelab.run.wire import LENGTHS, frame


class Link:
    def __init__(self, reading: int, writing: int) -> None:
        self._reader = os.fdopen(reading, "rb")
        self._writer = os.fdopen(writing, "wb")

    def receive(self) -> Any:
        """Return the next message. With the parent gone, there is nothing left to do."""
        lengths = self._reader.read(LENGTHS.size)
        if len(lengths) < LENGTHS.size:
            os._exit(0)
        return json.loads(self._reader.read(LENGTHS.unpack(lengths)[0]))

    def send(self, message: dict[str, Any], packed: bytes = b"") -> None:
        try:
            self._writer.write(frame(message, packed))
            self._writer.flush()
        except OSError:
            os._exit(0)
