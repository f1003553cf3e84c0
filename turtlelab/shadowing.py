"""Keep a student's own random.py or copy.py from standing in for the stdlib's in our code."""

import os
import sys


def put_own_folder_last() -> None:
    """Python puts the program's folder, or the current one, at the head of the path."""
    main = getattr(sys.modules.get("__main__"), "__file__", None) or ""
    own = {os.getcwd(), os.path.dirname(os.path.abspath(main))}
    sys.path.sort(key=lambda path: os.path.abspath(path) in own)
