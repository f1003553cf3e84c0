"""What a turtle left on its canvas, as immutable data, and its file forms."""
