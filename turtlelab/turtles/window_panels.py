"""The side of the window that shows the goal, the student's drawing and their difference."""

from __future__ import annotations

from typing import Any

from turtlelab.drawing.comparison import BORDER_COLOR, TEXT_COLOR, Comparison
from turtlelab.drawing.highlight import DASH
from turtlelab.drawing.lettering import printable
from turtlelab.drawing.model import WHITE
from turtlelab.drawing.panels import Panel, legend
from turtlelab.turtles.window import Window
from turtlelab.turtles.window_canvas import CanvasPainter

PAPER = "#f1f3f5"
# In pixels, fonts too, so that the layout fits whatever the system's font size.
GAP = 10
FONT = ("Helvetica", -14)
SMALL_FONT = ("Helvetica", -12)
ROOM_FOR_WORDS = 200  # The caption, two rows of labels and of notes, and the legend.
LONGEST_CAPTION = 200


class Sidebar:
    """Takes its place at once, so that the replay can be fitted; `fill` draws the panels."""

    def __init__(self, window: Window, comparison: Comparison) -> None:
        self._tk, self._comparison = window.turtle.TK, comparison
        width, height = window.room()
        self._size = max(80, min((height - ROOM_FOR_WORDS) // 2, width // 4))
        self.width = 2 * (self._size + 2) + 4 * GAP
        self._frame = self._tk.Frame(window.root, background=PAPER, width=self.width)
        self._frame.grid_propagate(False)
        self._frame.pack(side="right", fill="y", before=window.screen.getcanvas()._w)

    def fill(self) -> None:
        caption = printable(" ".join(self._comparison.caption.split()))
        if len(caption) > LONGEST_CAPTION:
            caption = caption[:LONGEST_CAPTION] + "…"
        heading = self._label(self._frame, caption, FONT, self.width - 2 * GAP)
        heading.grid(row=0, columnspan=2, sticky="w", padx=GAP, pady=(GAP, 4))
        panels = self._comparison.panels(self._size)
        for number, panel in enumerate(panels):
            self._panel(panel).grid(row=1 + number // 2, column=number % 2, sticky="n", padx=GAP)
        if len(panels) == 3:
            self._legend("top").grid(row=2, column=1, sticky="w", padx=GAP)
        else:
            self._legend("left").grid(row=3, columnspan=2, sticky="w", padx=GAP)

    def _label(self, parent: Any, text: str, font: tuple[object, ...], width: int = 0) -> Any:
        colors = {"background": PAPER, "foreground": TEXT_COLOR}
        return self._tk.Label(
            parent, text=text, font=font, wraplength=width, justify="left", **colors
        )

    def _panel(self, panel: Panel) -> Any:
        cell = self._tk.Frame(self._frame, background=PAPER)
        self._label(cell, panel.label, (*FONT, "bold")).pack(anchor="w")
        border = self._tk.Frame(cell, background=BORDER_COLOR)
        border.pack()
        canvas = self._canvas(border, self._size, self._size, panel.background)
        canvas.pack(padx=1, pady=1)
        for drawing, dashed in panel.sheets:
            CanvasPainter(canvas, drawing, panel.frame, dashed).paint(drawing.order)
        self._label(cell, panel.note, SMALL_FONT, self._size - 4).pack(anchor="w")
        return cell

    def _legend(self, side: str) -> Any:
        box = self._tk.Frame(self._frame, background=PAPER)
        for key in legend():
            entry = self._tk.Frame(box, background=PAPER)
            entry.pack(side=side, anchor="w", padx=(0, GAP), pady=2)
            swatch = self._canvas(entry, 32, 14, WHITE)
            dash = DASH if key.dashed else ()
            swatch.create_line(2, 7, 30, 7, fill=key.color, width=key.width, dash=dash)
            swatch.pack(side="left")
            self._label(entry, key.label, FONT if side == "top" else SMALL_FONT).pack(side="left")
        return box

    def _canvas(self, parent: Any, width: int, height: int, color: str) -> Any:
        return self._tk.Canvas(
            parent, width=width, height=height, background=color, highlightthickness=0
        )
