"""Cases to results, and the diagnoses. One judge serves the terminal, pytest and the grader."""
