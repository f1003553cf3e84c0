"""Sierpinski's carpet as a grid, and a program that writes it to a file."""

import io
import sys


def sierpinski(n):
    """Return the carpet as 3 ** n rows of 3 ** n numbers: 1 for a hole, else 0."""
    if n == 0:
        return [[0]]
    smaller = sierpinski(n - 1)
    hole = [1] * len(smaller)
    top = [row + row + row for row in smaller]
    middle = [row + hole + row for row in smaller]
    bottom = [row + row + row for row in smaller]
    return top + middle + bottom


def main():
    """Read n from sierpinski.in. If it is good, write the grid to sierpinski.out."""
    n = read_level()
    if n is None or n < 1 or n > 6:
        print("Datele de intrare nu corespund cerinței")
        return
    print("Datele de intrare corespund restricțiilor")
    with open("sierpinski.out", "w", encoding="utf-8") as file:
        # One row at a time, because the whole grid would take megabytes.
        for row in range(3**n):
            file.write(" ".join(row_digits(n, row)) + "\n")


def read_level():
    """Return the whole number on the first line of sierpinski.in, or None."""
    try:
        # utf-8-sig skips the invisible mark that some editors put before the text.
        with open("sierpinski.in", encoding="utf-8-sig") as file:
            return int(file.readline())
    except (OSError, ValueError):
        return None


def row_digits(n, row):
    """Return one row of sierpinski(n) as text, without building the others."""
    if n == 0:
        return "0"
    third = 3 ** (n - 1)
    smaller = row_digits(n - 1, row % third)
    if row // third == 1:
        return smaller + "1" * third + smaller
    return smaller + smaller + smaller


if __name__ == "__main__":
    # Old Windows code pages cannot print the messages' accents.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    main()
