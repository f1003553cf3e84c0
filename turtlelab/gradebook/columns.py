"""Which column of a Moodle worksheet is which, in any language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from turtlelab.errors import UnusableInput

Lines = Sequence[Sequence[str]]

_HEADINGS = {
    "id": "Identifier|ID|Identifiant|Identificador",
    "name": "Full name|Vollständiger Name|Nom complet|Nombre completo",
    "group": "Group|Gruppe|Groupe|Grupo",
    "grade": "Grade|Bewertung|Note|Calificación",
    "maximum": "Maximum grade|Bestwertung|Note maximale|Calificación máxima",
    "scale": "Scale|Skala|Barème|Escala",
    "changeable": "Grade can be changed|Bewertung kann geändert werden|La note peut être modifiée",
    "comments": "Feedback comments|Feedback als Kommentar|Feedback par commentaires"
    "|Comentarios de retroalimentación",
}


class Columns(NamedTuple):
    id: int
    grade: int
    maximum: int
    name: int | None
    group: int | None
    changeable: int | None
    comments: int | None


def participant_in(cell: str) -> str:
    match = re.fullmatch(r"[^\d,;\t]+([0-9]+)", cell.strip())
    return match[1] if match else ""


def grade_in(cell: str) -> float | None:
    match = re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]+)?", cell.strip())
    return float(match[0].replace(",", ".")) if match else None


def find_columns(header: Sequence[str], lines: Lines) -> Columns:
    keys = [unicodedata.normalize("NFC", cell).casefold() for cell in header]
    at = {
        role: next((i for i, key in enumerate(keys) if key in names.casefold().split("|")), None)
        for role, names in _HEADINGS.items()
    }
    if at["grade"] is None or at["maximum"] is None:
        raise UnusableInput("there is no Grade column with a Maximum grade.")
    return Columns(
        0, at["grade"], at["maximum"], at["name"], at["group"], at["changeable"], at["comments"]
    )
