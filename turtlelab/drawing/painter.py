"""What painting on an image and on a window's canvas have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable

from turtlelab.drawing.frame import Frame
from turtlelab.drawing.model import Dot, Drawing, Fill, Layer, Text
from turtlelab.drawing.walk import pen_spans


class Painter(ABC):
    def __init__(self, drawing: Drawing, frame: Frame) -> None:
        self._drawing, self._frame = drawing, frame

    def paint(self, layers: Iterable[Layer]) -> None:
        """Paint these parts of the drawing over what is already there."""
        for layer in layers:
            part = slice(layer.first, layer.first + layer.size)
            if layer.kind == "segments":
                for span in pen_spans(self._drawing, layer):
                    self._segments(*span)
            elif layer.kind == "fills":
                for fill in self._drawing.fills[part]:
                    self._fill(fill)
            elif layer.kind == "dots":
                for dot in self._drawing.dots[part]:
                    self._dot(dot)
            else:
                for text in self._drawing.texts[part]:
                    self._text(text)

    @abstractmethod
    def _segments(self, coords: array[float], color: str, width: float) -> None: ...
    @abstractmethod
    def _fill(self, fill: Fill) -> None: ...
    @abstractmethod
    def _dot(self, dot: Dot) -> None: ...
    @abstractmethod
    def _text(self, text: Text) -> None: ...
