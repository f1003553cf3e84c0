"""Exercises, cases, hints and lessons as data. The built-in course is an ordinary course."""
