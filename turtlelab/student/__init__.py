"""A student's folder, and what the student is shown: shared by all their front ends."""
