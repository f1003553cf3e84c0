"""The turtle interface and its two back ends: the recorder and the window."""
