"""The stubs of the built-in course, with its manifest."""
