"""Is this the same picture and, if not, what is missing and extra? See `docs/same-picture.md`."""

from turtlelab.geometry.aspects import Aspects
from turtlelab.geometry.comparison import Difference, compare, difference
from turtlelab.geometry.ink import has_ink, visible_segments

__all__ = ["Aspects", "Difference", "compare", "difference", "has_ink", "visible_segments"]
