"""The name of a square as a field, within the largest map."""

import re
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from paravent.text.message import message

MAP_ID = "map"
COLUMNS, ROWS = 26, 40


def _square_name(text: str) -> str:
    name = text.strip().upper()
    if name and not (re.fullmatch("[A-Z][1-9][0-9]?", name) and int(name[1:]) <= ROWS):
        raise ValueError(message("cyber.refused.not-a-square", text=text))
    return name


SquareName = Annotated[str, StringConstraints(max_length=8), AfterValidator(_square_name)]
