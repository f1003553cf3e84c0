"""`python -m turtlelab`."""

import sys

from turtlelab.cli import main
from turtlelab.shadowing import put_own_folder_last

put_own_folder_last()
sys.exit(main())
