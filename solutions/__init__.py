"""The finished exercises of the built-in course."""
