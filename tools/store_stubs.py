"""Copy exercises/*.py into exercises/stubs.json. Run it after changing a stub.

In a clone, students edit exercises/ itself, so the stubs as handed out are kept apart.
"""

import argparse
import json
import sys
from pathlib import Path

EXERCISES = Path(__file__).resolve().parent.parent / "exercises"
STORE = EXERCISES / "stubs.json"
VERSION = 1


def current_stubs() -> str:
    """Return what the store should hold: a list of lines for each stub, so that diffs read well."""
    stubs = {
        path.stem: path.read_text(encoding="utf-8-sig").split("\n")
        for path in sorted(EXERCISES.glob("[!_]*.py"))
    }
    return json.dumps({"version": VERSION, "stubs": stubs}, indent=1) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if stale")
    if not parser.parse_args().check:
        STORE.write_text(current_stubs(), encoding="utf-8", newline="\n")
    elif not STORE.is_file() or STORE.read_text(encoding="utf-8") != current_stubs():
        print("exercises/stubs.json is stale. Run: python tools/store_stubs.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
