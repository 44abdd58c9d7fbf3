"""A `NameSearch` in SQL, over a column that ends with an `index_text`. Each clause comes with its values."""

import re

from paravent.store.database.locks import is_shared
from paravent.text.name_index import START, NameSearch

Clause = tuple[str, list[object]]


def _holding(*parts: str) -> str:
    return "%" + "".join(re.sub(r"[%_!]", r"!\g<0>", part) + "%" for part in parts)


def condition(column: str, search: NameSearch) -> Clause:
    tests = [f"{column} LIKE %s ESCAPE '!'"] * len(search.words)
    return " AND ".join(tests) or "TRUE", [_holding(START, word) for word in search.words]


def order(column: str, search: NameSearch) -> Clause:
    """The best matches first, then by name."""
    by_name = f'{column} COLLATE "C"' if is_shared() else column
    if not search.best:
        return by_name, []
    ranks = " ".join(f"WHEN {column} LIKE %s ESCAPE '!' THEN {rank}" for rank in range(len(search.best)))
    return f"CASE {ranks} ELSE {len(search.best)} END, {by_name}", [*map(_holding, search.best)]
