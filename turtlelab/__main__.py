"""`python -m turtlelab`."""

import os
import sys

import turtlelab.cli

# Python put the current folder first, where a student's random.py would hide the stdlib's.
if sys.path[0] == os.getcwd():
    sys.path.append(sys.path.pop(0))
sys.exit(turtlelab.cli.main())
